#nullable enable
using System;
using System.Collections.Generic;
using static Pyrotick.Native;

namespace Pyrotick
{
    public sealed unsafe partial class World
    {
        private readonly Dictionary<(uint, string), uint> numbers = new();
        private PyroBattleEvent[] battleEvents = Array.Empty<PyroBattleEvent>();
        private PyroActorInfo[] actors = Array.Empty<PyroActorInfo>();
        private PyroBulletInfo[] bullets = Array.Empty<PyroBulletInfo>();

        /// <summary>
        /// Gives an empty world a battle under a rules file, with the effects and the BulletML that it names.
        /// </summary>
        public void LoadRules(string path, LoadOptions? options = null) =>
            Loading.Run(path, options, (text, source, size, _) => pyro_load_rules(Handle, text, source, size));

        /// <summary>The number of a name in the rules, as events and lists have it.</summary>
        public uint Find(PyroList list, string name)
        {
            if (numbers.TryGetValue(((uint)list, name), out uint known)) return known;
            uint number;
            fixed (byte* text = Utf8(name)) Did(pyro_find(Handle, (uint)list, text, &number));
            return numbers[((uint)list, name)] = number;
        }

        /// <summary>The bit of a team, for whatever takes teams. Join several with <c>|</c>.</summary>
        public uint FindTeam(string name) => Find(PyroList.Teams, name);

        /// <summary>An effect of the rules, to fire it yourself.</summary>
        public Effect FindEffect(string name) => new(this, Find(PyroList.Effects, name));

        /// <summary>The name of a number in the rules.</summary>
        public string GetName(PyroList list, uint number)
        {
            byte* text;
            Did(pyro_name(Handle, (uint)list, number, &text));
            return Text(text);
        }

        /// <summary>Adds an actor. If there is no room for it, the one that this returns does not exist.</summary>
        public Actor Spawn(string kind, double x, double y)
        {
            uint id;
            Did(pyro_spawn(Handle, Find(PyroList.ActorKinds, kind), new PyroVec2(x, y), &id));
            return GetActor(id);
        }

        /// <summary>The actor of an id in an event or a list.</summary>
        public Actor GetActor(uint id) => new(this, id);

        /// <summary>The living actor of these teams that is nearest to a point, or one that does not exist.</summary>
        public Actor GetNearest(uint teams, double x, double y)
        {
            uint id;
            Did(pyro_nearest_actor(Handle, teams, new PyroVec2(x, y), &id));
            return GetActor(id);
        }

        /// <summary>The events of the last step.</summary>
        public ReadOnlySpan<PyroBattleEvent> GetBattleEvents() =>
            Fill(ref battleEvents, default, static (world, _, items, room, count) =>
                pyro_battle_events(world, (PyroBattleEvent*)items, SizeOf<PyroBattleEvent>(), room, count));

        /// <summary>The living actors that answer a query, oldest first: all of them by default.</summary>
        public ReadOnlySpan<PyroActorInfo> GetActors(PyroQuery query = default) =>
            Fill(ref actors, query, static (world, asked, items, room, count) =>
                pyro_list_actors(world, asked, SizeOf<PyroQuery>(),
                    (PyroActorInfo*)items, SizeOf<PyroActorInfo>(), room, count));

        /// <summary>The same of bullets.</summary>
        public ReadOnlySpan<PyroBulletInfo> GetBullets(PyroQuery query = default) =>
            Fill(ref bullets, query, static (world, asked, items, room, count) =>
                pyro_list_bullets(world, asked, SizeOf<PyroQuery>(),
                    (PyroBulletInfo*)items, SizeOf<PyroBulletInfo>(), room, count));

        /// <summary>Fires a pattern of the rules, and returns how many bullets there was room for.</summary>
        /// <param name="pattern">Its name.</param>
        /// <param name="muzzle">Where from.</param>
        /// <param name="tick">With a count of ticks, only what is due by its <c>every</c>.</param>
        public int Fire(string pattern, PyroMuzzle muzzle, int? tick = null)
        {
            uint fired = 0, number = Find(PyroList.Patterns, pattern);
            Did(tick is int due
                ? pyro_fire_timed(Handle, number, &muzzle, SizeOf<PyroMuzzle>(), Count(due), &fired)
                : pyro_fire_pattern(Handle, number, &muzzle, SizeOf<PyroMuzzle>(), &fired));
            return (int)fired;
        }

