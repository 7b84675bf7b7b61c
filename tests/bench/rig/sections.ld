/* The layout of an image, on either board. */
ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.srodata*) . = ALIGN(4); } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  /* The uncounted sections hold what times single calls. The sizes of an image leave them out. */
  .uncounted_code : { *(.uncounted_code) } > FLASH
  .data : { data_start = .; *(.data*) *(.sdata*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  data_source = LOADADDR(.data);
  .bss : { bss_start = .; *(.bss*) *(.sbss*) *(COMMON) . = ALIGN(8); bss_end = .; end = .; } > RAM
  .uncounted_data : { *(.uncounted_data) } > RAM AT > RAM
  stack_start = ORIGIN(RAM) + LENGTH(RAM);
}
