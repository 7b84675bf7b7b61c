//! The README and the pages of `docs` are true: their `console` blocks run, and their links lead somewhere.

mod links;
mod page;
mod session;

use page::Page;
use session::Session;

/// Runs the pages that need QEMU, or the others.
fn run_pages(with_emulator: bool) {
    let pages = Page::all();
    let mut sessions = Vec::from_iter(pages.iter().filter_map(Session::of));
    sessions.retain(|session| session.needs_emulator() == with_emulator);
    assert!(!sessions.is_empty(), "no page has commands");
    let faults = String::from_iter(sessions.iter().flat_map(Session::check));
    assert!(faults.is_empty(), "{faults}\n`UPDATE_EXPECT=1` writes the output into the pages.");
}

#[test]
fn commands_print_what_the_pages_show() {
    run_pages(false);
}

#[test]
#[ignore = "needs QEMU"]
fn the_tutorial_and_other_commands_with_firmware_print_what_the_pages_show() {
    run_pages(true);
}
