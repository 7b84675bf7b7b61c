//! Writes the grammar of a large device's console. The xtask has a link to this file.

use fastrand::Rng;

/// Each takes ten of the verbs.
const PARTS: [&str; 30] = [
    "adc", "audio", "battery", "ble", "boot", "camera", "can", "clock", "config", "dac", "display",
    "dma", "fan", "flash", "gnss", "gpio", "heater", "i2c", "imu", "led", "log", "modem", "motor",
    "net", "power", "pwm", "spi", "timer", "uart", "wifi",
];
const VERBS_PER_PART: usize = 10;

/// Each verb, with the least and the most arguments that it takes.
#[rustfmt::skip]
const VERBS: [(&str, usize, usize); 20] = [
    ("calibrate", 0, 2), ("clear", 0, 1), ("configure", 2, 4), ("disable", 0, 1), ("dump", 1, 2),
    ("enable", 0, 1), ("get", 1, 1), ("info", 0, 0), ("limit", 1, 2), ("list", 0, 0),
    ("mode", 1, 2), ("rate", 1, 2), ("read", 1, 2), ("reset", 0, 0), ("set", 2, 3),
    ("start", 0, 2), ("status", 0, 0), ("stop", 0, 1), ("test", 0, 2), ("write", 2, 3),
];

const OPTIONS: [&str; 6] = ["after", "count", "every", "retries", "speed", "timeout"];

const SHARED_RULES: &str = r#"
byte = "0x" ~ u8(hex);
word = "0x" ~ u32(hex);
name = text(/[a-z_]+/, max = 16);
switch = "on" -> On | "off" -> Off | "toggle" -> Toggle;
level = "low" -> Low | "medium" -> Medium | "high" -> High | "auto" -> Auto;
"#;

pub fn text() -> String {
    let random = &mut Rng::with_seed(1);
    let mut commands = Vec::new();
    for part in PARTS {
        for (verb, least, most) in random.choose_multiple(VERBS, VERBS_PER_PART) {
            let arguments = arguments(random.usize(least..=most), random);
            let label = [part, verb].map(|word| word[..1].to_uppercase() + &word[1..]).concat();
            commands.push(format!("{part:?} {verb:?}{arguments} -> {label}"));
        }
    }
    let commands = commands.join("\n  | ");
    format!("messages command until EOL;\nskip /[ \\t]+/;\n\ncommand = {commands};\n{SHARED_RULES}")
}

/// This many arguments, and now and then a list or an option after them.
fn arguments(count: usize, random: &mut Rng) -> String {
    let mut text: String = (0..count).map(|index| format!(" a{index}:{}", value(random))).collect();
    match random.u8(..10) {
        0 if count > 0 => text += " data:byte{1,8}",
        1 | 2 => {
            let option = OPTIONS[random.usize(..OPTIONS.len())];
            text += &format!(" ({option:?} {option}:u16(1..={}))?", 100 * random.u16(1..=600));
        }
        _ => {}
    }
    text
}

/// Ranges vary, so that few commands can share their steps.
fn value(random: &mut Rng) -> String {
    let size = random.u32(1..=100);
    match random.u8(..16) {
        0..4 => format!("u8(0..={size})"),
        4 | 5 => format!("u32(1..={size}000)"),
        6 => format!("i32(-{size}00..={size}00)"),
        7 => format!("fixed(3, -{size}.0..={size}.0)"),
        8 => format!("quoted(max = {})", 8 << (size % 3)),
        9 => "byte".into(),
        10 => "word".into(),
        11 => "name".into(),
        12 | 13 => "switch".into(),
        _ => "level".into(),
    }
}
