//! Where a parser of tokens finds its program.

use super::format::Program;
use super::trial::{Progress, Trial};
use super::{Definition, TokenId};
use crate::ErrorKind;
use crate::tables::BuiltIn;

/// Lends a program. For built-in tables, its widths and addresses are constants.
pub(super) trait Lookup: Copy {
    fn program(&self) -> &Program<'_>;

    /// [`Trial::run`], which is in flash once for each lender.
    #[inline(never)]
    fn run(
        self,
        trial: &mut Trial<'_>,
        memory: &mut [u16],
        token: TokenId,
        pauses: bool,
    ) -> Result<Progress, ErrorKind> {
        let program = self.program();
        // With this, most places in the memory need no test.
        let memory = memory.get_mut(..program.counts.memory_words()).ok_or(ErrorKind::Depth)?;
        match token.0 < program.counts.tokens {
            true => trial.run(program, memory, token, pauses),
            false => Err(ErrorKind::Syntax),
        }
    }
}

impl Lookup for &Program<'_> {
    #[inline(always)]
    fn program(&self) -> &Program<'_> {
        self
    }
}

impl<D: Definition> Lookup for BuiltIn<D> {
    #[inline(always)]
    fn program(&self) -> &Program<'_> {
        D::PROGRAM
    }
}
