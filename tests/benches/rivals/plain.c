/* The "fountain" workload as most C programmers would write it: float structs, and swap-remove. */
#include "fountain.h"

typedef struct { float x, y, vx, vy, age, ageing; } Particle;
static Particle particles[CAPACITY];

static void step(int births) {
    int count = live;
    for (int i = 0; i < count;) {
        Particle *p = &particles[i];
        if ((p->age += p->ageing) >= 1) { *p = particles[--count]; continue; }
        p->vx *= KEPT, p->vy = (p->vy + 60 * DT) * KEPT;
        p->x += p->vx * DT, p->y += p->vy * DT;
        i++;
    }
    while (births--) {
        float angle = uniform() * 6.2831853f, speed = 75 + 50 * uniform();
        particles[count++] = (Particle){640, 360, cosf(angle) * speed, sinf(angle) * speed, 0, DT / (1.5f + uniform())};
    }
    live = count;
}

static void list_sprites(void) {
    for (int i = 0, count = live; i < count; i++) sprites[i] = sprite(particles[i].x, particles[i].y, particles[i].age);
}
