//! Sends each protocol's parser a million messages, damages some, and prints what was delivered.
//!
//! It fails if an intact message is lost after an intact terminator. `docs/safety.md` has the method.

mod pool;
mod protocol;
mod trial;

use protocol::PROTOCOLS;
use std::thread;

const MESSAGES: usize = 1_000_000;

fn main() {
    let trials = PROTOCOLS.each_ref().map(|it| thread::spawn(|| trial::run(it, MESSAGES)));
    println!("protocol\tintact\tdelivered\tlost after a terminator\twrong accepted");
    for (protocol, trial) in PROTOCOLS.iter().zip(trials) {
        let tally = trial.join().expect("the parser has kept its promise");
        let share = 100.0 * tally.delivered as f64 / tally.intact as f64;
        let lost = match protocol.terminators {
            [] => String::new(),
            _ => tally.lost_after_terminator.to_string(),
        };
        println!("{}\t{}\t{share:.3}%\t{lost}\t{}", protocol.name, tally.intact, tally.wrong);
    }
}

#[test]
fn a_short_stream_loses_only_the_neighbours_of_damaged_messages() {
    for protocol in PROTOCOLS.iter().filter(|it| it.is_promised()) {
        let tally = trial::run(protocol, 2000);
        assert!((1700..1900).contains(&tally.intact), "{}: {tally:?}", protocol.name);
        assert!(tally.delivered > 1600, "{}: {tally:?}", protocol.name);
    }
}
