/* A micro:bit. Define RAM_BYTES and FLASH_BYTES for a larger board. */
MEMORY {
  FLASH : ORIGIN = 0, LENGTH = DEFINED(FLASH_BYTES) ? FLASH_BYTES : 256K
  RAM : ORIGIN = 0x20000000, LENGTH = DEFINED(RAM_BYTES) ? RAM_BYTES : 16K
}

ENTRY(board_start)

SECTIONS {
  .text : { LONG(ORIGIN(RAM) + LENGTH(RAM)) KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } > FLASH
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  .bss : { *(.bss*) . = ALIGN(4); bss_end = .; } > RAM
  data_in_flash = LOADADDR(.data);
  /DISCARD/ : { *(.ARM.exidx*) }
}
