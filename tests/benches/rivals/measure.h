/* What the rivals in C share. */
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

static inline double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e9 + t.tv_nsec;
}

static inline int ascending(const void *a, const void *b) { return *(const double *)a < *(const double *)b ? -1 : 1; }

static inline double median(double *samples, int count) {
    qsort(samples, count, sizeof *samples, ascending);
    return samples[count / 2];
}

/* Our side has the same xorshift, so that both draw the same picture. */
static inline uint32_t next_random(void) {
    static uint32_t state = 1;
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    return state;
}

static inline float uniform(void) { return (next_random() >> 8) * 0x1p-24f; }
