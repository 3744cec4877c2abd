// The binding's tests. They run in a copy of the shooter's folder, and are given the command's checksum of the sandbox
// of rules.toml after 600 ticks.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;
using Pyrotick;

internal static class Tests
{
    private static int failures;

    internal static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) Console.WriteLine($"FAILED: line {line}");
        failures += holds ? 0 : 1;
    }

    private static void Throws<T>(string words, Action call, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            call();
            Check(false, line);
        }
        catch (T exception)
        {
            Check(exception.Message.Contains(words), line);
        }
    }

    private static LoadOptions Text(string toml) => new() { Bytes = Encoding.UTF8.GetBytes(toml) };

    private static void PlayTheSandboxWithNoGarbage(string expected)
    {
        using var world = new World();
        world.LoadRules("rules.toml");
        for (uint kind = 1; kind <= 3; kind++) world.Spawn(world.GetName(PyroList.ActorKinds, kind), 200 * kind, 600 * 19661 / 65536.0);
        Actor ship = world.Spawn("ship", 400, 500);
        Effect boom = world.FindEffect("boom");
        var (start, snapshot, pixels) = (Array.Empty<uint>(), Array.Empty<uint>(), new byte[80 * 60 * 4]);
        var (vertices, quads) = (Array.Empty<PyroVertex>(), Array.Empty<PyroQuad>());
        int startLength = world.Save(ref start).Length, hits = 0;

        // The first round lets every buffer grow.
        long garbage = 0;
        for (int round = 0; round < 2; round++)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            world.Restore(start.AsSpan(0, startLength));
            for (int frame = 0; frame < 200; frame++)
            {
                for (int ticks = world.TicksDue(0.05); ticks > 0; ticks--)
                {
                    ship.SetHealth(uint.MaxValue);
                    world.Step();
                    foreach (PyroBattleEvent each in world.GetBattleEvents())
                    {
                        if (each.Kind == PyroBattleEventKind.Hit && each.Actor.Id == ship.Id) hits++;
                    }
                }
                Emitter emitter = boom.Fire(99, 99);
                Check(emitter.Stop() && !emitter.MoveTo(1, 1) && ship.Exists && world.GetParticleEvents().IsEmpty);
                Check(world.ListVertices(ref vertices).Length == 4 * world.ListQuads(ref quads).Length);
                Check(world.GetBullets().Length == world.Info.Bullets && world.GetActors().Length == 4);
                world.Draw(pixels, 80, 60, zoom: 0.1);
                world.Save(ref snapshot);
                Check(world.Find(PyroList.ActorKinds, "ship") == 0);
            }
            garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Check($"{world.GetChecksum():x16}" == expected);
        }
        Check(garbage == 0 && hits > 0 && world.Runs.Length == 1);
    }

    private static void PlayABattle()
    {
        using var world = new World(seed: 3);
        world.LoadRules("archive/rules.toml", new LoadOptions { Read = path => File.ReadAllBytes(path[8..]) });
        uint foes = world.FindTeam("foes"), script = world.AddScript("spiral.xml", "orb");
        Actor ship = world.Spawn("ship", 400, 500), drone = world.Spawn("drone", 400, 300);
        for (int tick = 0; tick < 40; tick++) world.Step();
        Check(drone.SetData(7) && drone.SetFacing(-90) && drone.Info?.Facing == 270f && world.GetNearest(foes, 0, 0).Id == drone.Id);
        Check(world.CastRay(foes, 400, 500, 400, 0).Actor == drone.Id && world.GetName(PyroList.BulletKinds, 2) == "orb");
        Check(ship.SetUpgrade(new PyroUpgrade { Damage = 99 }) && ship.Fire("twin") == 2);
        while (world.GetBattleEvents().IsEmpty && world.Info.Tick < 99) world.Step();
        PyroBattleEvent kill = world.GetBattleEvents()[1];
        var (_, velocityY) = kill.Velocity;
        Check(kill is { Kind: PyroBattleEventKind.Kill, Cause: PyroCause.ByShot, Actor: { Data: 7 } } && kill.By == ship.Id);
        world.Step();
        Check(Math.Abs(velocityY + 760) < 0.01 && !drone.MoveTo(0, 0) && !default(Actor).Exists && world.CancelBullets(foes) == 3);

        uint shooter = world.StartScript(script, new PyroMuzzle { Position = new PyroVec2(99, 99) });
        world.Step();
        Check(world.StopScript(shooter) && !world.IsRunning(shooter));
        Check(world.GetBullets(new PyroQuery { Teams = foes, Area = new PyroRect(90, 90, 110, 110) }).Length == 5);
        world.SetTiles(new byte[] { 0, 0, 0, 0 }, 2, 50);
        world.SetTile(1, 0, true);
        Check(world.CastRay(0, 10, 10, 99, 10) is { IsWall: true, Column: 1 });
    }

    private static void DrawForAnEngineWhoseYRunsUp()
    {
        using var world = new World { TopY = 100 };
        string layers = string.Concat(Enumerable.Repeat("[[layer]]\nburst = 1\nspeed = 0\nsize = 8\n[[layer]]\nburst = 1\nblend = 'screen'\n", 3));
        world.AddEffect("layers.toml", Text(layers)).Fire(10, 20);
        world.Advance(0.04);
        var vertices = Array.Empty<PyroVertex>();
        Check(world.ListVertices(ref vertices).Length == 24 && vertices[0] is { PositionX: 6, PositionY: 84, ColorA: 255 });
        Check(world.Runs.Length == 6 && world.Runs[5] is { Blend: PyroBlend.Screen, First: 5, Count: 1 });
        byte[] atlas = world.PaintAtlas(out int width, out int height);
        Check(atlas[(4 * ((int)(height * (vertices[0].UvY + vertices[2].UvY) / 2) * width + 64)) + 3] == 255);
    }

    private static void RunUnitysComponent()
    {
        var component = new PyrotickEffect();
        foreach (string message in Enumerable.Repeat("LateUpdate", 40).Prepend("Awake").Append("OnDestroy"))
        {
            component.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)!.Invoke(component, null);
        }
        Check(UnityEngine.Mesh.ShownIndices > 600);
    }

    private static void MakeMistakes()
    {
        var world = new World();
        Throws<PyrotickException>("bad.toml:2:1: unknown key `lifetme`", () => world.AddEffect("bad.toml"));
        Throws<PyrotickException>("stars.toml: is empty", () => world.AddEffect("stars.toml", Text("")));
        Throws<PyrotickException>("no such file", () => world.AddEffect("it", new LoadOptions { Read = _ => null }));
        Throws<IOException>("mine", () => world.AddEffect("it", new LoadOptions { Read = _ => throw new IOException("mine") }));
        Throws<PyrotickException>("needs 400", () => world.Draw(new byte[100], 10, 10));
        Effect effect = world.AddEffect("stärs.toml");
        effect.Replace("it.toml", Text("texture = 'gone.png'"));
        Check(world.GetWarnings().Single().Contains("gone.png"));
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>("World", () => effect.Fire(0, 0));
    }

    private static int Main(string[] arguments)
    {
        PlayTheSandboxWithNoGarbage(arguments[0]);
        PlayABattle();
        DrawForAnEngineWhoseYRunsUp();
        RunUnitysComponent();
        MakeMistakes();
        return Math.Min(failures, 1);
    }
}
