//! The way through a probe, as far as the fake one of probe-rs goes.
//!
//! That reads zeros and cannot run a flash algorithm, so every write fails. By then probe-rs has said
//! which sectors it will erase, and that it will verify.

use super::image::{Image, SLOT_SYMBOLS};
use super::{chip, probe};
use crate::failure::Failure;
use crate::load::Source;
use gramlet::update::Firmware;
use gramlet_gen::diagnostic::Sources;
use probe_rs::flashing::{FlashProgress, ProgressEvent, ProgressOperation};
use probe_rs::integration::FakeProbe;
use probe_rs::{Permissions, Session};
use std::ops::Range;

struct Board {
    chip: &'static str,
    program: u64,
    slots: Range<u64>,
    sector_bytes: u64,
}

const BOARDS: [Board; 3] = [
    Board { chip: "nRF51822_xxAA", program: 0, slots: 0x3_8000..0x4_0000, sector_bytes: 1 << 10 },
    Board {
        chip: "STM32F405RG",
        program: 0x800_0000,
        slots: 0x80C_0000..0x810_0000,
        sector_bytes: 128 << 10,
    },
    Board {
        chip: "fe310-g002",
        program: 0x2001_0000,
        slots: 0x203F_8000..0x2040_0000,
        sector_bytes: 4 << 10,
    },
];

/// What the fake probe reads, and so the program that its chip holds.
const RUNNING: [u8; 64] = [0; 64];

impl Board {
    /// The fake has only an ARM core, so each chip's flash and its algorithms get that one.
    fn session(&self) -> Session {
        let [mut target, arm] = [self.chip, BOARDS[0].chip].map(|it| fine(probe::target(it)));
        (target.cores, target.debug_sequence) = (arm.cores, arm.debug_sequence);
        FakeProbe::with_mocked_core().into_probe().attach(target, Permissions::new()).unwrap()
    }

    /// An ELF file with one segment and the slots' symbols, and then the stamp and the built-in blob.
    fn image(&self, code: &[u8]) -> Image {
        const HEADERS: u32 = 52 + 32 + 4 * 40;
        let names = format!("\0{}\0", SLOT_SYMBOLS.join("\0"));
        let [code_bytes, name_bytes] = [code.len(), names.len()].map(|bytes| bytes as u32);
        let [program, start, end] =
            [self.program, self.slots.start, self.slots.end].map(|it| it as u32);
        let (code_at, names_at) = (HEADERS + 48, HEADERS + 48 + code_bytes);
        let absolute = 0xFFF1_0010;
        let words: &[&[u32]] = &[
            // The file: 32 bits, little-endian, for ARM. Then its segment.
            &[
                0x464C_457F,
                0x01_0101,
                0,
                0,
                0x28_0002,
                1,
                0,
                52,
                84,
                0,
                0x20_0034,
                0x28_0001,
                0x3_0004,
            ],
            &[1, code_at, program, program, code_bytes, code_bytes, 5, 4],
            // The sections: none, code, symbols and names.
            &[0; 10],
            &[0, 1, 6, program, code_at, code_bytes, 0, 0, 4, 0],
            &[0, 2, 0, 0, HEADERS, 48, 3, 1, 4, 16],
            &[0, 3, 0, 0, names_at, name_bytes, 0, 0, 1, 0],
            // The symbols.
            &[0; 4],
            &[1, start, 0, absolute],
            &[2 + SLOT_SYMBOLS[0].len() as u32, end, 0, absolute],
        ];
        let headers = Vec::from_iter(words.concat().into_iter().flat_map(u32::to_le_bytes));
        let built_in = console();
        let stamp = Firmware::stamp(&built_in, 1000);
        Image::parse([&headers, code, names.as_bytes(), stamp.as_flattened(), &built_in].concat())
            .unwrap()
    }

    /// Tries to write tables, and gives the error and the sectors that were to be erased.
    fn write_tables(&self, code: &[u8], blob: &[u8]) -> (String, Vec<Range<u64>>) {
        let (mut session, image) = (self.session(), self.image(code));
        erasures(|progress| {
            let update = image.update(session.target(), blob)?;
            chip::write_tables(&mut session, &image, &update, progress).map(drop)
        })
    }
}

fn blob(grammar: &str) -> Vec<u8> {
    let path = format!("{}/../../examples/grammars/{grammar}.gram", env!("CARGO_MANIFEST_DIR"));
    fine(Source::new(path.as_ref()).blob(&mut Sources::new()))
}

fn console() -> Vec<u8> {
    blob("console")
}

fn fine<T>(outcome: Result<T, Failure>) -> T {
    outcome.unwrap_or_else(|failure| panic!("{}", failure.0[0].message()))
}