        /// <summary>Adds one bullet, and returns its id, or 0 if there is no room.</summary>
        public uint Shoot(string kind, double x, double y, double velocityX, double velocityY)
        {
            uint id;
            uint number = Find(PyroList.BulletKinds, kind);
            Did(pyro_shoot(Handle, number, new PyroVec2(x, y), new PyroVec2(velocityX, velocityY), &id));
            return id;
        }

        /// <summary>Steers a bullet, and returns whether it still flies.</summary>
        public bool SetBulletVelocity(uint id, double x, double y) =>
            Did(pyro_bullet_set_velocity(Handle, id, new PyroVec2(x, y)));

        /// <summary>Removes a bullet, and returns whether it still flew.</summary>
        public bool RemoveBullet(uint id) => Did(pyro_bullet_remove(Handle, id));

        /// <summary>
        /// Removes the bullets of these teams that touch a circle, or all with no radius, and counts them.
        /// </summary>
        public int CancelBullets(uint teams, double x = 0, double y = 0, double radius = 0)
        {
            uint removed;
            Did(pyro_cancel_bullets(Handle, teams, new PyroVec2(x, y), radius, &removed));
            return (int)removed;
        }

        /// <summary>Hurts what a blast reaches, at the start of the next step, and counts that.</summary>
        public int Blast(PyroBlast blast)
        {
            uint reached;
            Did(pyro_blast(Handle, &blast, SizeOf<PyroBlast>(), &reached));
            return (int)reached;
        }

        /// <summary>The first tile, or living actor of these teams, on a line.</summary>
        public PyroRayHit CastRay(uint teams, double fromX, double fromY, double toX, double toY)
        {
            PyroRayHit hit;
            PyroVec2 from = new(fromX, fromY), to = new(toX, toY);
            Did(pyro_cast_ray(Handle, teams, from, to, &hit, SizeOf<PyroRayHit>()));
            return hit;
        }

        /// <summary>
        /// Adds a BulletML file that fires bullets of that kind, and returns its number. Do so while no script runs.
        /// </summary>
        public uint AddScript(string path, string bulletKind, LoadOptions? options = null) =>
            Loading.Run(path, options, (text, source, size, number) =>
                pyro_add_script(Handle, text, source, size, Find(PyroList.BulletKinds, bulletKind), number));

        /// <summary>Runs a script once, and returns the id of its shooter, or 0 if there is no room.</summary>
        public uint StartScript(uint script, PyroMuzzle muzzle)
        {
            uint shooter;
            Did(pyro_start_script(Handle, script, &muzzle, SizeOf<PyroMuzzle>(), &shooter));
            return shooter;
        }

        /// <summary>Whether the top actions of a shooter have yet to end.</summary>
        public bool IsRunning(uint shooter) => Did(pyro_check_script(Handle, shooter));

        /// <summary>Ends those. Its bullets go on.</summary>
        public bool StopScript(uint shooter) => Did(pyro_stop_script(Handle, shooter));

        /// <summary>Sets BulletML's <c>$rank</c>, from 0 to 1.</summary>
        public void SetRank(double rank) => Did(pyro_set_rank(Handle, rank));

        /// <summary>Makes time run this fast for some teams, from 0 to 1.</summary>
        public void SetTimeScale(uint teams, double scale) => Did(pyro_set_time_scale(Handle, teams, scale));

        /// <summary>Moves or resizes the field, outside which bullets and actors are recycled.</summary>
        public void SetField(PyroRect field) => Did(pyro_set_field(Handle, field));

        /// <summary>A number under <paramref name="limit"/>, which snapshots hold and peers agree on.</summary>
        public int Random(int limit)
        {
            uint number;
            Did(pyro_random(Handle, Count(limit), &number));
            return (int)number;
        }
    }
}
