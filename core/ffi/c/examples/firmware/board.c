// The start of a Cortex-M, and a console through semihosting. Your SDK has all of this.
#include "board.h"

enum { OPEN = 0x01, WRITE_TEXT = 0x04, WRITE = 0x05, EXIT = 0x18, HAS_SUCCEEDED = 0x20026, HAS_FAILED = 0x20023 };

extern uint32_t data_in_flash[], data_start[], data_end[], bss_end[];
int main(void);

static uintptr_t ask_debugger(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation, r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

void board_print(const char *text) { ask_debugger(WRITE_TEXT, (uintptr_t)text); }

void board_print_hex(uint64_t number) {
    char digits[17] = {0};
    for (int at = 15; at >= 0; at--, number >>= 4) digits[at] = "0123456789abcdef"[number & 15];
    board_print(digits);
}

// QEMU has no LEDs, so the frames go into a file.
void board_send(const uint8_t *levels, size_t length) {
    static uintptr_t file;
    if (!file) file = ask_debugger(OPEN, (uintptr_t)(uintptr_t[]){(uintptr_t) "leds.grb", 5, 8});
    ask_debugger(WRITE, (uintptr_t)(uintptr_t[]){file, (uintptr_t)levels, length});
}

void board_start(void) {
    const uint32_t *from = data_in_flash;
    for (uint32_t *to = data_start; to < bss_end; to++) *to = to < data_end ? *from++ : 0;
    ask_debugger(EXIT, main() == 0 ? HAS_SUCCEEDED : HAS_FAILED);
}

static void on_fault(void) { ask_debugger(EXIT, HAS_FAILED); }

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {board_start, on_fault, on_fault};
