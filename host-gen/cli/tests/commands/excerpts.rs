//! The line of input under an error.

use crate::Folder;

/// The lines under the last error, less their margin.
fn excerpt(input: impl AsRef<[u8]>) -> [String; 2] {
    let folder = Folder::new();
    folder.write("words.gram", r"messages line until EOL; line = /[^!\r\n]+/;");
    folder.write("input", input);
    let printed = folder.call("run words.gram input").stdout;
    let mut lines = printed.lines().rev().filter_map(|line| line.strip_prefix("  | "));
    let (caret, line) = (lines.next().unwrap(), lines.next().unwrap());
    [line.into(), caret.into()]
}

#[test]
fn the_caret_stands_under_the_fault_and_nothing_reaches_the_terminal_raw() {
    for (input, line, column) in [
        (&b"one\r\ntw!o\r\nthree"[..], "tw!o", 2),
        (b"\xef\xbb\xbfa!", "a!", 1),
        (b"a\tb!", r"a\tb!", 4),
        ("é世界!".as_bytes(), "é世界!", 5),
        (b"\x1b[2J!\x07", r"\x1b[2J!\x07", 7),
        ("a\u{9b}\u{202e}!".as_bytes(), r"a\u{9b}\u{202e}!", 15),
        (b"caf\xe9!", r"caf\xe9!", 7),
        (b"\x00\xff!\x01", "00 FF 21 01", 6),
    ] {
        assert_eq!(excerpt(input), [line.to_owned(), format!("{}^", " ".repeat(column))]);
    }
}

/// The faults lie around the end of the first piece that is read.
#[test]
fn a_long_line_is_shown_around_its_fault() {
    for length in [100, 65_380, 65_530, 65_536, 1 << 20] {
        let [line, caret] = excerpt(format!("{}!{}", "a".repeat(length), "b".repeat(100)));
        assert_eq!(line, format!("…{}!{}…", "a".repeat(60), "b".repeat(35)));
        assert_eq!(caret.len(), 62);
    }
}
