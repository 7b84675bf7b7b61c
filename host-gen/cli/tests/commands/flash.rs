//! `cargo xtask examples update` tests the rest on real firmware. No call here can reach a board.

use crate::Folder;

#[test]
fn wrong_calls_say_what_is_missing() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("flash", "<FIRMWARE>"),
        ("flash app.elf", "--chip"),
        ("flash --tables console.gram --chip STM32F405RG", "<FIRMWARE>"),
        ("flash --port missing", "--tables"),
        ("flash app.elf --port missing --tables console.gram", "cannot be used with"),
        ("flash --port missing --tables console.gram", "cannot open `missing`"),
        ("flash app.elf --chip STM32F405RG", "cannot read `app.elf`"),
        ("flash console.gram --chip STM32F405RG", "as an ELF file"),
    ] {
        folder.assert_fails(arguments, words);
    }
}
