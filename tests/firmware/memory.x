/* A BBC micro:bit. Put your own chip's memory here. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 256K
    RAM   : ORIGIN = 0x20000000, LENGTH = DEFINED(_ram_bytes) ? _ram_bytes : 16K
}
