// The firmware's board, on a desktop.
#include <inttypes.h>
#include <stdio.h>

#include "board.h"

void board_print(const char *text) { fputs(text, stdout); }

void board_print_hex(uint64_t number) { printf("%016" PRIx64, number); }

void board_send(const uint8_t *levels, size_t length) {
    static FILE *file;
    if (!file) file = fopen("leds.grb", "wb");
    if (file) fwrite(levels, 1, length, file);
}
