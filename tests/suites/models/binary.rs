//! Varints, counted arrays and regions read back what an encoder wrote, and nothing else.

use crate::Parsers;
use fastrand::Rng;
use serde_json::{Value, json};

const GRAMMAR: &str = r#"
start packet;
packet = length:u16(varint) within(length, records:record{0,3});
record =
    "v" value:i64(zigzag)                                              -> Signed
  | "a" count:u8(le) items:u32(varint){count, max = 3}                 -> Array
  | "r" size:u8(le) within(size, id:u8(le) rest:bytes(.., max = 5))    -> Region
  ;"#;

fn varint(value: u64) -> Vec<u8> {
    postcard::to_extend(&value, Vec::new()).unwrap()
}

fn record(random: &mut Rng) -> (Vec<u8>, Value) {
    match random.u8(..3) {
        0 => {
            let value = random.i64(..) >> random.u32(..64);
            (
                postcard::to_extend(&value, b"v".to_vec()).unwrap(),
                json!({"Signed": {"value": value}}),
            )
        }
        1 => {
            let items: Vec<_> =
                (0..random.usize(..=3)).map(|_| random.u32(..) >> random.u32(..32)).collect();
            let value = json!({"Array": {"count": items.len(), "items": items}});
            (postcard::to_extend(&items[..], b"a".to_vec()).unwrap(), value)
        }
        _ => {
            let bytes: Vec<_> = (0..random.usize(1..=6)).map(|_| random.u8(..)).collect();
            let value =
                json!({"Region": {"size": bytes.len(), "id": bytes[0], "rest": bytes[1..]}});
            (postcard::to_extend(&bytes[..], b"r".to_vec()).unwrap(), value)
        }
    }
}

#[test]
fn packets_agree_with_postcard_and_a_wrong_length_is_refused() {
    let (parsers, random) = (Parsers::new(GRAMMAR), &mut Rng::with_seed(1));
    for _ in 0..1000 {
        let (parts, records): (Vec<_>, Vec<_>) =
            (0..random.usize(..=3)).map(|_| record(random)).unzip();
        let body = parts.concat();
        let mut parse = |length: usize, body: &[u8]| {
            parsers.messages(&[&varint(length as u64), body].concat(), random)
        };
        assert_eq!(
            parse(body.len(), &body),
            [Some(json!({"length": body.len(), "records": records}))]
        );
        assert_eq!(parse(body.len() + 1, &body), [None]);
        if let Some((_, shorter)) = body.split_last() {
            assert_eq!(parse(shorter.len(), &body), [None]);
            assert_eq!(parse(shorter.len(), shorter), [None]);
        }
    }
}
