/* The "fountain" workload as a careful C programmer would write it: f32 structs, swap-remove, colour and size tables.
   Usage: plain LIVE step|sprites. Prints ns per particle per tick, and the live particles. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

enum { CAPACITY = 1200000, SAMPLES = 61 };
typedef struct { float x, y, vx, vy, age, ageing; } Particle;
typedef struct { float x, y, size; uint32_t color; } Sprite;
Particle particles[CAPACITY];
Sprite sprites[CAPACITY];
float sizes[256];
uint32_t colors[256];
static int live;

static void step(int births, float dt) {
    for (int i = 0; i < live;) {
        Particle *p = &particles[i];
        if ((p->age += p->ageing) >= 1) { *p = particles[--live]; continue; }
        p->vx *= 1 - 0.5f * dt, p->vy = (p->vy + 60 * dt) * (1 - 0.5f * dt);
        p->x += p->vx * dt, p->y += p->vy * dt;
        i++;
    }
    while (births--) {
        float angle = uniform() * 6.2831853f, speed = 75 + 50 * uniform();
        particles[live++] = (Particle){640, 360, cosf(angle) * speed, sinf(angle) * speed, 0, dt / (1.5f + uniform())};
    }
}

static void list_sprites(void) {
    for (int i = 0; i < live; i++) {
        int t = particles[i].age * 255;
        sprites[i] = (Sprite){particles[i].x, particles[i].y, sizes[t], colors[t]};
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int target = atoi(argv[1]), with_sprites = strcmp(argv[2], "sprites") == 0;
    for (int t = 0; t < 256; t++) sizes[t] = 8 - 6 * t / 255.f, colors[t] = rand();
    double samples[SAMPLES];
    for (int tick = -300; tick < SAMPLES; tick++) {
        double start = now();
        step(target / 120, 1 / 60.f);
        if (with_sprites) list_sprites();
        if (tick >= 0) samples[tick] = (now() - start) / live;
    }
    printf("%.3f %d\n", median(samples, SAMPLES), live);
}
