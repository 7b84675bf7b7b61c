//! Blobs that the generator did not write.

use crate::diagnostic::Sources;
use crate::grammar::{Algorithm, Grammar};
use crate::pgen;
use crate::tokens::{Purpose, compile};
use fastrand::Rng;
use gramlet::LoadError;
use gramlet::blob::{CRC, Input, MAGIC};
use gramlet::tokens::{Parser, Tables, TokenId, Tree};

fn blob(algorithm: Algorithm) -> Vec<u8> {
    let mut sources = Sources::new();
    let file = sources.add("sum.pgen", "sum: term ('+' term)*\nterm: N | '(' [sum] ')'");
    let grammar = Grammar { algorithm, depth: 8, ..pgen::read(&sources, file).unwrap() };
    compile(&grammar, Purpose::Tree).unwrap().blob
}

/// A blob with a few bits flipped, and its CRC made right again.
pub fn altered(rng: &mut Rng, original: &[u8]) -> Vec<u8> {
    let mut blob = original[..original.len() - 4].to_vec();
    for _ in 0..rng.usize(1..4) {
        let place = rng.usize(MAGIC.len()..blob.len());
        blob[place] ^= 1 << rng.u8(..8);
    }
    blob.extend(CRC.checksum(&blob).to_le_bytes());
    blob
}

#[test]
fn damage_and_the_wrong_parser_are_noticed() {
    let mut blob = blob(Algorithm::Ielr);
    assert_eq!(gramlet::Tables::load(&blob).err(), Some(LoadError::NotFor(Input::Bytes)));
    let too_small = Parser::new(Tables::load(&blob).unwrap(), [0; 2]);
    assert!(matches!(too_small, Err(LoadError::TooLarge { available: 4, .. })));
    blob[20] ^= 1;
    assert_eq!(Tables::load(&blob).err(), Some(LoadError::Damaged));
}

#[test]
fn whatever_loads_comes_to_an_end() {
    let mut rng = Rng::with_seed(1);
    let mut loaded = 0;
    for original in [Algorithm::Ll1, Algorithm::Ielr].map(blob) {
        for _ in 0..400 {
            let blob = altered(&mut rng, &original);
            let Ok(tables) = Tables::load(&blob) else { continue };
            let mut parser = Parser::new(tables, vec![0; tables.memory_words()]).unwrap();
            let mut tree = Tree::new(vec![0; tables.frames()]);
            for _ in 0..12 {
                let token = TokenId(rng.u16(1..6));
                let is_expected = parser.expects(token);
                let outcome = parser.push(token, (), |step| _ = tree.event(step));
                assert!(is_expected || outcome.is_err_and(|error| !error.expected.contains(token)));
            }
            loaded += 1;
        }
    }
    assert!(loaded > 200, "{loaded} blobs");
}
