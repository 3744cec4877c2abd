/* The "sprites" workloads on pixman. Usage: blit add|alpha|textured WIDTH.
   Prints ns per sprite, and the mean of the frame's red, green and blue. */
#include <math.h>
#include <pixman.h>
#include <stdio.h>
#include <string.h>

#include "measure.h"

enum { W = 1280, H = 720, N = 100000, RUNS = 7 };
static struct { int x, y; pixman_color_t tint; double angle, scale; } sprites[N];
static uint32_t frame[W * H], mask_words[32 * 32 / 4];

/* Pyrotick's glow. */
static uint8_t soft_disc(int x, int y, int size) {
    double r = size / 2.0, d = hypot(x + 0.5 - r, y + 0.5 - r) / r;
    return d < 1 ? lround(255 * pow(1 - d * d, 3)) : 0;
}

static void draw_discs(pixman_image_t *target, pixman_op_t op, int size) {
    for (int i = 0; i < size * size; i++) ((uint8_t *)mask_words)[i] = soft_disc(i % size, i / size, size);
    pixman_image_t *mask = pixman_image_create_bits(PIXMAN_a8, size, size, mask_words, size);
    for (int i = 0; i < N; i++) {
        pixman_image_t *source = pixman_image_create_solid_fill(&sprites[i].tint);
        pixman_image_composite32(op, source, mask, target, 0, 0, 0, 0, sprites[i].x, sprites[i].y, size, size);
        pixman_image_unref(source);
    }
    pixman_image_unref(mask);
}

/* A soft, striped RGBA picture, premultiplied. */
static void draw_textures(pixman_image_t *target) {
    static uint32_t texels[32 * 32];
    for (int i = 0; i < 32 * 32; i++) {
        uint32_t a = soft_disc(i % 32, i / 32, 32) / 4;
        texels[i] = a << 24 | a << 16 | a * (i % 32) / 31 << 8 | a * (i / 32 % 4) / 3;
    }
    pixman_image_t *texture = pixman_image_create_bits(PIXMAN_a8r8g8b8, 32, 32, texels, 32 * 4);
    pixman_image_set_filter(texture, PIXMAN_FILTER_BILINEAR, NULL, 0);
    for (int i = 0; i < N; i++) {
        double c = cos(sprites[i].angle), s = sin(sprites[i].angle), scale = sprites[i].scale;
        int reach = ceil(16 * scale * (fabs(c) + fabs(s)));
        c /= scale, s /= scale;
        struct pixman_f_transform exact = {{{c, s, 16 - reach * (c + s)}, {-s, c, 16 - reach * (c - s)}, {0, 0, 1}}};
        pixman_transform_t transform;
        pixman_transform_from_pixman_f_transform(&transform, &exact);
        pixman_image_set_transform(texture, &transform);
        pixman_image_t *tint = pixman_image_create_solid_fill(&sprites[i].tint);
        pixman_image_set_component_alpha(tint, 1);
        int left = sprites[i].x + 16 - reach, top = sprites[i].y + 16 - reach;
        pixman_image_composite32(PIXMAN_OP_ADD, texture, tint, target, 0, 0, 0, 0, left, top, 2 * reach, 2 * reach);
        pixman_image_unref(tint);
    }
    pixman_image_unref(texture);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    for (int i = 0; i < N; i++) {
        sprites[i].x = next_random() % (W - 32);
        sprites[i].y = next_random() % (H - 32);
        uint32_t rgb = next_random();
        sprites[i].tint = (pixman_color_t){(rgb >> 16 & 255) * 257, (rgb >> 8 & 255) * 257, (rgb & 255) * 257, 0xffff};
    }
    int is_textured = strcmp(argv[1], "textured") == 0, runs = is_textured ? 1 : RUNS;
    for (int i = 0; is_textured && i < N; i++) {
        sprites[i].angle = uniform() * 2 * M_PI;
        sprites[i].scale = 0.75 + uniform() / 2;
    }
    pixman_image_t *target = pixman_image_create_bits(PIXMAN_a8r8g8b8, W, H, frame, W * 4);
    double samples[RUNS], sum = 0;
    for (int run = 0; run < runs; run++) {
        double start = now();
        memset(frame, 0, sizeof frame);
        if (is_textured) draw_textures(target);
        else draw_discs(target, strcmp(argv[1], "add") == 0 ? PIXMAN_OP_ADD : PIXMAN_OP_OVER, atoi(argv[2]));
        samples[run] = (now() - start) / N;
    }
    for (int i = 0; i < W * H; i++) sum += (frame[i] >> 16 & 255) + (frame[i] >> 8 & 255) + (frame[i] & 255);
    printf("%.3f %.3f\n", median(samples, runs), sum / (3 * W * H));
}
