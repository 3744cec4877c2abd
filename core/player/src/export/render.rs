//! A run of a source as image files.

use std::io::{self, Write};

use pyrotick::Color;

use super::Refusal;
use super::film::Film;
use super::gif_file::write_gif;
use super::png_file::{write_apng, write_png};
use crate::looping::Loop;
use crate::replay::Replay;
use crate::scene::{Input, Scene};
use crate::source::{Options, Source};

/// How long a scene that does not end sooner is run.
pub const DEFAULT_TICKS: u64 = 300;

const MAX_SHEET_SIDE: usize = 8_192;

/// The files that a run is made into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pictures {
    /// A PNG of its last moment.
    Still,
    /// A PNG for each frame.
    Frames,
    /// A PNG with so many columns and rows of frames in reading order, spread evenly over the run.
    Sheet([u32; 2]),
    /// An animated PNG.
    Apng,
    /// An animated GIF.
    Gif,
}

/// What to render. Whatever is left out follows from the source and the kind of pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// The files to make.
    pub pictures: Pictures,
    /// The length of the run.
    pub ticks: Option<u64>,
    /// The frames to a second.
    pub fps: Option<u16>,
    /// Whether an endless effect comes round without a seam.
    pub is_loop: bool,
    /// What it is shown on.
    pub background: Option<Color>,
}

/// A run that is ready to be written.
#[derive(Debug)]
pub struct Render {
    film: Film,
    pictures: Pictures,
}

impl Render {
    /// Sets up that `shot` of `source`. As it is written, `on_progress` hears the share that is done.
    ///
    /// # Errors
    ///
    /// The source cannot be played, or not as the shot asks.
    pub fn new(
        source: &Source,
        options: &Options,
        shot: Shot,
        on_progress: impl FnMut(f64) + 'static,
    ) -> Result<Self, Refusal> {
        let Shot { pictures, ticks, .. } = shot;
        let fps = shot.fps.unwrap_or(if pictures == Pictures::Gif { 50 } else { 60 });
        if pictures == Pictures::Gif && (fps > 50 || !100_u16.is_multiple_of(fps)) {
            let mend = "a GIF counts in hundredths of a second: use --fps 50, 25, 20 or 10";
            return Err(Refusal::Settings(mend.into()));
        }
        // These two go into other engines, which have backgrounds of their own.
        let is_for_engines = matches!(pictures, Pictures::Frames | Pictures::Sheet(_));
        let background = shot.background.or(is_for_engines.then_some(Color::TRANSPARENT));
        let mut film = match (source, shot.is_loop) {
            (Source::Effect(file), true) => {
                Film::looping(Loop::new(file, options, ticks)?, fps, background)
            }
            (_, true) => {
                let mend = format!("{}: only an effect can loop; leave out --loop", source.name());
                return Err(Refusal::Settings(mend));
            }
            (_, false) => {
                let mut scene = source.start(options)?;
                let ticks = ticks.or(source.replay().map(Replay::ticks));
                let ticks = ticks.unwrap_or_else(|| match ticks_to_finish(&mut *scene) {
                    // The last tick of a scene that has finished is empty.
                    Some(ticks) if pictures == Pictures::Still => ticks.div_ceil(3),
                    Some(ticks) => ticks,
                    None => DEFAULT_TICKS,
                });
                Film::new(scene, options.seed, ticks, fps, background)
            }
        };
        film.progress.listener = Box::new(on_progress);
        if let Pictures::Sheet(grid) = pictures
            && let [across, down] = sheet_size(&film, grid)
            && across.max(down) > MAX_SHEET_SIDE
        {
            return Err(Refusal::Settings(format!(
                "the sheet would be {across} x {down}, over the limit of 8192 x 8192 for a frame; \
                 use fewer frames, or a smaller --size with --scale"
            )));
        }
        Ok(Self { film, pictures })
    }

    /// How many files it makes.
    pub fn files(&self) -> u64 {
        if self.pictures == Pictures::Frames { self.film.len() } else { 1 }
    }

    /// Writes the one of them at `index`.
    ///
    /// # Errors
    ///
    /// `out` has failed.
    pub fn write(&mut self, index: u64, out: &mut dyn Write) -> io::Result<()> {
        let film = &mut self.film;
        let (size, is_opaque) = (film.size(), film.is_opaque());
        match self.pictures {
            Pictures::Still => write_png(out, size, is_opaque, film.last_frame()),
            Pictures::Frames => write_png(out, size, is_opaque, film.frame(index)),
            Pictures::Sheet(grid) => {
                write_png(out, sheet_size(film, grid), is_opaque, &sheet(film, grid))
            }
            Pictures::Apng => write_apng(out, film),
            Pictures::Gif => write_gif(out, film),
        }
    }

    /// The [`troubles`](Scene::troubles) of what has been written.
    pub fn troubles(&self) -> Vec<String> {
        self.film.scene().troubles()
    }
}

fn ticks_to_finish(scene: &mut dyn Scene) -> Option<u64> {
    (1..=DEFAULT_TICKS).find(|_| {
        scene.step(&Input::default());
        scene.status().is_finished
    })
}

fn sheet_size(film: &Film, grid: [u32; 2]) -> [usize; 2] {
    [0, 1].map(|axis| film.size()[axis].saturating_mul(grid[axis] as usize))
}

fn sheet(film: &mut Film, grid: [u32; 2]) -> Vec<u8> {
    let ([columns, rows], [width, height]) = (grid.map(|count| count as usize), film.size());
    let [across, down] = sheet_size(film, grid);
    let mut rgba = vec![0; 4 * across * down];
    for index in 0..columns * rows {
        let corner = index / columns * height * across + index % columns * width;
        let lines = rgba[4 * corner..].chunks_mut(4 * across);
        for (line, drawn) in lines.zip(film.part(index, columns * rows).chunks(4 * width)) {
            line[..drawn.len()].copy_from_slice(drawn);
        }
    }
    rgba
}
