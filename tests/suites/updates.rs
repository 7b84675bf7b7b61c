//! The two slots for tables, on a simulated flash.

mod device {
    gramlet::include_parser!("device");
}

mod roomy_device {
    gramlet::include_parser!("roomy_device");
}

mod console {
    gramlet::include_parser!("console");
}

use device::{Command, Message};
use gramlet::LoadError;
use gramlet::update::{self, BLOCK_BYTES, Firmware, Receiver, Reply, UpdateError};
use gramlet::value::Mismatch;
use gramlet_tests::flash::{Flash, SECTOR_BYTES, Tear};
use gramlet_tests::form::compile;

const DEVICE: &str = include_str!("../grammars/device.gram");

/// The spellings of one command. The first is built in.
const SPELLINGS: [&str; 5] = ["led", "lamp", "light", "bulb", "diode"];

const SLOT_BYTES: usize = 8 * SECTOR_BYTES;

/// An alias that needs more memory.
const HUNGRY: &str = "-> Stop | \"halt\" quoted(max = 8) u64 s:xor8(\"!\") u8(equals = s) -> Stop";

type Slots<'f> = update::Slots<device::Definition, &'f mut Flash>;

fn edited(old: &str, new: &str) -> Vec<u8> {
    assert!(DEVICE.contains(old), "the grammar has no `{old}`");
    compile(&DEVICE.replace(old, new)).blob
}

fn spelt(spelling: &str) -> Vec<u8> {
    edited("\"led\"", &format!("\"{spelling}\""))
}

/// Plays the sender, and gives the last reply.
fn send(flash: &mut Flash, blob: &[u8]) -> Reply {
    let mut slots = Slots::new(flash).unwrap();
    let mut receiver = Receiver::new(&mut slots);
    for piece in update::pieces(blob) {
        let (last, others) = piece.split_last().unwrap();
        assert!(others.iter().all(|&byte| receiver.push(byte).is_none()), "a reply comes early");
        let reply = receiver.push(*last).expect("each piece has a reply");
        assert_eq!(receiver.is_over(), reply != Reply::Next);
        if receiver.is_over() {
            return reply;
        }
    }
    panic!("the receiver wants more");
}

/// The one spelling that the device understands after a reset.
fn spelling(flash: &Flash) -> &'static str {
    let mut flash = flash.restarted();
    let slots = Slots::new(&mut flash).unwrap();
    let mut parser = slots.parser();
    let understood = Vec::from_iter(SPELLINGS.into_iter().filter(|spelling| {
        let mut is_right = false;
        parser.feed_with(format!("{spelling} 3 on\n").as_bytes(), |result| {
            is_right = matches!(result, Ok(Message::Command(Command::Led { index: 3, .. })));
        });
        is_right
    }));
    assert_eq!(understood.len(), 1, "{understood:?}");
    understood[0]
}

fn after_sending(spellings: &[&str]) -> Flash {
    let mut flash = Flash::filled_with(0xFF, SLOT_BYTES);
    for spelling in spellings {
        assert_eq!(send(&mut flash, &spelt(spelling)), Reply::Installed);
    }
    flash.restarted()
}

#[test]
fn the_slots_take_turns_whatever_they_held() {
    for byte in [0x00, 0xFF, 0xA5] {
        let mut flash = Flash::filled_with(byte, SLOT_BYTES);
        assert_eq!(spelling(&flash), "led");
        assert_eq!(Slots::new(&mut flash).unwrap().in_use(), None);
        for (turn, new) in SPELLINGS[1..].iter().enumerate() {
            assert_eq!(send(&mut flash, &spelt(new)), Reply::Installed);
            assert_eq!(spelling(&flash), *new);
            assert_eq!(Slots::new(&mut flash).unwrap().in_use(), Some(turn % 2));
        }
    }
}

#[test]
fn a_power_cut_at_any_operation_leaves_the_old_or_the_new_tables() {
    let (blob, retry) = (spelt("bulb"), spelt("diode"));
    // Into an empty first slot, into an empty second, and over older tables in each.
    for history in [&[][..], &["lamp"], &["lamp", "light"], &["diode", "lamp", "light"]] {
        let (before, old) = (after_sending(history), history.last().unwrap_or(&"led"));
        let mut whole = before.clone();
        assert_eq!(send(&mut whole, &blob), Reply::Installed);
        assert!(whole.operations > blob.len() / 4);
        let header = whole.operations - BLOCK_BYTES / 4;

        for (cut, tear) in (0..whole.operations).flat_map(|cut| Tear::ALL.map(|tear| (cut, tear))) {
            let mut flash = Flash { cut: Some((cut, tear)), ..before.clone() };
            assert!(matches!(send(&mut flash, &blob), Reply::Refused(UpdateError::Flash(_))));
            let found = spelling(&flash);
            let is_right = found == *old || (found == "bulb" && cut >= header);
            assert!(is_right, "`{found}` after {history:?}, and {tear:?} of operation {cut}");

            let mut flash = flash.restarted();
            assert_eq!(send(&mut flash, &retry), Reply::Installed);
            assert_eq!(spelling(&flash), "diode");
        }
    }
}

