#nullable enable
using static Pyrotick.Native;

namespace Pyrotick
{
    /// <summary>A ship, a foe or a pickup. Its methods return whether it is still there. The default is none.</summary>
    public readonly unsafe struct Actor
    {
        private readonly World? world;

        internal Actor(World world, uint id) => (this.world, Id) = (world, id);

        /// <summary>What events and lists call it, or 0.</summary>
        public uint Id { get; }

        /// <summary>Whether it is still there, even if it is dying.</summary>
        public bool Exists => Info.HasValue;

        /// <summary>How it stands.</summary>
        public PyroActorInfo? Info
        {
            get
            {
                PyroActorInfo info = default;
                if (world == null) return null;
                return world.Did(pyro_actor_info(world.Handle, Id, &info, SizeOf<PyroActorInfo>())) ? info : null;
            }
        }

        /// <summary>Fires a pattern the way that it faces, as <see cref="World.Fire"/> does.</summary>
        public int Fire(string pattern, int? tick = null) =>
            world == null || Id == 0 ? 0 : world.Fire(pattern, new PyroMuzzle { Owner = Id }, tick);

        /// <summary>Moves it. The next step collides it on the way, and slides it along walls.</summary>
        public bool MoveTo(double x, double y) =>
            world != null && world.Did(pyro_actor_move_to(world.Handle, Id, new PyroVec2(x, y)));

        /// <summary>Puts it somewhere else, and meets nothing on the way.</summary>
        public bool Teleport(double x, double y) =>
            world != null && world.Did(pyro_actor_teleport(world.Handle, Id, new PyroVec2(x, y)));

        /// <summary>Makes every step move it at so many px/s.</summary>
        public bool SetVelocity(double x, double y) =>
            world != null && world.Did(pyro_actor_set_velocity(world.Handle, Id, new PyroVec2(x, y)));

        /// <summary>Pushes it this far in all, on top of its own motion.</summary>
        public bool KnockBack(double x, double y) =>
            world != null && world.Did(pyro_actor_knock_back(world.Handle, Id, new PyroVec2(x, y)));

        /// <summary>Turns it, with its hitboxes, its coats and what it fires.</summary>
        public bool SetFacing(double degrees) =>
            world != null && world.Did(pyro_actor_set_facing(world.Handle, Id, degrees % 360));

        /// <summary>Multiplies its hitboxes and coats by 0 to 16.</summary>
        public bool SetScale(double factor) =>
            world != null && world.Did(pyro_actor_set_scale(world.Handle, Id, factor));

        /// <summary>Multiplies the colours of its coats by 0xRRGGBBAA.</summary>
        public bool SetTint(uint color) =>
            world != null && world.Did(pyro_actor_set_tint(world.Handle, Id, color));

        /// <summary>Sets its health, which neither kills nor revives.</summary>
        public bool SetHealth(uint health) =>
            world != null && world.Did(pyro_actor_set_health(world.Handle, Id, health));

        /// <summary>Puts a number of the game's own on it, which its events carry.</summary>
        public bool SetData(uint data) =>
            world != null && world.Did(pyro_actor_set_data(world.Handle, Id, data));

        /// <summary>Makes it one of another kind, whose guns start anew.</summary>
        public bool SetKind(string kind) =>
            world != null && world.Did(pyro_actor_set_kind(world.Handle, Id, world.Find(PyroList.ActorKinds, kind)));

        /// <summary>Upgrades the bullets that it fires from now on.</summary>
        public bool SetUpgrade(PyroUpgrade upgrade) =>
            world != null && world.Did(pyro_actor_set_upgrade(world.Handle, Id, &upgrade, SizeOf<PyroUpgrade>()));

        /// <summary>Makes shots pass through it for this long.</summary>
        public bool MakeInvulnerable(double seconds) =>
            world != null && world.Did(pyro_actor_make_invulnerable(world.Handle, Id, seconds));

        /// <summary>Puts it under a power, from 0 to 7, for this long.</summary>
        public bool Grant(int power, double seconds) =>
            world != null && world.Did(pyro_actor_grant(world.Handle, Id, Count(power), seconds));

        /// <summary>Hits it at the start of the next step.</summary>
        public bool Hurt(uint damage, Actor by = default) =>
            world != null && world.Did(pyro_actor_hurt(world.Handle, Id, damage, by.Id));

        /// <summary>Removes it at once, with no event.</summary>
        public bool Remove() =>
            world != null && world.Did(pyro_actor_remove(world.Handle, Id));
    }
}
