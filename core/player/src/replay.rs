//! A game as a file. `docs/shooter.md` gives the layout.

use pyrotick_formats::Error;
use pyrotick_scenes::shooter::{Controls, Game, STAGE};

use crate::scene::TICK_RATE;

/// Like a PNG's, it shows up a transfer that took the file for text.
const SIGNATURE: [u8; 8] = *b"\x89PYR\r\n\x1a\n";
const VERSION: u32 = 1;
/// The signature, the file's length, the version and the CRC, which every version has.
const ENVELOPE_BYTES: usize = SIGNATURE.len() + 3 * 4;

/// The gameplay is checked at each multiple of this, and at the last tick.
pub(crate) const CHECK_TICKS: usize = TICK_RATE as usize;
/// Ten hours, which always fit in a file that can be read.
pub(crate) const MAX_TICKS: usize = 10 * 3_600 * TICK_RATE as usize;

/// A seed, the controls of every tick, and checksums of the gameplay that they gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    pub(crate) seed: u64,
    pub(crate) controls: Vec<Controls>,
    pub(crate) checksums: Vec<u64>,
    /// Whether it was recorded up to a defeat or a victory. A file does not say.
    pub(crate) has_ending: bool,
}

impl Replay {
    /// Whether a file is meant as a replay, though it may be cut short or damaged.
    pub fn is_meant(name: &str, bytes: &[u8]) -> bool {
        let wrong = bytes.iter().zip(SIGNATURE).filter(|(byte, wanted)| *byte != wanted).count();
        let is_signed = match bytes.len() {
            0 => false,
            1..8 => wrong == 0,
            _ => wrong <= 1 || bytes.starts_with(&SIGNATURE[..4]),
        };
        is_signed || name.to_lowercase().ends_with(".replay")
    }

    /// Reads the contents of a file. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// It is no replay, is cut short or damaged, or is of another version or stage.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        unseal(bytes).and_then(Self::read).map_err(|message| Error::new(name, message))
    }

    fn read(mut body: Reader<'_>) -> Result<Self, String> {
        let [name_len] = body.take("the stage's name")?;
        let stage = body.take_slice(name_len.into(), "the stage's name")?;
        if stage != STAGE.as_bytes() {
            let stage = stage.escape_ascii();
            return Err(format!("is a replay of the stage `{stage}`, and there is only `{STAGE}`"));
        }
        let seed = u64::from_le_bytes(body.take("the seed")?);
        let ticks = u32::from_le_bytes(body.take("the number of ticks")?) as usize;
        if ticks > MAX_TICKS {
            return Err(format!("has {ticks} ticks, over the limit of {MAX_TICKS} for a replay"));
        }
        let mut controls = Vec::new();
        while controls.len() < ticks {
            let at = body.at;
            let [count, held @ ..] = body.take::<4>("the controls")?;
            let held =
                Controls::from_bytes(held).ok_or_else(|| invalid(at, "an unknown button"))?;
            if count == 0 || controls.len() + usize::from(count) > ticks {
                return Err(invalid(at, "controls that are held for no tick, or past the last"));
            }
            controls.extend(std::iter::repeat_n(held, count.into()));
        }
        let checksums = (0..ticks.div_ceil(CHECK_TICKS))
            .map(|_| body.take("the checksums").map(u64::from_le_bytes))
            .collect::<Result<_, _>>()?;
        if body.at < body.bytes.len() {
            return Err(invalid(body.at, "bytes after the last checksum"));
        }
        Ok(Self { seed, controls, checksums, has_ending: false })
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = vec![STAGE.len() as u8];
        body.extend(STAGE.as_bytes());
        body.extend(self.seed.to_le_bytes());
        body.extend((self.controls.len() as u32).to_le_bytes());
        for run in self.controls.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255)) {
            body.push(run.len() as u8);
            body.extend(run[0].to_bytes());
        }
        body.extend(self.checksums.iter().flat_map(|checksum| checksum.to_le_bytes()));

        let length = (ENVELOPE_BYTES + body.len()) as u32;
        let mut file =
            [&SIGNATURE[..], &length.to_le_bytes(), &VERSION.to_le_bytes(), &body].concat();
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// The seed of its game.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.controls.len() as u64
    }

    /// Whether it is an unfinished game in which nothing was touched after the first second, as
    /// when a stray click has started it.
    pub(crate) fn is_false_start(&self) -> bool {
        let mut later = self.controls.iter().skip(TICK_RATE as usize);
        !self.has_ending && later.all(|&controls| controls == Controls::NONE)
    }

    /// Plays it without particles, and returns the game as it ends. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// The first checked tick at which the gameplay is not what was recorded.
    pub fn check(&self, name: &str) -> Result<Game<Vec<u32>>, Error> {
        let mut game = Game::new(|words| vec![0; words]).expect("the blocks are as asked for");
        game.restart(self.seed);
        for (controls, &recorded) in self.controls.chunks(CHECK_TICKS).zip(&self.checksums) {
            controls.iter().for_each(|&controls| game.step(controls));
            let (tick, played) = (game.tick(), game.checksum());
            if played != recorded {
                let message = format!(
                    "differs at tick {tick}: the checksum is {played:016x}, and {recorded:016x} was \
                     recorded"
                );
                return Err(Error::new(name, message));
            }
        }
        Ok(game)
    }

    /// What was recorded of the gameplay after that many ticks, if it is checked then.
    pub(crate) fn checksum_at(&self, tick: usize) -> Option<u64> {
        let ticks = self.controls.len();
        let is_checked = tick == ticks || tick < ticks && tick.is_multiple_of(CHECK_TICKS);
        self.checksums.get(tick.checked_sub(1)? / CHECK_TICKS).copied().filter(|_| is_checked)
    }
}

fn invalid(at: usize, what: &str) -> String {
    format!("is not a valid replay: byte {at} has {what}")
}

/// The body of a file that is whole, and of our version.
fn unseal(bytes: &[u8]) -> Result<Reader<'_>, String> {
    let given = bytes.len();
    if !SIGNATURE.starts_with(&bytes[..given.min(SIGNATURE.len())]) {
        return Err(
            "is not a replay, or is damaged: it does not start with a replay's signature".into()
        );
    }
    let (sealed, crc) = (bytes.split_last_chunk().filter(|_| given >= ENVELOPE_BYTES))
        .ok_or_else(|| format!("is cut short: it has {given} bytes, less than any replay"))?;
    let mut reader = Reader { bytes: sealed, at: SIGNATURE.len() };
    let length = u32::from_le_bytes(reader.take("the length")?) as usize;
    let version = u32::from_le_bytes(reader.take("the version")?);
    if given < length {
        Err(format!("is cut short: it has {given} of its {length} bytes"))
    } else if given > length {
        Err(format!("is damaged: it has {given} bytes, and says that it has {length}"))
    } else if crc32fast::hash(sealed) != u32::from_le_bytes(*crc) {
        Err("is damaged: its bytes do not match its CRC".into())
    } else if version != VERSION {
        Err(format!("is a replay of version {version}, and this Pyrotick reads version {VERSION}"))
    } else {
        Ok(reader)
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn take_slice(&mut self, count: usize, what: &str) -> Result<&'a [u8], String> {
        let taken = self.bytes.get(self.at..self.at + count);
        let taken = taken.ok_or_else(|| invalid(self.at, &format!("too little of {what}")))?;
        self.at += count;
        Ok(taken)
    }

    fn take<const N: usize>(&mut self, what: &str) -> Result<[u8; N], String> {
        self.take_slice(N, what).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }
}
