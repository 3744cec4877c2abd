#nullable enable
using static Pyrotick.Native;

namespace Pyrotick
{
    /// <summary>
    /// One playing copy of an effect. Its methods return whether it is still there. The default is none.
    /// </summary>
    public readonly unsafe struct Emitter
    {
        private readonly World? world;
        private readonly PyroEmitter handle;

        internal Emitter(World world, PyroEmitter handle) => (this.world, this.handle) = (world, handle);

        /// <summary>Whether it is still there.</summary>
        public bool Exists => Position.HasValue;

        /// <summary>Where it was last sent.</summary>
        public PyroVec2? Position
        {
            get
            {
                PyroVec2 position = default;
                if (world == null) return null;
                return world.Did(pyro_emitter_position(world.Handle, handle, &position)) ? position : null;
            }
        }

        /// <summary>Moves it over the next step or advance, and leaves its births along the way.</summary>
        public bool MoveTo(double x, double y) =>
            world != null && world.Did(pyro_emitter_move_to(world.Handle, handle, new PyroVec2(x, y)));

        /// <summary>Puts it somewhere else, with no births on the way.</summary>
        public bool Teleport(double x, double y) =>
            world != null && world.Did(pyro_emitter_teleport(world.Handle, handle, new PyroVec2(x, y)));

        /// <summary>Ends it. Its particles live on.</summary>
        public bool Stop() =>
            world != null && world.Did(pyro_emitter_stop(world.Handle, handle));

        /// <summary>Moves what its particles seek and its beams end at.</summary>
        public bool SetTarget(double x, double y) =>
            world != null && world.Did(pyro_emitter_set_target(world.Handle, handle, new PyroVec2(x, y)));

        /// <summary>Makes it emit so many times as much, up to 16. Above 1 its effect needs spare room.</summary>
        public bool SetRate(double factor) =>
            world != null && world.Did(pyro_emitter_set_rate(world.Handle, handle, factor));

        /// <summary>Turns its births from now on, clockwise.</summary>
        public bool SetTurn(double degrees) =>
            world != null && world.Did(pyro_emitter_set_turn(world.Handle, handle, degrees % 360));

        /// <summary>Multiplies the colours of its births by 0xRRGGBBAA, in an effect that is adjustable.</summary>
        public bool SetTint(uint color) =>
            world != null && world.Did(pyro_emitter_set_tint(world.Handle, handle, color));

        /// <summary>Likewise their size, area, launch and gravity.</summary>
        public bool SetScale(double factor) =>
            world != null && world.Did(pyro_emitter_set_scale(world.Handle, handle, factor));

        /// <summary>Likewise their speed alone.</summary>
        public bool SetSpeed(double factor) =>
            world != null && world.Did(pyro_emitter_set_speed(world.Handle, handle, factor));
    }
}
