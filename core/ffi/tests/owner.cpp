// The C++ header, for Valgrind to watch. It runs in a copy of the shooter's folder.
#include <pyrotick.hpp>

extern "C" {
#include "check.h"
}

int main() try {
    PyroWorld first_handle = {};
    {
        pyro::World first, second;
        first_handle = first;
        first.load_rules("rules.toml");
        second = std::move(first);
        pyro::World world(std::move(second));
        CHECK(PyroWorld(world).id == first_handle.id);

        uint32_t queen = 0, boom = world.find(PYRO_EFFECTS, "boom");
        CHECK(pyro::succeeds(pyro_spawn(world, world.find(PYRO_ACTOR_KINDS, "queen"), pyro_vec(400, 300), &queen)));
        for (int frame = 0; frame < 30; frame++) {
            for (uint32_t ticks = world.ticks_due(0.05); ticks > 0; ticks--) world.step();
        }
        std::vector<uint32_t> snapshot;
        std::vector<PyroBattleEvent> events;
        world.save(snapshot);
        pyro::check(pyro_actor_hurt(world, queen, 999, 0));
        world.step();
        world.list(events);
        CHECK(events.size() > 1 && events[0].kind == PYRO_HIT && events[1].kind == PYRO_KILL);
        world.step();
        CHECK(!pyro::succeeds(pyro_actor_remove(world, queen)));
        world.restore(snapshot);
        CHECK(world.info().tick == 90 && world.info().actors == 1);

        // More runs than the first guess has room for.
        std::string layers;
        for (int pair = 0; pair < 4; pair++) layers += "[[layer]]\nburst = 9\nblend = 'screen'\n[[layer]]\nburst = 9\n";
        PyroSource source = {};
        source.bytes = layers.data();
        source.length = layers.size();
        world.fire(boom, 9, 9);
        world.fire(world.add_effect("layers.toml", source), 9, 9);
        world.step();
        std::vector<PyroQuad> quads;
        std::vector<PyroVertex> vertices;
        std::vector<PyroRun> runs;
        world.list(quads, runs);
        CHECK(runs.size() == 9 && runs.back().first + 9 == quads.size());
        world.list(vertices, runs);
        CHECK(vertices.size() == 4 * quads.size() && runs.size() == 9);
    }
    FAILS(PYRO_STALE, "destroyed", pyro_step(first_handle));
    pyro::World().add_effect("bad.toml");
    return 1;
} catch (const pyro::Error &error) {
    CHECK(error.status == PYRO_BAD_FILE && std::string(error.what()).find("bad.toml:2:1") == 0);
    return failures;
}
