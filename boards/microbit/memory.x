MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 224K
  /* Two slots for tables, of 16 pages each. */
  SLOTS : ORIGIN = 0x00038000, LENGTH = 32K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

__gramlet_slots_start = ORIGIN(SLOTS);
__gramlet_slots_end = ORIGIN(SLOTS) + LENGTH(SLOTS);
