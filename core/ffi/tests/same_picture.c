// `same_picture EFFECT TICKS PICTURE MOST` fails unless the raw RGBA at the end of that file is the rasterizer's frame,
// to within that share of what the effect adds to its background.
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static uint8_t expected[800 * 600 * 4], found[sizeof expected];

int main(int count, char **arguments) {
    FILE *file = count == 5 ? fopen(arguments[3], "rb") : NULL;
    if (!file) return 2;
    CHECK(fseek(file, -(long)sizeof found, SEEK_END) == 0 && fread(found, sizeof found, 1, file) == 1);
    fclose(file);

    PyroWorld world;
    PyroEffectInfo info = {0};
    OK(pyro_create_world(NULL, 0, &world));
    OK(pyro_add_effect(world, arguments[1], NULL, 0, NULL));
    OK(pyro_effect_info(world, 0, &info, sizeof info));
    OK(pyro_fire(world, 0, info.origin, NULL));
    for (long ticks = strtol(arguments[2], NULL, 10); ticks > 0; ticks--) OK(pyro_step(world));
    PyroCanvas canvas = {.width = 800, .height = 600, .background = info.background, .clears = true};
    OK(pyro_draw_rgba(world, &canvas, sizeof canvas, expected, sizeof expected));

    double error = 0, light = 0;
    for (size_t at = 0; at < sizeof expected; at++) {
        if (at % 4 == 3) continue;
        // A picture on nothing is as it would be on black.
        int level = found[at] * found[at | 3] / 255;
        error += abs(level - expected[at]);
        light += abs((int)(info.background >> (24 - 8 * (at % 4)) & 255) - expected[at]);
    }
    printf("%s differs from the rasterizer's frame by %.1f%% of its light\n", arguments[3], 100 * error / light);
    CHECK(error / light <= strtod(arguments[4], NULL));
    return failures;
}
