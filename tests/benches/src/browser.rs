//! What `rivals/in-chromium` runs: this program built for wasm, with the page as its clock and output.

use pyrotick::Blend;

use crate::fountain::{self, Work};
use crate::frames::{self, Target};
use crate::measure::Effort;
use crate::sprites;

#[expect(unsafe_code, reason = "imports can only be declared so")]
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    pub(crate) safe fn milliseconds() -> f64;
    safe fn workload() -> u32;
    safe fn report(number: f64);
}

pub(crate) fn main() {
    let measurement = match workload() {
        0 => fountain::run(100_000, Work::Sprites, Effort::Whole),
        1 => sprites::discs(Blend::ADD, 8, Effort::Whole),
        _ => frames::all_effects(Target::Xrgb, Effort::Whole),
    };
    report(measurement.nanos);
    measurement.evidence.into_iter().for_each(|number| report(number));
}
