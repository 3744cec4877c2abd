# `make run` builds this for a Cortex-M0, and runs it on QEMU's micro:bit.
# PYROTICK is a folder that was packed for thumbv6m-none-eabi. EFFECT is a built-in effect or a file.
PYROTICK ?= ../../../..
EFFECT ?= led-fire
CFLAGS = -mcpu=cortex-m0 -mthumb -Os -std=c11 -Wall -Wextra -ffreestanding -I$(PYROTICK)/include

firmware.elf: main.c board.c board.ld effect.h
	arm-none-eabi-gcc $(CFLAGS) main.c board.c -nostdlib -Tboard.ld -Wl,--gc-sections,-z,noexecstack \
		$(PYROTICK)/lib/libpyrotick.a -o $@

# The array is named after its source, so that is first given a name of its own.
effect.h:
	$(PYROTICK)/bin/pyrotick convert $(EFFECT) -o effect.ptk
	$(PYROTICK)/bin/pyrotick convert effect.ptk -o $@

run: firmware.elf
	qemu-system-arm -M microbit -display none -semihosting-config enable=on,target=native -kernel $<

.PHONY: run effect.h
