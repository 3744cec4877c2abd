// Just enough of Unity's names to compile the manual's component. It checks the use of our side, and nothing of Unity's.
#nullable disable
using System;

namespace UnityEngine
{
    [AttributeUsage(AttributeTargets.Class)]
    internal sealed class RequireComponentAttribute : Attribute { public RequireComponentAttribute(params Type[] types) { } }
    public class MonoBehaviour
    {
        internal T GetComponent<T>() where T : new() => new();
        internal static void Destroy(object target) { }
    }
    internal sealed class MeshFilter { public Mesh mesh; }
    internal sealed class MeshRenderer { public Material material = new(); }
    internal sealed class Material { public Texture2D mainTexture; }
    internal enum TextureFormat { RGBA32 }
    internal static class Time { public const float deltaTime = 0.05f; }
    internal static class Vector3 { public const int zero = 0, one = 1; }
    internal sealed record Bounds(int Centre, int Size);
    internal sealed record Texture2D(int Width, int Height, TextureFormat Format, bool HasMipmaps)
    {
        public void SetPixelData(byte[] texels, int level) => Tests.Check(texels.Length == 4 * Width * Height);
        public void Apply() { }
    }
    internal sealed class Mesh
    {
        public static int ShownIndices;
        public Bounds bounds;
        public int vertexCount, indexCount;
        public void SetVertexBufferParams(int count, params Rendering.VertexAttributeDescriptor[] layout) => vertexCount = count;
        public void SetIndexBufferParams(int count, Rendering.IndexFormat format) => indexCount = count;
        public void SetVertexBufferData<T>(T[] data, int from, int to, int count) => Tests.Check(count <= vertexCount);
        public void SetIndexBufferData(int[] data, int from, int to, int count) => Tests.Check(data[^1] == vertexCount - 1);
        public void SetSubMesh(int number, Rendering.SubMeshDescriptor part, Rendering.MeshUpdateFlags flags) =>
            Tests.Check((ShownIndices = part.Count) <= indexCount);
    }
}

namespace UnityEngine.Rendering
{
    internal enum VertexAttribute { Position, Color, TexCoord0 }
    internal enum VertexAttributeFormat { Float32, UNorm8 }
    internal enum IndexFormat { UInt32 }
    internal enum MeshUpdateFlags { DontRecalculateBounds }
    internal sealed record VertexAttributeDescriptor(VertexAttribute Attribute, VertexAttributeFormat Format, int Dimension);
    internal sealed record SubMeshDescriptor(int First, int Count);
}
