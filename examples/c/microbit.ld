MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(start)

SECTIONS {
  .text : {
    LONG(ORIGIN(RAM) + LENGTH(RAM))
    KEEP(*(.vectors))
    *(.text* .rodata*)
  } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .data : { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
  data_source = LOADADDR(.data);
  .bss : { bss_start = .; *(.bss* COMMON) bss_end = .; } > RAM
}
