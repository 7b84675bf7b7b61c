//! Requests to a device, from a browser and from a script.

use super::list;
use crate::bench::{choose, word};
use fastrand::Rng;

const BROWSER: &str = "\
    Connection: keep-alive\r\n\
    User-Agent: Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\r\n\
    Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8\r\n\
    Accept-Language: en-GB,en;q=0.5\r\n\
    Accept-Encoding: gzip, deflate\r\n\
    Cache-Control: no-cache\r\n";
const SCRIPT: &str = "User-Agent: curl/8.5.0\r\nAccept: */*\r\n";

pub fn write(random: &mut Rng, bytes: &mut Vec<u8>) -> u32 {
    let method = choose(random, &["GET", "GET", "GET", "POST", "PUT", "DELETE"]);
    let mut target = list(random.usize(1..=3), "/", || word(random, 3..=9));
    if random.bool() {
        target += &format!("?{}={}", word(random, 2..=6), random.u16(..));
    }
    let mut head = format!("{method} /{target} HTTP/1.1\r\nHost: 192.168.1.{}\r\n", random.u8(2..));
    head += choose(random, &[BROWSER, SCRIPT]);
    if random.bool() {
        head += &format!("Authorization: Bearer {:032x}\r\n", random.u128(..));
    }
    if method.starts_with('P') {
        let length = random.u16(2..2000);
        head += &format!("Content-Type: application/json\r\nContent-Length: {length}\r\n");
    }
    bytes.extend((head + "\r\n").bytes());
    1
}
