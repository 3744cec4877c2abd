// Plays a second of fireworks, and writes their picture as a PAM file, which most image tools open.
#include <stdio.h>

#include <pyrotick.h>

static uint8_t pixels[800 * 600 * 4];

int main(void) {
    PyroWorld world;
    pyro_create_world(NULL, 0, &world);
    pyro_add_built_in(world, "fireworks", NULL, 0, NULL);
    pyro_fire(world, 0, pyro_vec(400, 300), NULL);
    for (int frame = 0; frame < 60; frame++) pyro_step(world);
    pyro_draw_rgba(world, &(PyroCanvas){.width = 800, .height = 600}, sizeof(PyroCanvas), pixels, sizeof pixels);
    pyro_destroy_world(world);

    FILE *file = fopen("first.pam", "wb");
    if (!file) return perror("first.pam"), 1;
    fputs("P7\nWIDTH 800\nHEIGHT 600\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", file);
    fwrite(pixels, 1, sizeof pixels, file);
    return fclose(file);
}
