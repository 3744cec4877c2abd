/* A micro:bit. Define RAM_BYTES, FLASH_BYTES and STACK_BYTES for a larger board. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = DEFINED(FLASH_BYTES) ? FLASH_BYTES : 256K
  RAM : ORIGIN = 0x20000000, LENGTH = DEFINED(RAM_BYTES) ? RAM_BYTES : 16K
}

ENTRY(board_start)

SECTIONS {
  .text : { LONG(stack_top) KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } > FLASH
  /* The stack comes first, so that one which overflows is a fault, and spoils nothing. */
  .stack (NOLOAD) : { . += DEFINED(STACK_BYTES) ? STACK_BYTES : 7104; stack_top = .; } > RAM
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  .bss : { *(.bss*) . = ALIGN(4); bss_end = .; } > RAM
  data_in_flash = LOADADDR(.data);
  /DISCARD/ : { *(.ARM.exidx*) }
}
