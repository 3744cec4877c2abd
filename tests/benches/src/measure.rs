//! Timing, and the comparison of two sides.

use std::path::Path;
use std::process::{Command, Stdio};

/// The sides take turns at least this many times and for this long, and each keeps its best: other
/// work on the machine only ever slows a side down, and can last for seconds.
const ROUNDS: usize = 5;
const NANOS: f64 = 10e9;

/// The sides' evidence may differ by this share: their random numbers and rounding are not the same.
const TOLERANCE: f64 = 0.02;

#[derive(Clone)]
pub(crate) struct Measurement {
    /// For one particle, sprite, bullet or frame.
    pub(crate) nanos: f64,
    /// Counts, distances or brightnesses, which show that the work was done. A side that cannot tell
    /// the last of them leaves those out.
    pub(crate) evidence: Vec<f64>,
}

impl Measurement {
    fn is_same_work(&self, other: &Self, tolerance: f64) -> bool {
        let mut pairs = self.evidence.iter().zip(&other.evidence).peekable();
        pairs.peek().is_some() && pairs.all(|(one, other)| (one / other - 1.0).abs() <= tolerance)
    }
}

/// How much of its work a side does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Whole,
    /// It skips half, to prove that the evidence would show that.
    Half,
}

impl Effort {
    /// How much of `amount` that is.
    pub(crate) fn of(self, amount: usize) -> usize {
        if self == Self::Half { amount / 2 } else { amount }
    }
}

pub(crate) struct Row {
    pub(crate) workload: String,
    rival: &'static str,
    ours: Box<dyn Fn(Effort) -> Measurement>,
    theirs: Box<dyn Fn() -> Measurement>,
    is_swapped: bool,
    tolerance: f64,
    /// The pixels that each frame covers, if its times are those of whole frames.
    covered: Option<Box<dyn Fn() -> f64>>,
}

impl Row {
    pub(crate) fn new(
        workload: &str,
        rival: &'static str,
        ours: impl Fn(Effort) -> Measurement + 'static,
        theirs: impl Fn() -> Measurement + 'static,
    ) -> Self {
        let (ours, theirs) = (Box::new(ours), Box::new(theirs));
        Self {
            workload: workload.into(),
            rival,
            ours,
            theirs,
            is_swapped: false,
            tolerance: TOLERANCE,
            covered: None,
        }
    }

    /// For a row whose workload is the outside program, and whose rival is in this one.
    pub(crate) fn swapped(self) -> Self {
        Self { is_swapped: true, ..self }
    }

    /// For a rival whose evidence is known to be off by up to this share.
    pub(crate) fn within(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// For a row of whole frames, whose sprites cover that many pixels.
    pub(crate) fn of_frames(self, covered: impl Fn() -> f64 + 'static) -> Self {
        Self { covered: Some(Box::new(covered)), ..self }
    }

    /// Prints the row, if both sides did the same work, and says whether they did.
    pub(crate) fn compare(&self) -> bool {
        let Self { workload, rival, .. } = self;
        let (start, mut rounds) = (nanos_now(), Vec::new());
        while rounds.len() < ROUNDS || nanos_now() - start < NANOS {
            rounds.push([(self.ours)(Effort::Whole), (self.theirs)()]);
        }
        let is_blind = (self.ours)(Effort::Half).is_same_work(&rounds[0][1], self.tolerance);
        let is_fair = rounds.iter().all(|[ours, theirs]| ours.is_same_work(theirs, self.tolerance));
        let [(ours, our_work), (theirs, their_work)] =
            [self.is_swapped, !self.is_swapped].map(|side| {
                let times = rounds.iter().map(|round| round[usize::from(side)].nanos);
                (times.fold(f64::INFINITY, f64::min), &rounds[0][usize::from(side)].evidence)
            });
        let [our_time, their_time] = [ours, theirs].map(|nanos| match &self.covered {
            Some(covered) => format!("{:.2} ms, {:.2} ns a pixel", nanos / 1e6, nanos / covered()),
            None => format!("{nanos:.2} ns"),
        });
        eprintln!("{workload}: {our_time} {our_work:.2?}; {rival}: {their_time} {their_work:.2?}");
        match (is_fair, is_blind) {
            (false, _) => eprintln!("error: the two sides did not do the same work"),
            (true, true) => {
                eprintln!("error: the evidence is the same with half of the work skipped")
            }
            (true, false) => println!("{workload}\t{rival}\t{:.2}", theirs / ours),
        }
        is_fair && !is_blind
    }
}

pub(crate) fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The nanoseconds that `work` takes for each of the items that it says it did.
pub(crate) fn nanos_each(work: impl FnOnce() -> usize) -> f64 {
    let start = nanos_now();
    let items = work();
    (nanos_now() - start) / items as f64
}

#[cfg(not(target_arch = "wasm32"))]
fn nanos_now() -> f64 {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as f64
}

#[cfg(target_arch = "wasm32")]
fn nanos_now() -> f64 {
    crate::browser::milliseconds() * 1e6
}

/// A side that is a program in the folder `RIVALS`, and prints its time and its evidence.
pub(crate) fn rival(command: &str) -> impl Fn() -> Measurement + use<> {
    let words: Vec<String> = command.split(' ').map(String::from).collect();
    move || {
        let folder = std::env::var_os("RIVALS").expect("run this through tests/benches/compare");
        let output = Command::new(Path::new(&folder).join(&words[0]))
            .args(&words[1..])
            .stderr(Stdio::inherit())
            .output();
        let output = String::from_utf8(output.expect("a rival is not built").stdout).unwrap();
        match output.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>().as_deref() {
            Ok([nanos, evidence @ ..]) => Measurement { nanos: *nanos, evidence: evidence.into() },
            _ => panic!("`{}` printed {output:?}", words.join(" ")),
        }
    }
}

/// The generator of the rivals in C.
pub(crate) struct Xorshift(pub(crate) u32);

impl Xorshift {
    pub(crate) fn next(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// From 0 up to 1.
    pub(crate) fn unit(&mut self) -> f64 {
        f64::from(self.next() >> 8) / f64::from(1 << 24)
    }
}
