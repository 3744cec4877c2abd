/* The "fountain" workload as a C programmer who knows about vectors would write it: a float column for each field,
   loops that the compiler vectorises, and swap-remove. */
#include "fountain.h"

enum { GROUP = 16 };
/* Columns a little apart, so that they do not share cache sets. */
static float x[CAPACITY + 16], y[CAPACITY + 48], vx[CAPACITY + 80], vy[CAPACITY + 112], age[CAPACITY + 144],
    ageing[CAPACITY + 176];

static void step(int births) {
    int count = live;
    for (int i = 0; i < count; i++) {
        vx[i] *= KEPT, vy[i] = (vy[i] + 60 * DT) * KEPT;
        x[i] += vx[i] * DT, y[i] += vy[i] * DT, age[i] += ageing[i];
    }
    /* From the back, so that the particle which fills a gap is always a living one. */
    for (int first = (count - 1) / GROUP * GROUP; first >= 0; first -= GROUP) {
        unsigned dead = 0;
        for (int i = 0; i < GROUP; i++) dead |= (unsigned)(age[first + i] >= 1) << i;
        for (; dead; dead &= ~(1u << (31 - __builtin_clz(dead)))) {
            int i = first + 31 - __builtin_clz(dead), last = --count;
            x[i] = x[last], y[i] = y[last], vx[i] = vx[last], vy[i] = vy[last];
            age[i] = age[last], ageing[i] = ageing[last], age[last] = 0;
        }
    }
    for (; births--; count++) {
        float angle = uniform() * 6.2831853f, speed = 75 + 50 * uniform();
        x[count] = 640, y[count] = 360, vx[count] = cosf(angle) * speed, vy[count] = sinf(angle) * speed;
        age[count] = 0, ageing[count] = DT / (1.5f + uniform());
    }
    live = count;
}

static void list_sprites(void) {
    for (int i = 0, count = live; i < count; i++) sprites[i] = sprite(x[i], y[i], age[i]);
}
