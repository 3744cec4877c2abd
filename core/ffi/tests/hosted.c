// Files, threads and buffers of just the right length, for Valgrind to watch. It runs in a copy of the shooter's
// folder.
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static PyroWorld create(void) {
    PyroWorld world;
    OK(pyro_create_world(NULL, 0, &world));
    return world;
}

static void check_numbers(void) {
    CHECK(pyro_version() == PYRO_VERSION);
    CHECK(pyro_fixed(-1.5).bits == -98304 && pyro_fixed(0.3).bits == 19661 && pyro_fixed(-0.3).bits == -19661);
    CHECK(pyro_fixed(1e30).bits == INT32_MAX && pyro_fixed(-1e30).bits == INT32_MIN && pyro_fixed(NAN).bits == 0);
    CHECK(pyro_whole(-3).bits == -196608 && pyro_whole(40000).bits == INT32_MAX && pyro_double(pyro_whole(7)) == 7);
    CHECK(pyro_seconds(1.0 / 60).nanoseconds == 16666667 && pyro_microseconds(5000000).nanoseconds == 5000000000);
    CHECK(pyro_seconds(-1).nanoseconds == 0 && pyro_seconds(NAN).nanoseconds == 0);
    PyroCanvas canvas = {0};
    OK(pyro_fit((PyroRect){pyro_vec(0, 0), pyro_vec(800, 600)}, 200, 300, &canvas.offset, &canvas.zoom));
    CHECK(pyro_double(canvas.zoom) == 0.25 && pyro_double(canvas.offset.y) == -300);
}

// Each file lasts only until the next is asked for, which is all that the header asks.
static const void *read_file(void *last, const char *path, size_t *length) {
    free(*(void **)last);
    *(void **)last = NULL;
    FILE *file = strncmp(path, "archive/", 8) == 0 ? fopen(path + 8, "rb") : NULL;
    if (!file) return NULL;
    *(void **)last = malloc(1 << 16);
    *length = fread(*(void **)last, 1, 1 << 16, file);
    fclose(file);
    return *(void **)last;
}

static void check_files(void) {
    PyroWorld world = create();
    void *last = NULL;
    PyroSource source = {.read = read_file, .context = &last};
    // The script compares this with what the command says.
    FAILS(PYRO_BAD_FILE, "lifetme", pyro_add_effect(world, "bad.toml", NULL, 0, NULL));
    puts(pyro_message());
    FAILS(PYRO_BAD_FILE, "absent.toml: cannot be read", pyro_add_effect(world, "absent.toml", NULL, 0, NULL));
    FAILS(PYRO_BAD_FILE, "holds rules, and not an effect", pyro_add_effect(world, "rules.toml", NULL, 0, NULL));
    FAILS(PYRO_BAD_FILE, "`fireworks`?", pyro_add_built_in(world, "firewroks", NULL, 0, NULL));
    FAILS(PYRO_INVALID, "pass its `sizeof`", pyro_add_built_in(world, "fire", &source, sizeof(void *), NULL));
    FAILS(PYRO_INVALID, "`name` is NULL", pyro_add_built_in(world, NULL, NULL, 0, NULL));

    FAILS(PYRO_BAD_FILE, "no such file", pyro_load_rules(world, "rules.toml", &source, sizeof source));
    OK(pyro_load_rules(world, "archive/rules.toml", &source, sizeof source));
    FAILS(PYRO_INVALID, "first thing", pyro_load_rules(world, "rules.toml", NULL, 0));
    uint32_t number = 0;
    OK(pyro_add_effect(world, "st\xc3\xa4rs.toml", NULL, 0, &number));
    CHECK(number == 2);
    FAILS(PYRO_INVALID, "did you mean `queen`?", pyro_find(world, PYRO_ACTOR_KINDS, "quen", &number));
    const char *name = NULL;
    OK(pyro_name(world, PYRO_EFFECTS, 1, &name));
    CHECK(name && strcmp(name, "boom") == 0);
    FAILS(PYRO_INVALID, "ticks are due", pyro_advance(world, pyro_seconds(1)));
    free(last);
    OK(pyro_destroy_world(world));
    FAILS(PYRO_STALE, "destroyed", pyro_destroy_world(world));
}

static PyroWorld busy_battle(void) {
    PyroWorld world = create();
    OK(pyro_load_rules(world, "rules.toml", NULL, 0));
    for (uint32_t kind = 0; kind < 4; kind++) OK(pyro_spawn(world, kind, pyro_vec(100 + 200 * kind, 200), NULL));
    for (int tick = 0; tick < 90; tick++) OK(pyro_step(world));
    OK(pyro_fire(world, 1, pyro_vec(400, 300), NULL));
    OK(pyro_step(world));
    return world;
}

