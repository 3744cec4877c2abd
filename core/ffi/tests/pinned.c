// Prints rows of tests/sameness/pinned.tsv from compiled files, and then the checksum of a sandbox of some rules.
#include "check.h"

#include "campfire.h"
#include "fireworks.h"
#include "led-fire.h"
#include "petals-240.h"
#include "radial.h"
#include "rules.h"

static uint8_t memory[320 * 1024];
static uint32_t strip[800 * 10];

static uint64_t add(uint64_t hash, uint64_t value) { return ((hash << 23 | hash >> 41) ^ value) * 0x2545f4914f6cdd1dU; }

static PyroWorld create(void) {
    PyroWorld world;
    PyroSetup setup = {.memory = memory, .memory_length = sizeof memory};
    OK(pyro_create_world(&setup, sizeof setup, &world));
    return world;
}

static uint64_t hash_frame(PyroWorld world, const PyroEffectInfo *info) {
    uint64_t hash = 1;
    uint32_t height = (uint32_t)info->frame.max.y.bits >> 16;
    PyroCanvas canvas = {
        .width = (uint32_t)info->frame.max.x.bits >> 16, .background = info->background, .clears = true};
    for (; canvas.top < height; canvas.top += 10) {
        canvas.height = height - canvas.top < 10 ? height - canvas.top : 10;
        OK(pyro_draw_xrgb(world, &canvas, sizeof canvas, strip, sizeof strip / sizeof *strip));
        for (uint32_t at = 0; at < canvas.width * canvas.height; at++) hash = add(hash, strip[at]);
    }
    return hash;
}

static void print_row(const char *name, const void *bytes, size_t length) {
    PyroWorld world = create();
    PyroSource source = {.bytes = bytes, .length = length};
    OK(pyro_add_effect(world, name, &source, sizeof source, NULL));
    uint64_t state = 1;
    board_print(name);
    for (int tick = 1; tick <= 600; tick++) {
        PyroEffectInfo info = {0};
        uint64_t checksum = 0;
        OK(pyro_effect_info(world, 0, &info, sizeof info));
        if (info.is_finished) OK(pyro_fire(world, 0, info.origin, NULL));
        OK(pyro_step(world));
        OK(pyro_effect_checksum(world, 0, &checksum));
        state = add(state, checksum);
        if (tick == 1 || tick == 60 || tick == 300 || tick == 600) {
            board_print("\t");
            board_print_hex(hash_frame(world, &info));
        }
    }
    board_print("\t");
    board_print_hex(state);
    board_print("\n");
    OK(pyro_destroy_world(world));
}

// As `pyrotick trace rules.toml --target 400,500` plays them: the foes in a row, and a ship that cannot die.
static void print_sandbox(void) {
    PyroWorld world = create();
    PyroSource source = {.bytes = RULES_PTK, .length = sizeof RULES_PTK};
    OK(pyro_load_rules(world, "rules", &source, sizeof source));
    for (int32_t kind = 1; kind <= 3; kind++) {
        PyroVec2 place = {pyro_whole(200 * kind), {600 * 19661}};
        OK(pyro_spawn(world, (uint32_t)kind, place, NULL));
    }
    uint32_t kind = 9, ship = 0;
    OK(pyro_find(world, PYRO_ACTOR_KINDS, "ship", &kind));
    OK(pyro_spawn(world, kind, pyro_whole_vec(400, 500), &ship));
    for (int tick = 0; tick < 600; tick++) {
        OK(pyro_actor_set_health(world, ship, UINT32_MAX));
        OK(pyro_step(world));
    }
    uint64_t checksum = 0;
    OK(pyro_checksum(world, &checksum));
    board_print_hex(checksum);
    board_print("\n");
    OK(pyro_destroy_world(world));
}

int main(void) {
    print_row("campfire", CAMPFIRE_PTK, sizeof CAMPFIRE_PTK);
    print_row("fireworks", FIREWORKS_PTK, sizeof FIREWORKS_PTK);
    print_row("led-fire", LED_FIRE_PTK, sizeof LED_FIRE_PTK);
    print_row("petals-240", PETALS_240_PTK, sizeof PETALS_240_PTK);
    print_row("radial", RADIAL_PTK, sizeof RADIAL_PTK);
    print_sandbox();
    return failures;
}
