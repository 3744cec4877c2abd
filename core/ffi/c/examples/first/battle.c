// Two seconds of a battle, in which a ship shoots down a drone. Run it in the folder love/shooter, for its rules.
#include <stdio.h>

#include <pyrotick.h>

int main(void) {
    PyroWorld world;
    pyro_create_world(NULL, 0, &world);
    if (pyro_load_rules(world, "rules.toml", NULL, 0)) return puts(pyro_message()), 1;
    uint32_t ship_kind = 0, drone_kind = 0, twin = 0, ship = 0, held_ticks = 0;
    pyro_find(world, PYRO_ACTOR_KINDS, "ship", &ship_kind);
    pyro_find(world, PYRO_ACTOR_KINDS, "drone", &drone_kind);
    pyro_find(world, PYRO_PATTERNS, "twin", &twin);
    pyro_spawn(world, ship_kind, pyro_vec(400, 500), &ship);
    pyro_spawn(world, drone_kind, pyro_vec(400, 200), NULL);

    for (int frame = 0; frame < 100; frame++) {
        uint32_t ticks = 0;
        for (pyro_ticks_due(world, pyro_seconds(0.02), &ticks); ticks > 0; ticks--) {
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
