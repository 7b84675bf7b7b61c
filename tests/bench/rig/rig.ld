/* The memory map of QEMU's mps2-an385, for C and Rust images alike. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 4M
}
ENTRY(reset)

/* The emulator loads the input here, so one image runs any input and its size counts none. */
rig_input = 0x21000000;

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  /* The uncounted sections hold what times single calls. The sizes of an image leave them out. */
  .uncounted_code : { *(.uncounted_code) } > FLASH
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  data_source = LOADADDR(.data);
  .bss : { bss_start = .; *(.bss*) *(COMMON) . = ALIGN(8); bss_end = .; end = .; } > RAM
  .uncounted_data : { *(.uncounted_data) } > RAM AT > RAM
  stack_start = ORIGIN(RAM) + LENGTH(RAM);
}
