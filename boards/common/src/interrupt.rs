//! Receiving by interrupt: for a handler, or for an async task.

use crate::{Chip, ErrorKind, Fault, Receiver, nb};
use core::cell::Cell;
use core::future::poll_fn;
use core::marker::PhantomData;
use core::task::{Poll, Waker};
use critical_section::Mutex;

type Handler = fn(Result<u8, ErrorKind>);

static HANDLER: Mutex<Cell<Option<Handler>>> = Mutex::new(Cell::new(None));
static WAKER: Mutex<Cell<Option<Waker>>> = Mutex::new(Cell::new(None));

/// Serves the UART's interrupt.
pub fn on_interrupt<C: Chip>() {
    critical_section::with(|section| match HANDLER.borrow(section).get() {
        Some(handler) => loop {
            match C::receive() {
                Ok(byte) => handler(Ok(byte)),
                Err(nb::Error::Other(error)) => handler(Err(error)),
                Err(nb::Error::WouldBlock) => break,
            }
        },
        None => {
            // The byte stays in the UART, so a task that drops its future loses nothing.
            C::allow_interrupt(false);
            if let Some(waker) = WAKER.borrow(section).take() {
                waker.wake();
            }
        }
    });
}

impl<C: Chip> Receiver<C> {
    /// Unmasks interrupts. From then on, the UART's gives `handler` each byte and each error.
    ///
    /// # Safety
    ///
    /// The caller must not be in a critical section.
    pub unsafe fn listen(self, handler: Handler) {
        critical_section::with(|section| HANDLER.borrow(section).set(Some(handler)));
        // SAFETY: The caller promises the same.
        unsafe { C::run_handlers() }
    }

    /// Unmasks interrupts. From then on, the UART's wakes the task that reads.
    ///
    /// # Safety
    ///
    /// The caller must not be in a critical section.
    pub unsafe fn into_async(self) -> AsyncReceiver<C> {
        // SAFETY: The caller promises the same.
        unsafe { C::run_handlers() };
        AsyncReceiver(PhantomData)
    }
}

/// A [`Receiver`] for `embedded-io-async`.
pub struct AsyncReceiver<C>(PhantomData<C>);

impl<C> embedded_io::ErrorType for AsyncReceiver<C> {
    type Error = Fault;
}

impl<C: Chip> embedded_io_async::Read for AsyncReceiver<C> {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Fault> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        *first = poll_fn(|context| poll::<C>(context.waker())).await?;
        Ok(1)
    }
}

fn poll<C: Chip>(waker: &Waker) -> Poll<Result<u8, Fault>> {
    critical_section::with(|section| match C::receive() {
        Ok(byte) => Poll::Ready(Ok(byte)),
        Err(nb::Error::Other(error)) => Poll::Ready(Err(Fault(error))),
        Err(nb::Error::WouldBlock) => {
            WAKER.borrow(section).set(Some(waker.clone()));
            C::allow_interrupt(true);
            Poll::Pending
        }
    })
}
