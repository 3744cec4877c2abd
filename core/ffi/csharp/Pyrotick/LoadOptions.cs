#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Pyrotick
{
    /// <summary>Where a file comes from, and what is to be otherwise than it says. Zero changes nothing.</summary>
    public sealed class LoadOptions
    {
        /// <summary>
        /// Its contents, if you have them. Files that it names then come only from <see cref="Read"/>.
        /// </summary>
        public ReadOnlyMemory<byte>? Bytes { get; set; }

        /// <summary>Gives the contents of a path in place of the disk, or null if there is no such file.</summary>
        public Func<string, byte[]?>? Read { get; set; }

        /// <summary>For an effect, how many copies can play at once.</summary>
        public int Emitters { get; set; }

        /// <summary>For an effect, the room for particles. For BulletML, the room for all running scripts.</summary>
        public int Capacity { get; set; }

        /// <summary>For an effect, more room in each layer, for bursts and for higher rates.</summary>
        public int Spare { get; set; }

        /// <summary>For an effect or BulletML, a factor for every length and speed.</summary>
        public double Scale { get; set; }

        /// <summary>For an effect, lets each emitter have its own tint, scale and speed.</summary>
        public bool Adjustable { get; set; }

        /// <summary>For a Particle Designer file, turns its motion upside down.</summary>
        public bool FlipY { get; set; }
    }

    /// <summary>One loading of a file, which keeps what the library points to in place.</summary>
    internal sealed unsafe class Loading
    {
        internal delegate PyroStatus Load(byte* name, PyroSource* source, nuint size, uint* number);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void* ReadFile(void* context, byte* path, nuint* length);

        /// <summary>Unity's IL2CPP looks for this name on whatever C calls.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => _ = type;
        }

        private static readonly ReadFile Callback = Read;
        private Func<string, byte[]?>? reader;
        private GCHandle lastFile;
        private ExceptionDispatchInfo? thrown;

        /// <summary>Returns the number that <paramref name="load"/> gives.</summary>
        internal static uint Run(string name, LoadOptions? options, Load load)
        {
            options ??= new LoadOptions();
            var loading = new Loading { reader = options.Read };
            var self = GCHandle.Alloc(loading);
            try
            {
                // An empty file has to have an address too, or the library would read the disk.
                ReadOnlySpan<byte> bytes = options.Bytes.GetValueOrDefault().Span;
                fixed (byte* text = Native.Utf8(name), contents = bytes)
                {
                    var source = new PyroSource
                    {
                        Bytes = options.Bytes.HasValue && bytes.IsEmpty ? text : contents,
                        Length = (nuint)bytes.Length,
                        Read = options.Read == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(Callback),
                        Context = (void*)GCHandle.ToIntPtr(self),
                        Emitters = Native.Count(options.Emitters),
                        Capacity = Native.Count(options.Capacity),
                        Spare = Native.Count(options.Spare),
                        Scale = options.Scale,
                        Adjustable = options.Adjustable,
                        FlipY = options.FlipY,
                    };
                    uint number = 0;
                    PyroStatus status = load(text, &source, Native.SizeOf<PyroSource>(), &number);
                    loading.thrown?.Throw();
                    Native.Check(status);
                    return number;
                }
            }
            finally
            {
                loading.Unpin();
                self.Free();
            }
        }

        private void Unpin()
        {
            if (lastFile.IsAllocated) lastFile.Free();
        }

        [MonoPInvokeCallback(typeof(ReadFile))]
        private static void* Read(void* context, byte* path, nuint* length)
        {
            var loading = (Loading)GCHandle.FromIntPtr((IntPtr)context).Target!;
            loading.Unpin();
            try
            {
                if (loading.reader!(Native.Text(path)) is not byte[] bytes) return null;
                loading.lastFile = GCHandle.Alloc(bytes, GCHandleType.Pinned);
                *length = (nuint)bytes.Length;
                return (void*)loading.lastFile.AddrOfPinnedObject();
            }
            catch (Exception exception)
            {
                // It must not unwind through the library, so it is thrown again once that has returned.
                loading.thrown ??= ExceptionDispatchInfo.Capture(exception);
                return null;
            }
        }
    }
}
