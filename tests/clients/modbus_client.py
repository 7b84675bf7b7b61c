"""Drives the example Modbus server with pymodbus, on the serial port that the argument names."""

import sys
import time

from pymodbus.client import ModbusSerialClient
from pymodbus.pdu import ModbusPdu, PDUexception

ILLEGAL_FUNCTION, ILLEGAL_ADDRESS = 1, 2


def refusal(response: ModbusPdu) -> int | None:
    return response.exception_code if isinstance(response, PDUexception) else None


def check(client: ModbusSerialClient) -> None:
    # Line ends and flow control are data like any other.
    values = [0x0D0A, 0x1113, 0x0304, 0xFFFF]
    assert client.write_registers(2, values).count == len(values)
    assert client.write_register(15, 4711).registers == [4711]
    expected = [0, 0, *values, *[0] * 9, 4711]
    assert client.read_holding_registers(0, count=16).registers == expected

    assert refusal(client.read_holding_registers(15, count=2)) == ILLEGAL_ADDRESS
    assert refusal(client.write_registers(0, [7] * 123)) == ILLEGAL_ADDRESS
    assert refusal(client.read_coils(0)) == ILLEGAL_FUNCTION
    assert refusal(client.report_device_id()) == ILLEGAL_FUNCTION
    assert refusal(client.read_device_information()) == ILLEGAL_FUNCTION

    # A wrong CRC, a frame that is cut short, and a write for another unit change nothing.
    for frame in ["0106 0002 0001 0000", "0110 0002 0002 04", "0206 0002 0001 e9f9"]:
        client.send(bytes.fromhex(frame))
        time.sleep(0.2)
        assert client.read_holding_registers(0, count=16).registers == expected


# A busy host can pause within a frame, which the server then drops. Clients retry for that.
with ModbusSerialClient(sys.argv[1], baudrate=115200, timeout=5, retries=8) as serial_client:
    check(serial_client)
