//! Programs made by hand. Each that loops is refused, and its twin that does not is loaded.

use gramlet::step::*;
use gramlet::{LoadError, Parser, Tables};
use gramlet_tests::form::compile;

const STACK: Slot = 32;
const QUEUE: Slot = 48;

/// A place that a program can go to, by the number of its step.
fn step(number: u16) -> Address {
    number * SPACING
}

/// Each step starts at a multiple of this, and `Mark`s fill the gaps.
const SPACING: u16 = 20;

/// A step, and the addresses of its row.
struct Line(Step, Vec<Address>);

macro_rules! program {
    ($($step:expr $(=> $row:expr)?),* $(,)?) => {
        [$(Line($step.into(), [$(&$row[..],)? &[][..]].concat())),*]
    };
}

/// A blob that runs these steps from its step 1, where it also recovers.
fn blob(lines: &[Line]) -> Vec<u8> {
    let mut steps = Vec::new();
    for Line(step, row) in program![jump(1)].iter().chain(lines) {
        steps.resize(steps.len().next_multiple_of(SPACING.into()), Mark::BYTE);
        step.encode(&mut steps);
        steps.extend(row.iter().flat_map(|target| target.to_le_bytes()));
    }
    let step_bytes = steps.len() as u16;
    steps.extend([0; WINDOW]);

    let model = compile(r#"messages line until EOL; line = "a";"#).blob;
    let mut contents = *Tables::load(&model).unwrap().contents();
    let program = &mut contents.program;
    (program.steps, program.entries, program.idle) = (&steps, &[], &[]);
    (program.home, program.recovery) = (step(1), step(1));
    (program.stack, program.depth, program.queue, program.queue_bytes) = (STACK, 8, QUEUE, 8);
    (contents.step_bytes, contents.memory_bytes) = (step_bytes, 64);
    gramlet_gen::pack::encode(&contents)
}

fn jump(number: u16) -> Jump {
    Jump { target: step(number) }
}

fn push(value: u8, number: u16) -> Push {
    Push { target: step(number), value, first: 0 }
}

fn pop(count: u8) -> Pop {
    Pop { otherwise: FAIL, count }
}

/// Takes a byte from `low` to `high`, or else goes to a step.
fn take(low: u8, high: u8, otherwise: u16) -> Range {
    Range { otherwise: step(otherwise), form: test_form::TAKE, low, span: high - low }
}

/// The same, without taking it.
fn test(low: u8, high: u8, otherwise: u16) -> Range {
    Range { form: 0, ..take(low, high, otherwise) }
}

#[track_caller]
fn assert_refused(lines: &[Line]) {
    assert_eq!(Tables::load(&blob(lines)).err(), Some(LoadError::Malformed));
}

/// Also sees that the results of some input come to an end, and says how many there are.
#[track_caller]
fn assert_loads(lines: &[Line]) -> usize {
    let blob = blob(lines);
    let mut parser = Parser::untyped(Tables::load(&blob).unwrap(), [0; 64]).unwrap();
    let mut results = 0;
    parser.feed_with(b"ab0\xff", |_| results += 1);
    results
}

#[test]
fn a_cycle_must_take_a_byte() {
    assert_refused(&program![jump(1)]);
    assert_refused(&program![Set { slot: 0, value: 0 }, jump(1)]);
    assert_loads(&program![Take {}, jump(1)]);
}

#[test]
fn one_symbol_that_goes_round_is_enough() {
    let halt = Halt { otherwise: step(2) };
    assert_loads(&program![halt, take(0, 200, 4), jump(1), take(201, 255, 1), jump(1)]);
    assert_refused(&program![halt, take(0, 200, 4), jump(1), take(202, 255, 1), jump(1)]);
    // That symbol may be the end of input.
    assert_refused(&program![take(0, 255, 1), jump(1)]);
}

#[test]
fn a_cycle_that_no_one_symbol_can_follow_is_harmless() {
    assert_loads(&program![test(b'a', b'm', 3), test(b'n', b'z', 3), Take {}, jump(1)]);
    let round = |low| program![test(b'a', b'm', 4), test(low, b'z', 4), jump(1), Take {}, jump(1)];
    assert_loads(&round(b'n'));
    assert_refused(&round(b'm'));
}

#[test]
fn a_cycle_may_shrink_the_stack_but_not_keep_or_grow_it() {
    assert_loads(&program![take(b'a', b'b', 3), push(0, 1), pop(1) => [step(3)]]);
    assert_refused(&program![push(0, 2), pop(1) => [step(1)]]);
    assert_refused(&program![push(0, 1)]);
    // What is pushed decides where the pop goes.
    let returning =
        |value| program![push(value, 2), pop(2) => [step(1), step(3)], Take {}, jump(1)];
    assert_refused(&returning(0));
    assert_loads(&returning(1));
}

#[test]
fn a_program_may_not_fill_its_own_stack() {
    let filling = |slot| program![Set { slot, value: 1 }, pop(1) => [step(1)]];
    assert_refused(&filling(STACK));
    assert_loads(&filling(STACK - 1));
}

#[test]
fn a_program_may_not_fill_its_own_queue_of_held_bytes() {
    let filling = |step: Step| program![step, Take {}, jump(1)];
    assert_refused(&filling(Set { slot: QUEUE, value: 2 }.into()));
    assert_loads(&filling(Set { slot: QUEUE - 1, value: 2 }.into()));
    assert_refused(&filling(Move { from: 0, to: QUEUE - 4, length: 5 }.into()));
    assert_loads(&filling(Move { from: 0, to: QUEUE - 4, length: 4 }.into()));
    assert_refused(&filling(Keep { slot: QUEUE - 4, max: 4 }.into()));
    assert_loads(&filling(Keep { slot: QUEUE - 4, max: 3 }.into()));
}

#[test]
fn bytes_that_are_given_back_were_not_taken() {
    assert_refused(&program![Peek {}, Rewind {}, jump(1)]);
    assert_loads(&program![Peek {}, Rewind {}, Take {}, jump(1)]);
    // Only "ab" goes round here, and then only unless the `a` is taken after all.
    let looking = |taken| {
        program![
            test(b'a', b'a', 7),
            Peek {},
            test(b'b', b'b', 6),
            Rewind {},
            take(taken, taken, 1),
            Rewind {},
            Take {},
            jump(1),
        ]
    };
    assert_refused(&looking(b'b'));
    assert_loads(&looking(b'a'));
}

#[test]
fn every_arm_that_memory_can_choose_is_followed() {
    let switch = Switch { otherwise: FAIL, slot: 0, count: 2 };
    assert_refused(&program![switch => [step(2), step(1)], Take {}, jump(1)]);
    assert_loads(&program![switch => [step(2), step(2)], Take {}, jump(1)]);
    assert_refused(&program![AfterPoint { otherwise: step(1) }, Take {}, jump(1)]);
}

#[test]
fn ways_that_part_and_join_do_not_multiply() {
    let switch = Switch { otherwise: FAIL, slot: 0, count: 3 };
    let diamonds = (2..32).map(|next| Line(switch.into(), vec![step(next); 3]));
    assert_loads(&Vec::from_iter(diamonds.chain(program![Take {}, jump(1)])));
}

#[test]
fn no_way_leads_into_a_step_or_past_the_last() {
    assert_refused(&program![Take {}, Jump { target: step(3) + 1 }, jump(1)]);
    assert_refused(&program![Take {}, jump(3)]);
    assert_refused(&program![Take {}]);
}

#[test]
fn the_watchdog_ends_cycles_through_counters_and_results() {
    let counting = program![Exhausted { otherwise: FAIL, count: 0 }, jump(1)];
    assert_eq!(assert_loads(&counting), 4, "each byte is an error");
    assert_eq!(Tables::load(&blob(&counting)).unwrap().most_steps(), None);
    let failing = program![Count { slot: 0, most: 0 }, Take {}, jump(1)];
    for flood in [&program![Deliver {}][..], &failing] {
        assert!((5..=4 * 66).contains(&assert_loads(flood)), "about 64 results for each byte");
    }
}
