//! The command line. Scripts rely on these spellings.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, value_parser};
use pyrotick::{Color, Effect};
use pyrotick_formats::parse_color;
use pyrotick_player::{LedOptions, MAX_LEDS, Options};

/// Watch, tune, render and convert particle effects. With no command, opens the gallery.
#[derive(Debug, Parser)]
#[command(name = "pyrotick", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) subcommand: Option<Subcommand>,
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Subcommand {
    /// Open a window, and reload the file whenever it is saved
    View(View),
    /// Print the built-in scenes
    List,
    /// Write a picture or an animation
    Render(Render),
    /// Print the state after each tick as JSON Lines
    Trace(Trace),
    /// Validate files and print the memory that they need, or run replays and compare them
    Check(Check),
    /// Write an effect as TOML, or an effect, a pattern or rules as const Rust or as a compiled file
    Convert(Convert),
    /// Print the JSON Schema of an effect file, for completion and checks in a TOML editor
    Schema {
        /// Print that of a rules file
        #[arg(long)]
        rules: bool,
    },
}

#[derive(Debug, Args)]
pub(crate) struct View {
    /// A built-in scene or a file
    pub(crate) source: PathBuf,
    /// Close the window after this many ticks
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,
    /// A colour such as 102030 or navy, in place of the scene's own
    #[arg(long, value_name = "COLOR", value_parser = background)]
    pub(crate) background: Option<Color>,
    /// Show it on a matrix of round LEDs such as 32x32, or on a strip such as 144
    #[arg(long, value_name = "WxH|N", value_parser = leds)]
    pub(crate) leds: Option<[u32; 2]>,
    /// Save a game as a replay
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) play: Play,
}

#[derive(Debug, Args)]
pub(crate) struct Render {
    /// A built-in scene or a file
    pub(crate) source: PathBuf,
    /// A .png of the last tick, a .gif or .apng of the whole run, or a name such as
    /// fire-%03d.png for a transparent PNG of each frame
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,
    /// How many ticks to run, at 60 a second [default: 300, to suit a scene that ends sooner, or all
    /// of a replay]
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,
    /// Frames a second of an animation [default: 50 for .gif, else 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=240))]
    pub(crate) fps: Option<u16>,
    /// Make the .png a transparent sprite sheet, with this grid of frames spread over the run
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = grid, conflicts_with = "fps")]
    pub(crate) sheet: Option<[u32; 2]>,
    /// Make the frames of an endless effect a seamless loop, which is --ticks long [default: about 180]
    #[arg(long = "loop")]
    pub(crate) is_loop: bool,
    /// A colour such as 102030, navy or `transparent`, in place of the scene's own
    #[arg(long, value_name = "COLOR", value_parser = background)]
    pub(crate) background: Option<Color>,
    /// Show it on a matrix of round LEDs such as 32x32, or on a strip such as 144
    #[arg(long, value_name = "WxH|N", value_parser = leds)]
    pub(crate) leds: Option<[u32; 2]>,
    #[command(flatten)]
    pub(crate) play: Play,
}

#[derive(Debug, Args)]
pub(crate) struct Trace {
    /// A built-in scene or a file
    pub(crate) source: PathBuf,
    /// How many ticks to run, at 60 a second [default: 300, until the scene ends, or all of a replay
    /// or of a game that is recorded]
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,
    /// Keep only the ticks that K divides
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    pub(crate) every: u64,
    /// Print counts in place of the lists
    #[arg(long)]
    pub(crate) summary: bool,
    /// Save a game as a replay
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) play: Play,
}

#[derive(Debug, Args)]
pub(crate) struct Check {
    /// Files or built-in scenes
    #[arg(value_name = "FILE", required = true)]
    pub(crate) sources: Vec<PathBuf>,
    /// How long to run a pattern or an effect at most, if it does not end sooner
    #[arg(long, value_name = "N", default_value_t = 3_600)]
    pub(crate) ticks: u64,
    #[command(flatten)]
    pub(crate) play: Play,
}

#[derive(Debug, Args)]
pub(crate) struct Convert {
    /// A built-in scene or a file
    pub(crate) source: PathBuf,
    /// A .toml, .rs or .ptk file, or a .h that has the .ptk as a C array
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,
    #[command(flatten)]
    pub(crate) play: Play,
}

