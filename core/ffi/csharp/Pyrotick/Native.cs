#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Pyrotick
{
    /// <summary>A call that has failed, with the library's message.</summary>
    public sealed class PyrotickException : Exception
    {
        internal PyrotickException(PyroStatus status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public PyroStatus Status { get; }
    }

    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "pyrotick";
#endif

        /// <summary>Throws, except for a full pool or a handle that has ended, which are only false.</summary>
        internal static bool Check(PyroStatus status) => status switch
        {
            PyroStatus.Ok => true,
            PyroStatus.Full or PyroStatus.Stale => false,
            _ => throw new PyrotickException(status, Text(pyro_message())),
        };

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        internal static byte[] Utf8(string text) => text.Contains('\0')
            ? throw new ArgumentException("a name cannot have a NUL in it", nameof(text))
            : System.Text.Encoding.UTF8.GetBytes(text + "\0");

        internal static nuint SizeOf<T>() where T : unmanaged => (nuint)sizeof(T);

        internal static uint Count(int count) =>
            count >= 0 ? (uint)count : throw new ArgumentOutOfRangeException(nameof(count), count, "it is negative");

        internal static PyroTime Time(double seconds) =>
            new() { Nanoseconds = seconds > 0 ? (ulong)(Math.Min(seconds, 3600) * 1e9 + 0.5) : 0 };
    }
}
