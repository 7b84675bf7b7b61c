/* The memory map of QEMU's virt, which has only RAM and starts at its first byte. */
MEMORY {
  FLASH : ORIGIN = 0x80000000, LENGTH = 4M
  RAM   : ORIGIN = 0x80400000, LENGTH = 4M
}

rig_input = 0x81000000;

INCLUDE sections.ld

SECTIONS { /DISCARD/ : { *(.eh_frame) } }
