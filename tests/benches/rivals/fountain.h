/* What the "fountain" rivals share. Each defines the two functions that are declared here.
   Usage: PROGRAM LIVE step|sprites. Prints ns per particle per tick, and the evidence of src/fountain.rs. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "measure.h"

enum { CAPACITY = 1200000, WARM_TICKS = 300, SAMPLES = 21, TICKS = 12 };
static const float DT = 1 / 60.f, KEPT = 1 - 0.5f / 60;

typedef struct { float x, y, size; uint32_t color; } Sprite;
Sprite sprites[CAPACITY];
uint32_t colors[256];
static int live;

static void step(int births);
static void list_sprites(void);

static inline Sprite sprite(float x, float y, float age) { return (Sprite){x, y, 8 - 6 * age, colors[(int)(age * 255)]}; }

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int births = atoi(argv[1]) / 120, with_sprites = strcmp(argv[2], "sprites") == 0, ticks = 0;
    for (int t = 0; t < 256; t++) colors[t] = next_random();
    for (; ticks < WARM_TICKS; ticks++) step(births);
    double samples[SAMPLES], sizes = 0, heights = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        double start = now(), steps = 0;
        for (int left = TICKS; left > 0; left--, ticks++, steps += live) {
            step(births);
            if (with_sprites) list_sprites();
        }
        samples[sample] = (now() - start) / steps;
    }
    if (!with_sprites) list_sprites();
    for (int i = 0; i < live; i++) sizes += sprites[i].size, heights += fabsf(sprites[i].y - 360);
    printf("%.3f %d %d %f %f\n", median(samples, SAMPLES), live, ticks, sizes, heights);
}
