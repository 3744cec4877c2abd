#nullable enable
using static Pyrotick.Native;

namespace Pyrotick
{
    /// <summary>An effect in a world.</summary>
    public sealed unsafe class Effect
    {
        private readonly World world;

        internal Effect(World world, uint number) => (this.world, Number) = (world, number);

        /// <summary>Its number, which its events carry.</summary>
        public uint Number { get; }

        /// <summary>How it stands, and where it is meant to be fired.</summary>
        public PyroEffectInfo Info
        {
            get
            {
                PyroEffectInfo info;
                world.Did(pyro_effect_info(world.Handle, Number, &info, SizeOf<PyroEffectInfo>()));
                return info;
            }
        }

        /// <summary>Starts a copy. While all its emitters are busy, the one that this returns does not exist.</summary>
        public Emitter Fire(double x, double y)
        {
            PyroEmitter emitter;
            world.Did(pyro_fire(world.Handle, Number, new PyroVec2(x, y), &emitter));
            return new Emitter(world, emitter);
        }

        /// <summary>Makes so many particles of each layer at once, with no emitter.</summary>
        public void Burst(double x, double y, int count) =>
            world.Did(pyro_burst(world.Handle, Number, new PyroVec2(x, y), Count(count)));

        /// <summary>Ends its emitters. Its particles live on.</summary>
        public void Stop() => world.Did(pyro_effect_stop(world.Handle, Number));

        /// <summary>Removes its particles. Its emitters go on.</summary>
        public void Clear() => world.Did(pyro_effect_clear(world.Handle, Number));

        /// <summary>Replaces the gravity of all its layers.</summary>
        public void SetGravity(double x, double y) =>
            world.Did(pyro_effect_set_gravity(world.Handle, Number, new PyroVec2(x, y)));

        /// <summary>Replaces the wind of all its layers.</summary>
        public void SetWind(double x, double y) =>
            world.Did(pyro_effect_set_wind(world.Handle, Number, new PyroVec2(x, y)));

        /// <summary>Replaces the bounds of all its layers, outside which particles die.</summary>
        public void SetBounds(PyroRect bounds) => world.Did(pyro_effect_set_bounds(world.Handle, Number, bounds));

        /// <summary>
        /// Carries on with another file, as when its own has been saved. Its emitters and particles stay.
        /// </summary>
        public void Replace(string path, LoadOptions? options = null) =>
            Loading.Run(path, options, (text, source, size, _) =>
                pyro_replace_effect(world.Handle, Number, text, source, size));

        /// <summary>The hash that <c>pyrotick trace</c> prints too.</summary>
        public ulong GetChecksum()
        {
            ulong checksum;
            world.Did(pyro_effect_checksum(world.Handle, Number, &checksum));
            return checksum;
        }
    }
}
