//! Real receivers' logs on `std:nmea`.
#![no_std]
#![no_main]

mod nmea {
    gramlet::include_parser!("nmea");
}

use core::hint::black_box;
use nmea::{Parser, Sentence};
use rig::totals::{self, ERRORS, GGA, RMC, SATELLITES};

gramlet_bench::image!(
    Parser,
    Parser::new(),
    |result| match result {
        Ok(sentence) => count(sentence),
        Err(_) => ERRORS.add(1),
    },
    totals::report()
);

/// The totals read few fields, so all go through `black_box` to be produced all the same.
#[inline(always)]
fn count(sentence: Sentence) {
    match sentence {
        Sentence::Gga(gga) => {
            GGA.add(1);
            SATELLITES.add(black_box(&gga).satellites.unwrap_or(0).into());
        }
        Sentence::Rmc(rmc) => {
            RMC.add(1);
            black_box(&rmc);
        }
        Sentence::Gsa(gsa) => _ = black_box(&gsa),
        Sentence::Gsv(gsv) => _ = black_box(&gsv),
        Sentence::Vtg(vtg) => _ = black_box(&vtg),
        Sentence::Gll(gll) => _ = black_box(&gll),
        Sentence::Zda(zda) => _ = black_box(&zda),
        Sentence::Gst(gst) => _ = black_box(&gst),
        Sentence::Hdt(hdt) => _ = black_box(&hdt),
    }
}
