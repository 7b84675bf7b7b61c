"""Drives the example instrument with PyVISA, on the serial port that the argument names."""

import random
import sys

from pyvisa import ResourceManager
from pyvisa.resources import MessageBasedResource


def errors(source: MessageBasedResource) -> list[int]:
    answers = iter(lambda: source.query("SYSTem:ERRor?"), '0,"No error"')
    return [int(answer.split(",")[0]) for answer in answers]


def check(source: MessageBasedResource) -> None:
    assert source.query("*IDN?").startswith("Gramlet,")
    source.write("*RST;sour:volt 1.5e3 mV;:OUTP ON")
    assert source.query("SOURce:VOLTage:LEVel?;*OPC?;LEV?;:OUTP?") == "1.500;1;1.500;1"
    assert errors(source) == []

    source.write("SOUR:VOLT 101 kV")
    assert source.query("SYST:ERR?") == '-222,"Data out of range"'
    for command in ["SOUR:VOLTS 1", "SOUR:VOLT 1 A", "SOUR:VOLT", "*RST 1", "INIT"]:
        source.write(command)
    assert errors(source) == [-113, -131, -109, -108, -241]
    assert source.query("SOUR:VOLT?;FLY;:OUTP?") == "1.500"
    for _ in range(9):
        source.write("FLY")
    assert errors(source) == [*[-113] * 7, -350]

    # The block is larger than the chip's RAM, and each of its bytes shows in the measurement.
    samples = random.Random(1).randbytes(20_000)
    millivolts = 100_000_000 * sum(samples) // (255 * len(samples))
    source.write("SOUR:VOLT MAX")
    source.write_binary_values("TRACe:DATA ", samples, datatype="B")
    assert source.query_ascii_values("MEAS:VOLT:DC?") == [millivolts / 1000]
    source.write("TRAC:DATA #13abc,1")
    assert source.query_ascii_values("MEAS:VOLT:DC?") == [millivolts / 1000]
    assert errors(source) == [-108]


with ResourceManager("@py").open_resource(f"ASRL{sys.argv[1]}::INSTR") as resource:
    assert isinstance(resource, MessageBasedResource)
    resource.read_termination = "\n"
    resource.timeout = 100_000
    check(resource)
