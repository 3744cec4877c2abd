// What stands in for your own board's code.
#include <stddef.h>
#include <stdint.h>

// Writes to the debugger's console.
void board_print(const char *text);

// Writes a number there, as 16 hexadecimal digits.
void board_print_hex(uint64_t number);

// Sends a frame down the data line of the LEDs.
void board_send(const uint8_t *levels, size_t length);
