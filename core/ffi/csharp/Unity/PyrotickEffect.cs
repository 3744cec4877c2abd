#nullable disable
using System;
using Pyrotick;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>Plays an effect in its object's mesh, with 1 unit to the px. Its material needs Pyrotick.shader.</summary>
[RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
public sealed class PyrotickEffect : MonoBehaviour
{
    private static readonly int[] Corners = { 0, 1, 2, 0, 2, 3 };
    private World world;
    private Mesh mesh;
    private Texture2D atlas;
    private PyroVertex[] vertices = Array.Empty<PyroVertex>();

    private void Awake()
    {
        world = new World { TopY = 0 };
        world.AddBuiltIn("fire").Fire(0, 0);
        byte[] texels = world.PaintAtlas(out int width, out int height);
        atlas = new Texture2D(width, height, TextureFormat.RGBA32, true);
        atlas.SetPixelData(texels, 0);
        atlas.Apply();
        GetComponent<MeshRenderer>().material.mainTexture = atlas;
        GetComponent<MeshFilter>().mesh = mesh = new Mesh();
    }

    private void LateUpdate()
    {
        world.Advance(Time.deltaTime);
        int count = world.ListVertices(ref vertices).Length;
        if (mesh.vertexCount != vertices.Length) Grow();
        if (vertices.Length == 0) return;
        mesh.SetVertexBufferData(vertices, 0, 0, count);
        mesh.SetSubMesh(0, new SubMeshDescriptor(0, count / 4 * 6), MeshUpdateFlags.DontRecalculateBounds);
    }

    private void Grow()
    {
        mesh.SetVertexBufferParams(vertices.Length,
            new VertexAttributeDescriptor(VertexAttribute.Position, VertexAttributeFormat.Float32, 2),
            new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4),
            new VertexAttributeDescriptor(VertexAttribute.TexCoord0, VertexAttributeFormat.Float32, 2));
        var indices = new int[vertices.Length / 4 * 6];
        for (int at = 0; at < indices.Length; at++) indices[at] = at / 6 * 4 + Corners[at % 6];
        mesh.SetIndexBufferParams(indices.Length, IndexFormat.UInt32);
        mesh.SetIndexBufferData(indices, 0, 0, indices.Length);
        mesh.bounds = new Bounds(Vector3.zero, Vector3.one * 64000);
    }

    private void OnDestroy()
    {
        world.Dispose();
        Destroy(mesh);
        Destroy(atlas);
    }
}
