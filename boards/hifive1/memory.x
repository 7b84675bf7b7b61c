MEMORY {
  /* The first 64K of the board's 4M hold its boot loader. */
  FLASH : ORIGIN = 0x20010000, LENGTH = 4M - 64K - 32K
  /* Two slots for tables, of 4 sectors each. */
  SLOTS : ORIGIN = 0x203F8000, LENGTH = 32K
  RAM   : ORIGIN = 0x80000000, LENGTH = 16K
}

__gramlet_slots_start = ORIGIN(SLOTS);
__gramlet_slots_end = ORIGIN(SLOTS) + LENGTH(SLOTS);

REGION_ALIAS("REGION_TEXT", FLASH);
REGION_ALIAS("REGION_RODATA", FLASH);
REGION_ALIAS("REGION_DATA", RAM);
REGION_ALIAS("REGION_BSS", RAM);
REGION_ALIAS("REGION_HEAP", RAM);
REGION_ALIAS("REGION_STACK", RAM);

PROVIDE(MachineSoft = DefaultHandler);
PROVIDE(MachineTimer = DefaultHandler);
