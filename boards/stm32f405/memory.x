MEMORY {
  FLASH : ORIGIN = 0x08000000, LENGTH = 768K
  /* Two slots for tables: sectors 10 and 11. */
  SLOTS : ORIGIN = 0x080C0000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 128K
}

__gramlet_slots_start = ORIGIN(SLOTS);
__gramlet_slots_end = ORIGIN(SLOTS) + LENGTH(SLOTS);
