//! The console, as a terminal shows it.

use fastrand::Rng;
use gramlet::console::{Console, Editor, Event};
use gramlet::{Parser, Tables};
use gramlet_tests::form::compile;

/// What the editor should hold: characters, a cursor, and the lines that were entered.
#[derive(Default)]
struct Model {
    line: Vec<char>,
    cursor: usize,
    history: Vec<Vec<char>>,
    age: usize,
}

const KEYS: [&str; 22] = [
    "a",
    "b",
    "é",
    "€",
    "日",
    "😀",
    "\x7f",
    "\x08",
    "\x1b[3~",
    "\x1b[D",
    "\x1bOD",
    "\x1b[1;5D",
    "\x1b[C",
    "\x1b[H",
    "\x1b[4~",
    "\x1b[A",
    "\x1b[A",
    "\x1b[B",
    "\r",
    "\r\n",
    "\x03",
    "\x1b[15~",
];

impl Model {
    fn press(&mut self, key: &str) {
        match key {
            "\x7f" | "\x08" if self.cursor > 0 => {
                self.cursor -= 1;
                self.line.remove(self.cursor);
            }
            "\x1b[3~" if self.cursor < self.line.len() => _ = self.line.remove(self.cursor),
            "\x1b[D" | "\x1bOD" | "\x1b[1;5D" => self.cursor = self.cursor.saturating_sub(1),
            "\x1b[C" => self.cursor = self.line.len().min(self.cursor + 1),
            "\x1b[H" => self.cursor = 0,
            "\x1b[4~" => self.cursor = self.line.len(),
            "\x1b[A" if self.age < self.history.len() => self.recall(self.age + 1),
            "\x1b[B" if self.age > 0 => self.recall(self.age - 1),
            "\r" | "\r\n" | "\x03" => {
                if key != "\x03" && !self.line.is_empty() && self.history.last() != Some(&self.line)
                {
                    self.history.push(self.line.clone());
                }
                self.recall(0);
            }
            _ if key.starts_with(|it: char| it.is_control()) => {}
            _ => {
                self.line.splice(self.cursor..self.cursor, key.chars());
                self.cursor += 1;
            }
        }
    }

    fn recall(&mut self, age: usize) {
        self.line = self.history.get(self.history.len() - age).cloned().unwrap_or_default();
        (self.age, self.cursor) = (age, self.line.len());
    }
}

#[test]
fn the_line_and_the_screen_follow_a_list_of_characters() {
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let (mut editor, mut model) = (Editor::<255, 2000>::new("> "), Model::default());
        let (mut terminal, mut output) = (vt100::Parser::new(2, 200, 0), String::new());
        editor.begin(&mut output).unwrap();
        for _ in 0..200 {
            let key = random.choice(KEYS).unwrap();
            model.press(key);
            for byte in key.bytes() {
                if editor.push(byte, &mut output).unwrap().is_some() {
                    editor.begin(&mut output).unwrap();
                }
            }
            terminal.process(std::mem::take(&mut output).as_bytes());
            let (screen, line) = (terminal.screen(), String::from_iter(&model.line));
            let (row, column) = screen.cursor_position();
            assert_eq!(editor.line(), line.as_bytes(), "seed {seed}");
            assert_eq!(screen.contents_between(row, 1, row, 200).trim(), line, "seed {seed}");
            let before = String::from_iter(&model.line[..model.cursor]);
            assert_eq!(screen.contents_between(row, 1, row, column).trim(), before, "seed {seed}");
        }
    }
}

/// The lines that are entered, with `None` for one that is refused.
fn entered(keys: &[u8]) -> Vec<Option<String>> {
    let (mut editor, mut lines) = (Editor::<8, 12>::new(""), Vec::new());
    for &byte in keys {
        if let Some(event) = editor.push(byte, &mut String::new()).unwrap() {
            lines.push(
                (event == Event::Enter).then(|| String::from_utf8(editor.line().into()).unwrap()),
            );
            editor.begin(&mut String::new()).unwrap();
        }
    }
    lines
}

