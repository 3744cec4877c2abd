// Two seconds of a battle, in which a ship shoots down a drone. Run it in the folder love/shooter, for its rules.
#include <stdio.h>

#include <pyrotick.h>

static uint32_t spawn(PyroWorld world, const char *name, PyroVec2 position) {
    uint32_t kind = 0, actor = 0;
    if (pyro_find(world, PYRO_ACTOR_KINDS, name, &kind) || pyro_spawn(world, kind, position, &actor))
        puts(pyro_message());
    return actor;
}

int main(void) {
    PyroWorld world;
    pyro_create_world(NULL, 0, &world);
    PyroSource source = {.name = "rules.toml"};
    if (pyro_load_rules(world, &source, sizeof source)) return puts(pyro_message()), 1;
    uint32_t ship = spawn(world, "ship", pyro_vec(400, 500)), twin = 0, held_ticks = 0;
    pyro_find(world, PYRO_PATTERNS, "twin", &twin);
    spawn(world, "drone", pyro_vec(400, 200));

    for (int frame = 0; frame < 100; frame++) {
        uint32_t ticks = 0;
        for (pyro_ticks_due(world, pyro_nanoseconds(0.02), &ticks); ticks > 0; ticks--) {
            PyroMuzzle muzzle = {.owner = ship};
            pyro_fire_timed(world, twin, &muzzle, sizeof muzzle, held_ticks++, NULL);
            pyro_step(world);

            PyroBattleEvent events[256]; // As many as the rules' `events`, so they always fit.
            size_t count = 0;
            pyro_battle_events(world, events, sizeof *events, 256, &count);
            for (size_t at = 0; at < count; at++) {
                if (events[at].kind == PYRO_KILL) printf("a kill at y = %.0f\n", pyro_double(events[at].position.y));
            }
        }
    }
    return pyro_destroy_world(world);
}
