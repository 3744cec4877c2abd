#nullable enable
using System;

namespace Pyrotick
{
    public partial struct PyroFixed
    {
        /// <summary>The nearest that there is to any number, or 0 for NaN.</summary>
        public static implicit operator PyroFixed(double number)
        {
            double bits = double.IsNaN(number) ? 0 : Math.Round(number * 65536, MidpointRounding.AwayFromZero);
            return new PyroFixed { Bits = (int)Math.Clamp(bits, int.MinValue, int.MaxValue) };
        }

        /// <summary>The nearest float.</summary>
        public static implicit operator float(PyroFixed number) => number.Bits / 65536f;

        /// <inheritdoc/>
        public override string ToString() => $"{(float)this}";
    }

    public partial struct PyroVec2
    {
        /// <summary>The nearest that there is to those.</summary>
        public PyroVec2(double x, double y) => (X, Y) = (x, y);

        /// <summary>Its parts as floats.</summary>
        public void Deconstruct(out float x, out float y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }

    public partial struct PyroRect
    {
        /// <summary>The rectangle with those edges.</summary>
        public PyroRect(double left, double top, double right, double bottom) =>
            (Min, Max) = (new PyroVec2(left, top), new PyroVec2(right, bottom));
    }
}
