//! GIFs with one palette for the whole run, so that no colour flickers from frame to frame.

use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::film::Film;

/// The palette is learnt from about this many pixels of this many frames.
const SAMPLE_PIXELS: usize = 8_000;
const SAMPLE_FRAMES: u64 = 24;

/// About this share of the time goes to that.
const LEARNING: f64 = 0.15;

pub(super) fn write_gif(out: &mut dyn Write, film: &mut Film) -> io::Result<()> {
    encode(out, film).map_err(|error| match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    })
}

fn encode(out: &mut dyn Write, film: &mut Film) -> Result<(), EncodingError> {
    film.progress.pass = [0.0, LEARNING];
    let mut palette = Palette::learn(film);
    film.progress.pass = [LEARNING, 1.0];
    let [width, height] = film.size().map(|side| side as u16);
    let mut encoder = Encoder::new(out, width, height, &palette.rgb())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut frame = Frame { width, height, delay: 100 / film.fps, ..Frame::default() };
    if !film.is_opaque() {
        (frame.transparent, frame.dispose) = (Some(BACKGROUND), DisposalMethod::Background);
    }
    for index in 0..film.len() {
        frame.buffer =
            film.frame(index).as_chunks().0.iter().map(|&pixel| palette.index(pixel)).collect();
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner().map(drop)
}

/// The background has an entry to itself, so that it is exact.
const BACKGROUND: u8 = 255;

struct Palette {
    background: [u8; 4],
    colors: NeuQuant,
    /// The entry for each colour of 7 bits a channel, or [`BACKGROUND`] until it has been looked up.
    nearest: Vec<u8>,
}

impl Palette {
    fn learn(film: &mut Film) -> Self {
        let (background, frames) = (film.background().to_array(), film.len());
        let mut samples = Vec::new();
        for sample in 1..=SAMPLE_FRAMES {
            let pixels =
                film.frame((frames - 1).saturating_mul(sample) / SAMPLE_FRAMES).as_chunks().0;
            let drawn = || pixels.iter().filter(|&&pixel| !is_background(pixel, background));
            // Few pixels are taken many times over, as the learning needs its steps.
            let stride = drawn().count() / SAMPLE_PIXELS + 1;
            let taken: Vec<_> = drawn()
                .step_by(stride)
                .map(|&[red, green, blue, _]| [red, green, blue, 255])
                .collect();
            samples.extend(taken.iter().cycle().take(SAMPLE_PIXELS));
        }
        samples.resize(samples.len().max(1), background);
        let colors = NeuQuant::new(1, BACKGROUND.into(), samples.as_flattened());
        Self { background, colors, nearest: vec![BACKGROUND; 1 << 21] }
    }

    fn rgb(&self) -> Vec<u8> {
        [&self.colors.color_map_rgb(), &self.background[..3]].concat()
    }

    fn index(&mut self, pixel: [u8; 4]) -> u8 {
        if is_background(pixel, self.background) {
            return BACKGROUND;
        }
        let [red, green, blue, _] = pixel.map(|channel| channel >> 1);
        let known =
            &mut self.nearest[usize::from(red) << 14 | usize::from(green) << 7 | usize::from(blue)];
        if *known == BACKGROUND {
            *known = self.colors.index_of(&[red << 1, green << 1, blue << 1, 255]) as u8;
        }
        *known
    }
}

/// A GIF's pixel is opaque or not there at all.
fn is_background(pixel: [u8; 4], background: [u8; 4]) -> bool {
    pixel == background || pixel[3] < 128
}