#[test]
fn a_refused_blob_leaves_the_old_tables() {
    let mut damaged = spelt("bulb");
    damaged[40] ^= 1;
    let available = SLOT_BYTES - BLOCK_BYTES;
    type Judge = fn(UpdateError) -> bool;
    let cases: [(Vec<u8>, Judge); 6] = [
        (damaged, |error| error == LoadError::Damaged.into()),
        (vec![], |error| error == LoadError::NotTables.into()),
        (vec![0; available], |error| error == LoadError::NotTables.into()),
        (vec![0; available + 1], |error| matches!(error, UpdateError::TooLong { .. })),
        (edited("0..=7", "0..=8"), |error| error == LoadError::Mismatch(Mismatch::Range).into()),
        (edited("-> Stop", HUNGRY), |error| {
            matches!(error, UpdateError::Load(LoadError::TooLarge { .. }))
        }),
    ];
    for history in [&["lamp"][..], &["light", "lamp"]] {
        let mut flash = after_sending(history);
        for (blob, is_right) in &cases {
            let reply = send(&mut flash, blob);
            assert!(matches!(reply, Reply::Refused(error) if is_right(error)), "{reply:?}");
            assert_eq!(spelling(&flash), "lamp");
        }
    }
}

#[test]
fn spare_ram_counts() {
    let blob = edited("-> Stop", HUNGRY);
    let flash = Flash::filled_with(0xFF, SLOT_BYTES);
    let mut slots = update::Slots::<roomy_device::Definition, _>::new(flash).unwrap();
    let mut update = slots.begin(blob.len()).unwrap();
    update.write(&blob).unwrap();
    update.finish().unwrap();
    assert!(slots.parser().feed(&mut &b"halt \"now\" 1 !33\n"[..]).unwrap().is_ok());
}

#[test]
fn noise_erases_nothing() {
    let mut flash = after_sending(&["lamp", "light"]);
    let mut slots = Slots::new(&mut flash).unwrap();
    let mut receiver = Receiver::new(&mut slots);
    let replies = Vec::from_iter(b"\xF5led 3 on\n".iter().filter_map(|&byte| receiver.push(byte)));
    assert_eq!(replies, [Reply::Next, Reply::Refused(LoadError::NotTables.into())]);
    assert_eq!(flash.operations, 0);
}

#[test]
fn only_a_whole_and_finished_update_counts() {
    let (blob, mut flash) = (spelt("bulb"), after_sending(&["lamp"]));
    let mut slots = Slots::new(&mut flash).unwrap();

    let mut short = slots.begin(blob.len()).unwrap();
    short.write(&blob[1..]).unwrap();
    assert_eq!((short.remaining(), short.blob()), (1, None));
    assert_eq!(short.write(&[0, 0]), Err(UpdateError::WrongLength));
    assert_eq!(short.finish(), Err(UpdateError::WrongLength));

    let mut unfinished = slots.begin(blob.len()).unwrap();
    blob.chunks(7).try_for_each(|piece| unfinished.write(piece)).unwrap();
    assert_eq!(unfinished.blob(), Some(&blob[..]));
    assert_eq!(spelling(&flash), "lamp");
}

#[test]
fn a_byte_that_will_not_be_written_is_noticed() {
    for (stuck, error) in
        [(0, UpdateError::Unverified), (BLOCK_BYTES + 4, LoadError::Damaged.into())]
    {
        let mut flash = Flash { stuck: Some(stuck), ..Flash::filled_with(0xFF, SLOT_BYTES) };
        assert_eq!(send(&mut flash, &spelt("lamp")), Reply::Refused(error));
        assert_eq!(spelling(&flash), "led");
    }
}

#[test]
fn later_damage_falls_back_on_the_other_slot_and_then_the_built_in_tables() {
    let whole = after_sending(&["lamp", "light"]);
    for offset in 0..BLOCK_BYTES + spelt("lamp").len() {
        let mut flash = whole.clone();
        flash.bytes[SLOT_BYTES + offset] ^= 4;
        assert_eq!(spelling(&flash), "lamp", "at {offset}");
        flash.bytes[offset] ^= 4;
        assert_eq!(spelling(&flash), "led", "at {offset}");
    }
}

#[test]
fn firmware_with_another_grammar_ignores_the_slots() {
    let flash = after_sending(&["lamp"]);
    let rebuilt = spelt("light");
    let rebuilt = Firmware::new(&rebuilt, 1000).unwrap();
    assert!(rebuilt.load(&spelt("lamp")).is_ok());
    assert!(rebuilt.newest(&flash.bytes).is_none());
    assert!(Firmware::new(device::TABLES, 1000).unwrap().newest(&flash.bytes).is_some());
}

#[test]
fn slots_are_whole_sectors() {
    for bytes in [0, SECTOR_BYTES, 3 * SECTOR_BYTES] {
        let mut flash = Flash { bytes: vec![0xFF; bytes], ..Flash::filled_with(0, SLOT_BYTES) };
        assert_eq!(Slots::new(&mut flash).err(), Some(UpdateError::Layout));
    }
}

#[test]
fn an_image_shows_its_firmware_only_if_it_has_both_stamp_and_blob() {
    let stamp = Firmware::stamp(device::TABLES, 1000);
    let stamp = stamp.as_flattened();
    let image = [b"code", stamp, console::TABLES, stamp, device::TABLES, b"data"].concat();
    let found = Vec::from_iter(Firmware::find(&image));
    assert!(matches!(found[..], [firmware] if firmware.load(&spelt("lamp")).is_ok()));
    assert_eq!(Firmware::find(&[stamp, console::TABLES].concat()).count(), 0);
    assert_eq!(Firmware::find(device::TABLES).count(), 0);
}
