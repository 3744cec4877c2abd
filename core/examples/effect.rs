//! The smallest effect: a burst of sparks, printed as text.

use pyrotick::{Canvas, Effect, Layer, Particles};

fn main() -> Result<(), pyrotick::Error> {
    const SPARKS: Effect = Effect::new(&[Layer::new().burst(60).speed(50.0).size(1.5)]);
    let mut sparks = Particles::new(SPARKS, [0; SPARKS.words()])?;
    sparks.fire((16, 12));
    sparks.advance(0.2);
    let mut pixels = [0; 32 * 24];
    Canvas::xrgb(&mut pixels, 32).draw(&sparks);
    for row in pixels.map(|pixel| ["  ", "..", "++", "##"][pixel as usize % 256 / 64]).chunks(32) {
        println!("{}", row.concat());
    }
    Ok(())
}
