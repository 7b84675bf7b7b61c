/* The memory map of QEMU's mps2-an385, for C and Rust images alike. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 4M
}

/* The emulator loads the input here, so one image runs any input and its size counts none. */
rig_input = 0x21000000;

INCLUDE sections.ld
