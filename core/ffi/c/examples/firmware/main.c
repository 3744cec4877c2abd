// Ten seconds of an effect on 16 x 16 WS2812Bs, with no heap and no floats.
#include <pyrotick.h>

#include "board.h"
#include "effect.h"

static uint8_t memory[8 * 1024], levels[16 * 16 * 3];

static int fail(void) {
    board_print(pyro_message());
    return 1;
}

int main(void) {
    PyroWorld world;
    PyroEffectInfo info;
    PyroSetup setup = {.memory = memory, .memory_length = sizeof memory};
    PyroSource source = {.bytes = EFFECT_PTK, .length = sizeof EFFECT_PTK};
    PyroLeds leds = {.width = 16, .height = 16, .milliamps = 900, .is_serpentine = true, .is_green_first = true};
    if (pyro_create_world(&setup, sizeof setup, &world) ||
        pyro_add_effect(world, "effect.ptk", &source, sizeof source, NULL) ||
        pyro_set_leds(world, &leds, sizeof leds) || pyro_effect_info(world, 0, &info, sizeof info)) {
        return fail();
    }
    pyro_fire(world, 0, info.origin, NULL);

    for (int frame = 0; frame < 600; frame++) {
        pyro_step(world);
        if (pyro_draw_leds(world, pyro_microseconds(16667), levels, sizeof levels)) return fail();
        board_send(levels, sizeof levels);
    }

    uint64_t checksum = 0;
    pyro_effect_checksum(world, 0, &checksum);
    board_print_hex(checksum);
    return 0;
}
