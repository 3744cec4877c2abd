#nullable enable
using System;
using static Pyrotick.Native;

namespace Pyrotick
{
    public sealed unsafe partial class World
    {
        private PyroRun[] runs = new PyroRun[4];
        private int runCount;

        /// <summary>
        /// For an engine whose y runs up, as Unity's does: its y that our y = 0 becomes in quads and vertices.
        /// </summary>
        public float? TopY { get; set; }

        /// <summary>Whether the atlas, quads and vertices have straight alpha, and not premultiplied.</summary>
        public bool HasStraightAlpha { get; set; }

        /// <summary>The draw calls of the quads or vertices that were last listed, counted in sprites.</summary>
        public ReadOnlySpan<PyroRun> Runs => runs.AsSpan(0, runCount);

        /// <summary>
        /// The one texture that holds every shape, as R, G, B and A bytes. Paint it anew after loading a file.
        /// </summary>
        public byte[] PaintAtlas(out int width, out int height)
        {
            uint columns, rows;
            Did(pyro_atlas_size(Handle, &columns, &rows));
            (width, height) = ((int)columns, (int)rows);
            var rgba = new byte[4 * width * height];
            fixed (byte* first = rgba) Did(pyro_paint_atlas(Handle, HasStraightAlpha, first, (nuint)rgba.Length));
            return rgba;
        }

        private delegate PyroStatus Lister(PyroWorld world, PyroBatch* batch, void* items, nuint capacity);

        /// <summary>
        /// Lists every sprite as an instance, at the front of <paramref name="buffer"/>, which grows if it has to.
        /// </summary>
        public Span<PyroQuad> ListQuads(ref PyroQuad[] buffer) =>
            List(ref buffer, 1, static (world, batch, items, room) =>
                pyro_list_quads(world, batch, SizeOf<PyroBatch>(), (PyroQuad*)items, room));

        /// <summary>Likewise as four vertices each, whose triangles are 0, 1, 2 and 0, 2, 3.</summary>
        public Span<PyroVertex> ListVertices(ref PyroVertex[] buffer) =>
            List(ref buffer, 4, static (world, batch, items, room) =>
                pyro_list_vertices(world, batch, SizeOf<PyroBatch>(), (PyroVertex*)items, room));

        private Span<T> List<T>(ref T[] buffer, uint itemsEach, Lister list) where T : unmanaged
        {
            buffer ??= Array.Empty<T>();
            while (true)
            {
                var batch = new PyroBatch { TopY = TopY ?? 0, YIsUp = TopY.HasValue, StraightAlpha = HasStraightAlpha };
                PyroStatus status;
                fixed (T* items = buffer)
                fixed (PyroRun* first = runs)
                {
                    batch.Runs = first;
                    batch.RunCapacity = (nuint)runs.Length;
                    status = list(Handle, &batch, items, (nuint)buffer.Length);
                }
                runCount = (int)batch.RunCount;
                Grows(status, ref runs, batch.RunCount);
                nuint count = itemsEach * batch.Count;
                if (!Grows(status, ref buffer, count)) return buffer.AsSpan(0, (int)count);
            }
        }

        /// <summary>Draws on rows of R, G, B and A bytes with straight alpha.</summary>
        /// <param name="rgba">The pixels.</param>
        /// <param name="width">The pixels of a row.</param>
        /// <param name="height">The rows.</param>
        /// <param name="background">0xRRGGBBAA to clear to, or null to draw over what is there.</param>
        /// <param name="left">The world's x at the left edge.</param>
        /// <param name="top">The world's y at the top edge.</param>
        /// <param name="zoom">Pixels to 1 px of the world.</param>
        public void Draw(Span<byte> rgba, int width, int height, uint? background = 0,
            double left = 0, double top = 0, double zoom = 1)
        {
            var canvas = new PyroCanvas
            {
                Width = Count(width),
                Height = Count(height),
                Offset = new PyroVec2(left, top),
                Zoom = zoom,
                Background = background ?? 0,
                Clears = background.HasValue,
            };
            nuint room = (nuint)rgba.Length;
            fixed (byte* first = rgba) Did(pyro_draw_rgba(Handle, &canvas, SizeOf<PyroCanvas>(), first, room));
        }

        /// <summary>Says which LEDs it is shown on, once its files are loaded.</summary>
        public void SetLeds(PyroLeds leds) => Did(pyro_set_leds(Handle, &leds, SizeOf<PyroLeds>()));

        /// <summary>Draws their next frame, so long after the last, as 3 or 4 levels for each.</summary>
        public void DrawLeds(Span<byte> levels, double seconds)
        {
            fixed (byte* first = levels) Did(pyro_draw_leds(Handle, Time(seconds), first, (nuint)levels.Length));
        }
    }
}
