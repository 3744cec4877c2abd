/* Mesa's llvmpipe on one thread, drawing the quads and the atlas that `frames.rs` has recorded in a file of this
   program's folder. A frame is a clear and one draw call, with mipmaps. It prints the mean nanoseconds of a frame, and how
   far its channels are from the background's on average. */
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "measure.h"

typedef struct { uint32_t width, height, zoom, background, columns, rows, frames; } Header;
typedef struct { float position[2], uv[2], color[4]; } Vertex;

static void require(int is_met, const char *what) {
    if (is_met) return;
    fprintf(stderr, "error: quads needs %s\n", what);
    exit(1);
}

static void *read_new(FILE *file, size_t size) {
    void *bytes = malloc(size + 1);
    require(bytes && fread(bytes, 1, size, file) == size, "a whole recording");
    return bytes;
}

int main(int count, char **arguments) {
    require(count == 2 && chdir(dirname(arguments[0])) == 0, "the name of a recording");
    FILE *file = fopen(arguments[1], "rb");
    require(file != NULL, "a recording");
    Header header = *(Header *)read_new(file, sizeof header);
    int width = header.width * header.zoom, height = header.height * header.zoom;
    uint8_t (*pixels)[4] = calloc(width * height, 4), under[4];
    memcpy(under, &header.background, 4);

    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_BGRA, 0, 0, 0, NULL);
    require(context && OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, width, height), "a context");
    require(strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL, "llvmpipe");
    glOrtho(0, header.width, 0, header.height, -1, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, header.columns, header.rows, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 read_new(file, 4 * header.columns * header.rows));
    glGenerateMipmap(GL_TEXTURE_2D);
    /* One level for each sprite, as we take. Blending two is slower. */
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(under[2] / 255.f, under[1] / 255.f, under[0] / 255.f, 1);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);

    double nanos = 0, contrast = 0;
    for (uint32_t frame = 0; frame < header.frames; frame++) {
        uint32_t len = *(uint32_t *)read_new(file, sizeof len);
        Vertex *vertices = read_new(file, len * sizeof *vertices);
        glVertexPointer(2, GL_FLOAT, sizeof *vertices, vertices->position);
        glTexCoordPointer(2, GL_FLOAT, sizeof *vertices, vertices->uv);
        glColorPointer(4, GL_FLOAT, sizeof *vertices, vertices->color);
        /* The first turn compiles the shaders. */
        double best = 1e30;
        for (int turn = 0; turn < 2; turn++) {
            double start = now();
            glClear(GL_COLOR_BUFFER_BIT);
            glDrawArrays(GL_QUADS, 0, len);
            glFinish();
            best = fmin(best, now() - start);
        }
        nanos += best;
        for (int at = 0; at < width * height; at++)
            for (int channel = 0; channel < 3; channel++) contrast += abs(pixels[at][channel] - under[channel]);
    }
    printf("%f %f\n", nanos / header.frames, contrast / (3.0 * width * height * header.frames));
}
