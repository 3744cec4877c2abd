// What only the library for bare metal does: it keeps to the caller's memory, whatever that is like.
#include "check.h"

#include "fireworks.h"
#include "rules.h"
#include "spiral.h"

enum { GUARD = 0xa5 };

static uint8_t memory[320 * 1024];
static const PyroSource EFFECT = {.bytes = FIREWORKS_PTK, .length = sizeof FIREWORKS_PTK};
static const PyroSource RULES = {.bytes = RULES_PTK, .length = sizeof RULES_PTK};

static PyroStatus create(size_t start, size_t length, PyroWorld *world) {
    PyroSetup setup = {.memory = memory + start, .memory_length = length};
    return pyro_create_world(&setup, sizeof setup, world);
}

static uint32_t memory_used(PyroWorld world) {
    PyroWorldInfo info = {0};
    OK(pyro_world_info(world, &info, sizeof info));
    return info.memory_used;
}

// Any length, at an odd address, either does or is refused, and nothing beyond it is touched.
static void try_every_length(bool has_rules, size_t stride) {
    PyroStatus status = PYRO_NO_MEMORY;
    for (size_t length = 0; status == PYRO_NO_MEMORY && length + 65 < sizeof memory; length += stride) {
        PyroWorld world;
        for (size_t at = 0; at < length + 65; at++) memory[at] = GUARD;
        status = create(1, length, &world);
        if (status == PYRO_OK) {
            uint32_t before = memory_used(world);
            status = has_rules ? pyro_load_rules(world, "it.ptk", &RULES, sizeof RULES)
                               : pyro_add_effect(world, "it.ptk", &EFFECT, sizeof EFFECT, NULL);
            CHECK(status == PYRO_OK ? memory_used(world) + stride > length : memory_used(world) == before);
            OK(pyro_step(world));
            OK(pyro_destroy_world(world));
        }
        CHECK(status == PYRO_OK || (status == PYRO_NO_MEMORY && says("needs at least")));
        for (size_t at = length + 1; at < length + 65; at++) CHECK(memory[0] == GUARD && memory[at] == GUARD);
    }
    OK(status);
}

static void check_worlds_and_files(void) {
    PyroWorld first, second;
    FAILS(PYRO_INVALID, "no heap", pyro_create_world(NULL, 0, &first));
    OK(create(0, 20000, &first));
    FAILS(PYRO_INVALID, "another world's", create(19999, 20000, &second));
    OK(pyro_destroy_world(first));
    OK(create(0, 20000, &second));
    FAILS(PYRO_STALE, "destroyed", pyro_step(first));

    PyroSource source = EFFECT;
    source.length--;
    FAILS(PYRO_BAD_FILE, "it.ptk: is cut short", pyro_add_effect(second, "it.ptk", &source, sizeof source, NULL));
    FAILS(PYRO_BAD_FILE, "holds rules", pyro_add_effect(second, "it.ptk", &RULES, sizeof RULES, NULL));
    source = (PyroSource){.emitters = 2};
    FAILS(PYRO_INVALID, "cannot change", pyro_add_built_in(second, "fireworks", &source, sizeof source, NULL));
    source.emitters = 0;
    FAILS(PYRO_INVALID, "give its `bytes`", pyro_add_effect(second, "it.ptk", &source, sizeof source, NULL));
    OK(pyro_add_built_in(second, "fireworks", &source, sizeof source, NULL));
    OK(pyro_destroy_world(second));
}

// These are the calls whose Rust forms take floats, which the script finds none of in this firmware.
static void check_a_battle_among_walls(void) {
    PyroWorld world;
    uint32_t script = 9, drone = 0, reached = 0;
    PyroSource spiral = {.bytes = SPIRAL_PTK, .length = sizeof SPIRAL_PTK, .capacity = 8, .scale = {32768}};
    PyroTiles tiles = {.cells = (const uint8_t[]){0, 1}, .columns = 2, .rows = 1, .size = pyro_whole(100)};
    PyroCollider ball = {.shape = PYRO_CIRCLE, .radius = pyro_whole(9)};
    PyroBlast blast = {.teams = 2, .position = pyro_whole_vec(300, 300), .radius = pyro_whole(50), .damage = 1};
    PyroMuzzle muzzle = {.position = pyro_whole_vec(50, 50), .degrees = pyro_whole(10)};
    OK(create(0, sizeof memory, &world));
    OK(pyro_load_rules(world, "it.ptk", &RULES, sizeof RULES));
    OK(pyro_add_script(world, "it.ptk", &spiral, sizeof spiral, 3, &script));
    OK(pyro_set_tiles(world, &tiles, sizeof tiles));
    OK(pyro_set_colliders(world, &ball, sizeof ball, 1));
    uint32_t used = memory_used(world);
    OK(pyro_set_tiles(world, &tiles, sizeof tiles));
    CHECK(memory_used(world) == used);

    OK(pyro_spawn(world, 1, blast.position, &drone));
    OK(pyro_start_script(world, script, &muzzle, sizeof muzzle, NULL));
    int bullets_at_the_wall = 0;
    for (int tick = 0; tick < 120; tick++) {
        PyroBattleEvent events[16];
        size_t count = 0;
        OK(pyro_step(world));
        OK(pyro_battle_events(world, events, sizeof *events, 16, &count));
        for (size_t at = 0; at < count; at++) bullets_at_the_wall += events[at].kind == PYRO_BULLET_AT_WALL;
    }
    OK(pyro_blast(world, &blast, sizeof blast, &reached));
    CHECK(script == 1 && bullets_at_the_wall > 0 && reached == 1);
}

int main(void) {
    try_every_length(false, 7);
    try_every_length(true, 4999);
    check_worlds_and_files();
    check_a_battle_among_walls();
    return failures;
}
