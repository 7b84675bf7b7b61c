//! Real G-code on async-gcode, which decodes numbers to `f64`.
#![no_std]
#![no_main]

use async_gcode::{Error, GCode, Literal, Parser, RealValue};
use core::hint::black_box;
use core::mem::take;
use peers::block_on;
use rig::totals::{self, ERRORS, Move};

peers::main!(|input| block_on(parse(input)), totals::report());

async fn parse(input: &[u8]) -> u32 {
    let mut parser =
        Parser::new(futures::stream::iter(input.iter().map(|&byte| Ok::<_, Error>(byte))));
    let mut line = Move::default();
    while let Some(item) = parser.next().await {
        match *black_box(&item) {
            Ok(GCode::Word('g', RealValue::Literal(Literal::RealNumber(code)))) => {
                line.is_move |= [0.0, 1.0].map(f64::to_bits).contains(&code.to_bits());
            }
            Ok(GCode::Word('x', RealValue::Literal(Literal::RealNumber(x)))) => {
                line.x = Some((x * 1000.0 + 0.5f64.copysign(x)) as i32);
            }
            Ok(GCode::Execute) => take(&mut line).count(),
            Ok(_) => {}
            Err(_) => {
                ERRORS.add(1);
                line = Move::default();
            }
        }
    }
    0
}
