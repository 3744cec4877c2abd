// Plays a second of fireworks, and makes both pixels and a mesh of them.
using System;
using Pyrotick;

using var world = new World();
Effect fireworks = world.AddBuiltIn("fireworks");
fireworks.Fire(400, 300);
for (int frame = 0; frame < 60; frame++) world.Step();

var pixels = new byte[800 * 600 * 4];
world.Draw(pixels, 800, 600, background: 0x000000ff);
var vertices = Array.Empty<PyroVertex>();
int count = world.ListVertices(ref vertices).Length;

System.IO.File.WriteAllBytes("first.rgba", pixels);
Console.WriteLine($"{fireworks.GetChecksum():x16}, with {count} vertices");
