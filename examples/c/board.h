/* The micro:bit's serial port. The chip restarts when main returns. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

uint8_t serial_read(void);
void serial_write(uint8_t byte);

#endif
