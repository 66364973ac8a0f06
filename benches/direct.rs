//! The work of a request alone, which `benches/interfaces.py` compares each interface with. It
//! talks as `tests/bindings/callers/caller.c` does.

use std::io::stdin;
use std::time::Instant;

use wuzi::EngineOptions;
use wuzi::unstable::api::{Answer, Caps, Route};
use wuzi::unstable::engine::Inline;

fn main() {
    let inline = Inline::new(EngineOptions::default().table_mb);
    for line in stdin().lines().map_while(Result::ok) {
        let [count, route, body] = Vec::from_iter(line.splitn(3, ' '))[..] else {
            panic!("{line}")
        };
        let (route, began) = (Route::named(route).expect(route), Instant::now());
        let answer =
            |_, _| match route.answer(body.as_bytes(), &Caps::LOCAL, Instant::now()).expect(body) {
                Answer::Reply(json) => json,
                Answer::Job(plan, subject) => inline.run(plan).to_json(&subject),
            };
        let reply = (0..count.parse::<u32>().expect(count)).fold(String::new(), answer);
        println!("{} {reply}", began.elapsed().as_nanos());
    }
}
