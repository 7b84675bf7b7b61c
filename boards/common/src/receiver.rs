//! The receiving half of the serial port, behind the traits of `embedded-hal-nb` and `embedded-io`.

use crate::{Chip, ErrorKind, nb};
use core::fmt;
use core::marker::PhantomData;
use embedded_hal_nb::serial;

/// The receiving half of a [`Serial`](crate::Serial). It reports the UART's errors.
pub struct Receiver<C>(pub(crate) PhantomData<C>);

impl<C> serial::ErrorType for Receiver<C> {
    type Error = ErrorKind;
}

impl<C: Chip> serial::Read for Receiver<C> {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        C::receive()
    }
}

impl<C> embedded_io::ErrorType for Receiver<C> {
    type Error = Fault;
}

impl<C: Chip> embedded_io::Read for Receiver<C> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        *first = wait::<C>().map_err(Fault)?;
        Ok(1)
    }
}

/// Sleeps until there is a byte or an error.
pub fn wait<C: Chip>() -> Result<u8, ErrorKind> {
    nb::block!(C::receive().inspect_err(|error| {
        if *error == nb::Error::WouldBlock {
            C::sleep();
        }
    }))
}

/// An error of the UART, as `embedded-io` wants it.
#[derive(Clone, Copy, Debug)]
pub struct Fault(pub ErrorKind);

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl core::error::Error for Fault {}

impl embedded_io::Error for Fault {
    fn kind(&self) -> embedded_io::ErrorKind {
        embedded_io::ErrorKind::InvalidData
    }
}
