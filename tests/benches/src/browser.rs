//! What `rivals/in-chromium` runs: this program built for wasm, with the page as its clock and output.

use pyrotick::Blend;

use crate::fountain::{self, Work};
use crate::measure::Effort;
use crate::sprites;

#[expect(unsafe_code, reason = "imports can only be declared so")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    pub(crate) safe fn milliseconds() -> f64;
    safe fn wants_sprites() -> bool;
    safe fn report(number: f64);
}

pub(crate) fn main() {
    let measurement = if wants_sprites() {
        sprites::discs(Blend::ADD, 8, Effort::Whole)
    } else {
        fountain::run(100_000, Work::Sprites, Effort::Whole)
    };
    report(measurement.nanos);
    measurement.evidence.into_iter().for_each(|number| report(number));
}
