/* The "sprites" workloads on pixman. Usage: blit add|alpha|subpixel|textured WIDTH.
   Prints ns per sprite, and the evidence of src/sprites.rs. No image is made or freed while it is timed. */
#include <math.h>
#include <pixman.h>
#include <stdio.h>
#include <string.h>

#include "measure.h"

enum { W = 1280, H = 720, N = 100000, RUNS = 7, PARTS = 50, STEPS = 8, MAX_RADIUS = 32 };
static struct { int x, y; uint32_t tint; float dx, dy, angle, scale; } sprites[N];
static uint32_t frame[W * H], tint_pixel;
static pixman_image_t *target, *tint, *texture;
static pixman_op_t op;
static int width;

/* Pyrotick's glow, at (x, y) from its centre. */
static uint8_t soft_disc(double x, double y, double radius) {
    double d = hypot(x, y) / radius;
    return d < 1 ? lround(255 * pow(1 - d * d, 3)) : 0;
}

/* A disc whose radius, and whose inset from the mask's corner, are in eighths of a pixel. Each is made once. */
static pixman_image_t *mask(int radius, int left, int top) {
    static pixman_image_t *masks[MAX_RADIUS * STEPS][STEPS][STEPS];
    pixman_image_t **image = &masks[radius][top][left];
    if (*image) return *image;
    int across = (left + 2 * radius + STEPS - 1) / STEPS, down = (top + 2 * radius + STEPS - 1) / STEPS;
    *image = pixman_image_create_bits(PIXMAN_a8, across, down, NULL, 0);
    uint8_t *bytes = (uint8_t *)pixman_image_get_data(*image);
    for (int y = 0; y < down; y++)
        for (int x = 0; x < across; x++)
            bytes[y * pixman_image_get_stride(*image) + x] =
                soft_disc((x + 0.5) * STEPS - left - radius, (y + 0.5) * STEPS - top - radius, radius);
    return *image;
}

static void draw_discs(int first, int end) {
    pixman_image_t *disc = mask(width * STEPS / 2, 0, 0);
    for (int i = first; i < end; i++) {
        tint_pixel = sprites[i].tint;
        pixman_image_composite32(op, tint, disc, target, 0, 0, 0, 0, sprites[i].x, sprites[i].y, width, width);
    }
}

/* As Pyrotick does, it keeps a mask for each size and place: to an eighth of a pixel, or a quarter from 16 px on. */
static void draw_subpixel_discs(int first, int end) {
    for (int i = first; i < end; i++) {
        float size = width * sprites[i].scale;
        int step = size < 16 ? 1 : 2, radius = (int)(size * STEPS / 2 / step + 0.5f) * step;
        int left = (int)((sprites[i].x + width / 2 + sprites[i].dx) * STEPS / step + 0.5f) * step - radius;
        int top = (int)((sprites[i].y + width / 2 + sprites[i].dy) * STEPS / step + 0.5f) * step - radius;
        pixman_image_t *disc = mask(radius, left & 7, top & 7);
        tint_pixel = sprites[i].tint;
        pixman_image_composite32(op, tint, disc, target, 0, 0, 0, 0, left >> 3, top >> 3,
                                 ((left & 7) + 2 * radius + 7) >> 3, ((top & 7) + 2 * radius + 7) >> 3);
    }
}

/* A soft, striped RGBA picture, premultiplied. */
static void make_texture(void) {
    static uint32_t texels[32 * 32];
    for (int i = 0; i < 32 * 32; i++) {
        uint32_t a = soft_disc(i % 32 - 15.5, i / 32 - 15.5, 16) / 4;
        texels[i] = a << 24 | a << 16 | a * (i % 32) / 31 << 8 | a * (i / 32 % 4) / 3;
    }
    texture = pixman_image_create_bits(PIXMAN_a8r8g8b8, 32, 32, texels, 32 * 4);
    pixman_image_set_filter(texture, PIXMAN_FILTER_BILINEAR, NULL, 0);
    pixman_image_set_component_alpha(tint, 1);
}

static void draw_textures(int first, int end) {
    for (int i = first; i < end; i++) {
        double c = cosf(sprites[i].angle), s = sinf(sprites[i].angle), scale = sprites[i].scale;
        int reach = ceil(16 * scale * (fabs(c) + fabs(s)));
        c /= scale, s /= scale;
        struct pixman_f_transform exact = {{{c, s, 16 - reach * (c + s)}, {-s, c, 16 - reach * (c - s)}, {0, 0, 1}}};
        pixman_transform_t transform;
        pixman_transform_from_pixman_f_transform(&transform, &exact);
        pixman_image_set_transform(texture, &transform);
        tint_pixel = sprites[i].tint;
        int left = sprites[i].x + 16 - reach, top = sprites[i].y + 16 - reach;
        pixman_image_composite32(op, texture, tint, target, 0, 0, 0, 0, left, top, 2 * reach, 2 * reach);
    }
}

static double brightness(void) {
    double sum = 0;
    for (int i = 0; i < W * H; i++) sum += (frame[i] >> 16 & 255) + (frame[i] >> 8 & 255) + (frame[i] & 255);
    return sum / (3 * W * H);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int is_textured = strcmp(argv[1], "textured") == 0, is_subpixel = strcmp(argv[1], "subpixel") == 0;
    void (*draw)(int, int) = is_textured ? draw_textures : is_subpixel ? draw_subpixel_discs : draw_discs;
    op = strcmp(argv[1], "alpha") == 0 ? PIXMAN_OP_OVER : PIXMAN_OP_ADD;
    width = atoi(argv[2]);
    for (int i = 0; i < N; i++) {
        sprites[i].x = next_random() % (W - 32);
        sprites[i].y = next_random() % (H - 32);
        sprites[i].tint = next_random() | 0xff000000;
    }
    for (int i = 0; i < N; i++) {
        if (is_textured) sprites[i].angle = uniform() * 2 * M_PI, sprites[i].scale = 0.75 + uniform() / 2;
        if (is_subpixel) sprites[i].dx = uniform() - 0.5, sprites[i].dy = uniform() - 0.5, sprites[i].scale = 0.5 + 0.927 * uniform();
    }
    target = pixman_image_create_bits(PIXMAN_a8r8g8b8, W, H, frame, W * 4);
    /* One repeated pixel takes the fast paths of a solid fill, and its colour can be changed. */
    tint = pixman_image_create_bits(PIXMAN_a8r8g8b8, 1, 1, &tint_pixel, 4);
    pixman_image_set_repeat(tint, PIXMAN_REPEAT_NORMAL);
    if (is_textured) make_texture();

    double samples[RUNS], parts = 0;
    for (int part = 0; part < PARTS; part++) {
        memset(frame, 0, sizeof frame);
        draw(part * N / PARTS, (part + 1) * N / PARTS);
        parts += brightness();
    }
    int runs = is_textured ? 1 : RUNS;
    for (int run = 0; run < runs; run++) {
        double start = now();
        memset(frame, 0, sizeof frame);
        draw(0, N);
        samples[run] = (now() - start) / N;
    }
    printf("%.3f %.3f %.3f\n", median(samples, runs), brightness(), parts);
}