#[test]
fn a_line_that_has_lost_a_byte_is_never_entered() {
    for keys in [
        &b"pwm 100000"[..],
        b"pwm 100\xc3\xa9",
        b"a\xe9b",
        b"a\xc3",
        b"\x80",
        b"\xed\xa0\x80",
        b"\xff\x80\x80\x80\x80",
    ] {
        assert_eq!(
            entered(&[keys, b"\rok\r"].concat()),
            [None, Some("ok".into())],
            "{}",
            keys.escape_ascii()
        );
    }
    assert_eq!(
        entered(b"pwm 47\x7f5\rpwm 47\x085\n"),
        [Some("pwm 45".into()), Some("pwm 45".into())]
    );
}

#[test]
fn the_history_forgets_whole_lines() {
    let lines = entered(b"first\rsecond\rthird\r\x1b[A\x1b[A\x1b[A\r");
    assert_eq!(lines.last(), Some(&Some("third".into())));
}

const GRAMMAR: &str = r#"
    messages line until EOL; skip / +/; ignore_case;
    line = command (";" more)?; more = "again" | "once";
    command =
        /// Sets it.
        ///
        /// At length.
        "set" n:u8 mode:("read-only" | "read-write") -> Set
      | "log" -> Log | "logout" -> Logout
      | "say" text:quoted(max = 9) "loud"? -> Say
      | "peek" "0x" ~ at:u8(hex){1,2} -> Peek;"#;

/// The lines that these keys leave on the screen.
fn screen(keys: &str) -> String {
    let compiled = Box::leak(Box::new(compile(GRAMMAR)));
    let parser = Parser::untyped(Tables::load(&compiled.blob).unwrap(), [0; 100]).unwrap();
    let (mut console, mut output) = (Console::<_>::new(parser, "$", &compiled.help), String::new());
    for byte in keys.bytes() {
        console.push(byte, &mut output).unwrap();
        while let Some(command) = console.next_command(&mut output).unwrap() {
            output += &format!("{command:?}\r\n");
        }
    }
    let mut terminal = vt100::Parser::new(20, 80, 0);
    terminal.process(output.as_bytes());
    terminal.screen().contents()
}

#[test]
fn tab_completes_what_the_grammar_takes_at_the_cursor() {
    for (keys, shown) in [
        ("SE\t", "$set "),
        ("set 1 \t", "$set 1 read-"),
        ("set 1 read-w\t", "$set 1 read-write "),
        ("l\t\t", "$log\nlog  logout  \n$log"),
        ("p\t\t", "$peek 0x"),
        ("say \"l\t", "$say \"l"),
        ("say \"é\" l\t", "$say \"é\" loud "),
        ("set 999 r\t", "$set 999 r"),
        ("se 1\x1b[D\x1b[D\t", "$set 1"),
        ("logo\t\r", "$logout \nLogout\n$"),
    ] {
        assert_eq!(screen(keys), shown, "{keys:?}");
    }
}

#[test]
fn an_error_is_pointed_at_by_characters() {
    assert_eq!(
        screen("say \"éé\" x\rlog\r"),
        "$say \"éé\" x\n          ^ expected \";\", \"loud\" or end of line\n$log\nLog\n$"
    );
}

#[test]
fn help_lists_the_commands_that_start_with_its_word() {
    let set = format!("{:44}Sets it.", "set <n> read-only|read-write");
    assert_eq!(screen(" HELP s\r"), format!("$ HELP s\n{set}\nsay \"<text>\" [loud]\n$"));
    assert_eq!(screen("help peek\r"), "$help peek\npeek 0x<at>...\n$");
    assert_eq!(screen("help x\r"), "$help x\nno command starts with that\n$");
    assert_eq!(screen("help\r").lines().count(), 7);
}