// Counts a list, and then asks for it in a buffer that is one item short, and in one that just holds it.
#define CHECK_LIST(Item, needed, call)                                                                                 \
    do {                                                                                                               \
        Item *items = NULL; /* NOLINT(bugprone-macro-parentheses): it is a type. */                                    \
        size_t capacity = 0;                                                                                           \
        CHECK((call) == PYRO_SHORT && (needed) > 1);                                                                   \
        for (size_t all = (needed), lack = 2; lack-- > 0 && all > 1; free(items)) {                                    \
            capacity = all - lack;                                                                                     \
            items = malloc(capacity * sizeof(Item));                                                                   \
            CHECK((call) == (lack ? PYRO_SHORT : PYRO_OK) && (needed) == all);                                         \
        }                                                                                                              \
    } while (0)

static void check_buffers(void) {
    PyroWorld world = busy_battle();
    PyroBatch batch = {0};
    PyroCanvas canvas = {.width = 33, .height = 7, .offset = pyro_vec(390, 295), .clears = true};
    PyroLeds leds = {.width = 5, .height = 3, .has_white = true};
    size_t count = 0, pixels = (size_t)canvas.width * canvas.height;
    uint32_t width = 0, height = 0;
    OK(pyro_set_leds(world, &leds, sizeof leds));
    OK(pyro_atlas_size(world, &width, &height));
    CHECK_LIST(PyroQuad, batch.count, pyro_list_quads(world, &batch, sizeof batch, items, capacity));
    CHECK_LIST(PyroVertex, 4 * batch.count, pyro_list_vertices(world, &batch, sizeof batch, items, capacity));
    CHECK_LIST(PyroActorInfo, count, pyro_list_actors(world, NULL, 0, items, sizeof *items, capacity, &count));
    CHECK_LIST(PyroBulletInfo, count, pyro_list_bullets(world, NULL, 0, items, sizeof *items, capacity, &count));
    CHECK_LIST(uint32_t, count, pyro_save(world, items, capacity, &count));
    CHECK_LIST(uint32_t, pixels, pyro_draw_xrgb(world, &canvas, sizeof canvas, items, capacity));
    CHECK_LIST(uint16_t, pixels, pyro_draw_rgb565(world, &canvas, sizeof canvas, items, capacity));
    CHECK_LIST(uint8_t, 4 * pixels, pyro_draw_rgba(world, &canvas, sizeof canvas, items, capacity));
    CHECK_LIST(uint8_t, (size_t)60, pyro_draw_leds(world, pyro_seconds(1), items, capacity));
    CHECK_LIST(uint8_t, (size_t)4 * width * height, pyro_paint_atlas(world, false, items, capacity));
    OK(pyro_destroy_world(world));
}

typedef struct {
    PyroWorld world;
    uint32_t top, *pixels;
    bool has_own_message;
} Band;

enum { BAND_PIXELS = 800 * 150 };

static void *draw_band(void *given) {
    Band *band = given;
    PyroCanvas canvas = {.width = 800, .height = 150, .top = band->top, .clears = true};
    PyroStatus status = pyro_draw_xrgb(band->world, &canvas, sizeof canvas, band->pixels, BAND_PIXELS);
    band->has_own_message = status == PYRO_OK && !*pyro_message();
    return NULL;
}

static void *step_until_destroyed(void *world) {
    while (pyro_step(*(PyroWorld *)world) == PYRO_OK) sched_yield();
    return says("destroyed") ? world : NULL;
}

static void check_threads(void) {
    static uint32_t whole[4 * BAND_PIXELS], in_bands[4 * BAND_PIXELS];
    PyroWorld world = busy_battle();
    PyroCanvas canvas = {.width = 800, .height = 600, .clears = true};
    OK(pyro_draw_xrgb(world, &canvas, sizeof canvas, whole, sizeof whole / sizeof *whole));
    pthread_t threads[4];
    Band bands[4];
    for (size_t at = 0; at < 4; at++) {
        bands[at] = (Band){world, (uint32_t)(150 * at), in_bands + at * BAND_PIXELS, false};
        pthread_create(&threads[at], NULL, draw_band, &bands[at]);
    }
    for (int at = 0; at < 4; at++) CHECK(pthread_join(threads[at], NULL) == 0 && bands[at].has_own_message);
    CHECK(whole[300 * 800 + 400] != 0 && memcmp(whole, in_bands, sizeof whole) == 0);

    void *outcome = NULL;
    pthread_create(&threads[0], NULL, step_until_destroyed, &world);
    for (PyroWorldInfo info = {0}; info.tick < 120 && !failures; sched_yield()) {
        OK(pyro_world_info(world, &info, sizeof info));
    }
    OK(pyro_destroy_world(world));
    CHECK(pthread_join(threads[0], &outcome) == 0 && outcome == &world);
}

int main(void) {
    check_numbers();
    check_files();
    check_buffers();
    check_threads();
    return failures;
}