/// How a source is played.
#[derive(Debug, Default, Args)]
pub(crate) struct Play {
    /// The seed of all randomness
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The frame, in place of the scene's own. Nothing is scaled: see --scale
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Where in the frame the source is placed
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    origin: Option<[f64; 2]>,
    /// Room for this many particles or bullets
    #[arg(long, value_name = "N", value_parser = capacity)]
    capacity: Option<u32>,
    /// Multiply every length and speed by this
    #[arg(long, value_name = "F", value_parser = scale, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// Turn the motion of a .pex, .plist or .json upside down
    #[arg(long)]
    flip_y: bool,
    /// A folder to look in first for the pictures that an effect names
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    pictures: Option<PathBuf>,
    /// An effect's target, or what a BulletML pattern aims at, while there is no mouse
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    target: Option<[f64; 2]>,
    /// How far outside the frame a pattern's bullets live on [default: 100]
    #[arg(long, value_name = "PX", value_parser = margin, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// A pattern's $rank, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "R", value_parser = share, allow_negative_numbers = true)]
    rank: Option<f64>,
    /// Give every $rand this value, from 0 to 1
    #[arg(long, value_name = "R", value_parser = share, allow_negative_numbers = true)]
    rand: Option<f64>,
}

impl Play {
    pub(crate) fn pictures(&self) -> Option<&Path> {
        self.pictures.as_deref()
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.seed = self.seed;
        options.fit.frame = self.size;
        options.fit.origin = self.origin;
        options.fit.capacity = self.capacity;
        options.fit.scale = self.scale;
        options.fit.flip_y = self.flip_y;
        options.fit.target = self.target;
        options.margin = self.margin;
        (options.rank, options.rand) = (self.rank, self.rand);
        options
    }

    /// The options of a command that shows a picture, perhaps on `leds`.
    pub(crate) fn options_on(&self, leds: Option<[u32; 2]>, background: Option<Color>) -> Options {
        let mut options = self.options();
        options.leds = LedOptions { size: leds, background, is_off: false };
        options
    }
}

fn pair(text: &str, separators: &[char]) -> Option<[f64; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let is_side = |side: &f64| *side >= 1.0 && side.fract() == 0.0;
    let sides = pair(text, &['x', 'X', '×']).filter(|sides| sides.iter().all(is_side));
    match sides.ok_or("write a width and a height, such as 800x600")? {
        sides if sides.iter().any(|&side| side > 8_192.0) => {
            Err("the limit of a frame is 8192 x 8192")
        }
        sides => Ok(sides.map(|side| side as u32)),
    }
}

fn leds(text: &str) -> Result<[u32; 2], String> {
    let [side, all] = MAX_LEDS;
    let sides = size(text).or_else(|_| size(&format!("{text}x1"))).ok();
    sides.filter(|&[width, height]| width.max(height) <= side && width * height <= all).ok_or_else(|| {
        format!("write a matrix such as 32x32 or a strip such as 144, within the limit of {side} on a side and {all} in all")
    })
}

fn grid(text: &str) -> Result<[u32; 2], &'static str> {
    size(text).map_err(|_| "write columns and rows, each from 1 to 8192, such as 8x4")
}

fn point(text: &str) -> Result<[f64; 2], &'static str> {
    let parts = pair(text, &[',']).filter(|parts| parts.iter().all(|part| part.abs() <= 32_000.0));
    parts.ok_or("write x and y, each from -32000 to 32000, such as 400,300")
}

fn capacity(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|&count| count <= Effect::MAX_CAPACITY);
    count.ok_or_else(|| format!("write a whole number up to the limit of {}", Effect::MAX_CAPACITY))
}

fn scale(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|factor| (0.001..=1_000.0).contains(factor));
    factor.ok_or("write a number from 0.001 to 1000, such as 0.5")
}

fn margin(text: &str) -> Result<f64, &'static str> {
    let px = text.parse().ok().filter(|px| (0.0..=32_000.0).contains(px));
    px.ok_or("write a number from 0 to 32000, such as 100")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("write a number from 0 to 1, such as 0.5")
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn background(text: &str) -> Result<Color, &'static str> {
    parse_color(text)
        .ok_or("write a colour such as 102030, navy, 'rgb(0, 0, 128)' or `transparent`")
}