fn erasures(
    write: impl FnOnce(FlashProgress<'_>) -> Result<(), Failure>,
) -> (String, Vec<Range<u64>>) {
    let (mut erased, mut will_verify) = (Vec::new(), false);
    let outcome = write(FlashProgress::new(|event| match event {
        ProgressEvent::FlashLayoutReady { flash_layout } => {
            let sectors = flash_layout.iter().flat_map(|layout| layout.sectors());
            erased.extend(sectors.map(|it| it.address()..it.address() + it.size()));
        }
        ProgressEvent::AddProgressBar { operation: ProgressOperation::Verify, .. } => {
            will_verify = true
        }
        _ => {}
    }));
    assert_eq!(will_verify, !erased.is_empty());
    let Err(failure) = outcome else { panic!("a write that is lost is taken for a success") };
    (failure.0[0].message().to_owned(), erased)
}

#[test]
fn tables_erase_only_the_sectors_that_they_need_in_the_first_slot() {
    let blob = console();
    for board in BOARDS {
        let (error, erased) = board.write_tables(&RUNNING, &blob);
        assert!(error.starts_with("cannot write the flash"), "{error}");
        let needed = board.slots.start..board.slots.start + 32 + blob.len() as u64;
        let starts = needed.step_by(board.sector_bytes as usize);
        assert_eq!(erased, Vec::from_iter(starts.map(|start| start..start + board.sector_bytes)));
    }
}

#[test]
fn tables_never_erase_outside_the_slot_that_is_not_in_use() {
    let blob = console();
    for board in BOARDS {
        let (mut session, image) = (board.session(), board.image(&RUNNING));
        let mut update = fine(image.update(session.target(), &blob));
        let slot_bytes = (board.slots.end - board.slots.start) / 2;
        let filling = vec![0x55; slot_bytes as usize - 32];
        let mut contents = vec![0; 2 * slot_bytes as usize];
        let offset = |address: u64| (address - board.slots.start) as usize;
        // A slot is filled to its last byte before each good blob, as a worst case.
        for (turn, new) in [&filling, &blob].into_iter().cycle().take(6).enumerate() {
            update.blob = new;
            let (slot, loader) = fine(chip::stage(session.target(), &update, &contents));
            assert_eq!(slot, turn / 2 % 2);
            let start = board.slots.start + slot as u64 * slot_bytes;
            let (_, erased) = erasures(|progress| chip::commit(&mut session, &loader, progress));
            assert!(!erased.is_empty());
            for sector in erased {
                let is_within = start <= sector.start && sector.end <= start + slot_bytes;
                assert!(is_within, "{}: {sector:x?}", board.chip);
                contents[offset(sector.start)..offset(sector.end)].fill(0xFF);
            }
            for (&address, bytes) in &loader.flash_builder().data {
                let places = contents[offset(address)..].iter_mut();
                places.zip(bytes).for_each(|(place, byte)| *place &= byte);
            }
            let in_use = update.firmware.newest(&contents).map(|stored| stored.slot);
            assert_eq!(in_use, turn.checked_sub(1).map(|turn| turn / 2 % 2));
        }
        let too_long = [&filling[..], &[0]].concat();
        update.blob = &too_long;
        assert!(chip::stage(session.target(), &update, &contents).is_err());
    }
}

#[test]
fn firmware_erases_only_its_own_sector() {
    for board in BOARDS {
        let (mut session, image) = (board.session(), board.image(&[1; 64]));
        let (error, erased) =
            erasures(|progress| chip::write_firmware(&mut session, &image, progress));
        assert!(error.starts_with("cannot write the flash"), "{error}");
        assert!(matches!(&erased[..], [sector] if sector.start == board.program), "{erased:x?}");
    }
}

#[test]
fn nothing_is_erased_unless_all_is_right() {
    let (blob, other) = (console(), blob("lamp"));
    let assert_refused = |board: &Board, code: &[u8], blob: &[u8], words: &str| {
        let (error, erased) = board.write_tables(code, blob);
        assert!(error.contains(words) && erased.is_empty(), "{}: {error}", board.chip);
    };
    for board in BOARDS {
        assert_refused(&board, &[1; 64], &blob, "another firmware");
        assert_refused(&board, &RUNNING, &other, "would refuse");
        let Range { start, end } = board.slots;
        let overlapping = Board { program: start - 32, slots: start..end, ..board };
        assert_refused(&overlapping, &RUNNING, &blob, "reaches into");
        let (sector, half) = (board.sector_bytes, board.sector_bytes / 2);
        let outside = 0x7000_0000..0x7004_0000;
        for slots in
            [start - half..end - half, start - sector..end, end..start, start..start, outside]
        {
            assert_refused(&Board { slots, ..board }, &RUNNING, &blob, "not two equal slots");
        }
    }
}
