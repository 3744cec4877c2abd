#nullable enable
using System;
using static Pyrotick.Native;

namespace Pyrotick
{
    /// <summary>
    /// Effects, perhaps with a battle, that step, draw and roll back as one. Once its buffers have grown, a frame makes
    /// no garbage. A span that it gives lasts until the next call of the same method, so keep a world to one thread.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        private PyroWorld handle;
        private PyroParticleEvent[] particleEvents = Array.Empty<PyroParticleEvent>();

        /// <summary>An empty world, with so many ticks to the second.</summary>
        public World(ulong seed = 0, int tickRate = 60)
        {
            if (pyro_version() < Native.Version) throw new NotSupportedException("the native library is too old");
            var setup = new PyroSetup { Seed = seed, TickRate = Count(tickRate) };
            PyroWorld created;
            Check(pyro_create_world(&setup, SizeOf<PyroSetup>(), &created));
            handle = created;
        }

        /// <summary>Frees a world that was never disposed of.</summary>
        ~World() => Free();

        /// <summary>Frees it.</summary>
        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        private void Free()
        {
            if (handle.Id != 0) _ = pyro_destroy_world(handle);
            handle = default;
        }

        internal PyroWorld Handle => handle.Id != 0 ? handle : throw new ObjectDisposedException(nameof(World));

        /// <summary>Checks a call, and keeps the finalizer from running during it.</summary>
        internal bool Did(PyroStatus status)
        {
            GC.KeepAlive(this);
            return Check(status);
        }

        /// <summary>
        /// Whether a list has to be asked for again, in <paramref name="items"/> that have now grown.
        /// </summary>
        private bool Grows<T>(PyroStatus status, ref T[] items, nuint needed)
        {
            if (status != PyroStatus.Short) Did(status);
            else if ((int)needed > items.Length) items = new T[checked(2 * (int)needed)];
            return status == PyroStatus.Short;
        }

        private delegate PyroStatus Filler(PyroWorld world, PyroQuery* query, void* items, nuint room, nuint* count);

        /// <summary>The query is an argument, since a lambda that captured it would be garbage.</summary>
        private Span<T> Fill<T>(ref T[] buffer, PyroQuery query, Filler fill) where T : unmanaged
        {
            buffer ??= Array.Empty<T>();
            while (true)
            {
                fixed (T* items = buffer)
                {
                    nuint count = 0;
                    PyroStatus status = fill(Handle, &query, items, (nuint)buffer.Length, &count);
                    if (!Grows(status, ref buffer, count)) return buffer.AsSpan(0, (int)count);
                }
            }
        }

        /// <summary>Adds the effect that the <c>pyrotick</c> command calls so, over those that it has.</summary>
        public Effect AddBuiltIn(string name, LoadOptions? options = null) =>
            new(this, Loading.Run(name, options, (text, source, size, number) =>
                pyro_add_built_in(Handle, text, source, size, number)));

        /// <summary>Adds an effect from a file: TOML, .ptk, Particle Designer's or libGDX's.</summary>
        public Effect AddEffect(string path, LoadOptions? options = null) =>
            new(this, Loading.Run(path, options, (text, source, size, number) =>
                pyro_add_effect(Handle, text, source, size, number)));

        /// <summary>How it stands.</summary>
        public PyroWorldInfo Info
        {
            get
            {
                PyroWorldInfo info;
                Did(pyro_world_info(Handle, &info, SizeOf<PyroWorldInfo>()));
                return info;
            }
        }

        /// <summary>What its files do without, and which pools have been too small.</summary>
        public string[] GetWarnings()
        {
            byte* text;
            Did(pyro_warnings(Handle, &text));
            return Text(text).Split('\n', StringSplitOptions.RemoveEmptyEntries);
        }

        /// <summary>Runs one tick of the battle and the effects.</summary>
        public void Step() => Did(pyro_step(Handle));

        /// <summary>
        /// Runs the ticks that are due, in a world with no battle. Motion is smooth at any frame rate.
        /// </summary>
        public void Advance(double seconds) => Did(pyro_advance(Handle, Time(seconds)));

        /// <summary>Like <see cref="Advance"/>, but leaves it to you to <see cref="Step"/> so many times.</summary>
        public int TicksDue(double seconds)
        {
            uint ticks;
            Did(pyro_ticks_due(Handle, Time(seconds), &ticks));
            return (int)ticks;
        }

        /// <summary>Goes back to tick 0, with nothing playing. Keep no emitter or actor.</summary>
        public void Restart(ulong seed = 0) => Did(pyro_restart(Handle, seed));

        /// <summary>Makes that point the new (0, 0), for a game that travels further than 32,000 px.</summary>
        public void ShiftOrigin(double x, double y) => Did(pyro_shift_origin(Handle, new PyroVec2(x, y)));

        /// <summary>The events of the last step or advance, in layers that have a <c>report</c>.</summary>
        public ReadOnlySpan<PyroParticleEvent> GetParticleEvents() =>
            Fill(ref particleEvents, default, static (world, _, items, room, count) =>
                pyro_particle_events(world, (PyroParticleEvent*)items, SizeOf<PyroParticleEvent>(), room, count));

        /// <summary>
        /// Gives it a copy of a tile map, in rows from the top, where all but 0 is solid. No cells take it away.
        /// </summary>
        public void SetTiles(ReadOnlySpan<byte> cells, int columns, double tileSize, double left = 0, double top = 0)
        {
            if (!cells.IsEmpty && (columns < 1 || cells.Length % columns != 0))
            {
                throw new ArgumentException("the cells are no whole number of rows", nameof(columns));
            }
            fixed (byte* first = cells)
            {
                var tiles = new PyroTiles { Cells = first, Size = tileSize, Corner = new PyroVec2(left, top) };
                (tiles.Columns, tiles.Rows) = ((uint)columns, (uint)(cells.Length / Math.Max(columns, 1)));
                Did(pyro_set_tiles(Handle, cells.IsEmpty ? null : &tiles, SizeOf<PyroTiles>()));
            }
        }

        /// <summary>Changes one of those.</summary>
        public void SetTile(int column, int row, bool isSolid) =>
            Did(pyro_set_tile(Handle, Count(column), Count(row), isSolid));

        /// <summary>Replaces the shapes that particles run into, in layers with a <c>world</c> collider.</summary>
        public void SetColliders(ReadOnlySpan<PyroCollider> colliders)
        {
            fixed (PyroCollider* first = colliders)
            {
                Did(pyro_set_colliders(Handle, first, SizeOf<PyroCollider>(), (nuint)colliders.Length));
            }
        }

        /// <summary>Saves a snapshot at the front of <paramref name="buffer"/>, which grows if it has to.</summary>
        public Span<uint> Save(ref uint[] buffer) =>
            Fill(ref buffer, default, static (world, _, items, room, count) =>
                pyro_save(world, (uint*)items, room, count));

        /// <summary>Goes back to a snapshot of a world with the same files.</summary>
        public void Restore(ReadOnlySpan<uint> snapshot)
        {
            fixed (uint* words = snapshot) Did(pyro_restore(Handle, words, (nuint)snapshot.Length));
        }

        /// <summary>A hash of its battle, or else of its effects, which is the same on every target.</summary>
        public ulong GetChecksum()
        {
            ulong checksum;
            Did(pyro_checksum(Handle, &checksum));
            return checksum;
        }
    }
}
