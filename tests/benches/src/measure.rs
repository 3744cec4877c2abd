//! Timing, and the comparison of two sides.

use std::path::Path;
use std::process::{Command, Stdio};

/// The sides take turns at least this many times and for this long, and each keeps its best: other
/// work on the machine only ever slows a side down, and can last for seconds.
const ROUNDS: usize = 5;
const NANOS: f64 = 10e9;

/// The sides' evidence may differ by this share: their random numbers and rounding are not the same.
const TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    /// For one particle, sprite or bullet.
    pub(crate) nanos: f64,
    /// A count or a brightness, which shows that the work was done.
    pub(crate) evidence: f64,
}

type Side = Box<dyn Fn() -> Measurement>;

pub(crate) struct Row {
    pub(crate) workload: String,
    rival: &'static str,
    sides: [Side; 2],
}

impl Row {
    pub(crate) fn new(
        workload: &str,
        rival: &'static str,
        ours: impl Fn() -> Measurement + 'static,
        theirs: impl Fn() -> Measurement + 'static,
    ) -> Self {
        Self { workload: workload.into(), rival, sides: [Box::new(ours), Box::new(theirs)] }
    }

    /// Prints the row, if both sides did the same work, and says whether they did.
    pub(crate) fn compare(&self) -> bool {
        let Self { workload, rival, sides } = self;
        let (start, mut rounds) = (nanos_now(), Vec::new());
        while rounds.len() < ROUNDS || nanos_now() - start < NANOS {
            rounds.push(sides.each_ref().map(|side| side()));
        }
        let [ours, theirs] = [0, 1]
            .map(|side| rounds.iter().map(|round| round[side].nanos).fold(f64::INFINITY, f64::min));
        let [our_work, their_work] = rounds[0].map(|side| side.evidence);
        eprintln!(
            "{workload}: {ours:.2} ns ({our_work:.1}); {rival}: {theirs:.2} ns ({their_work:.1})"
        );
        let is_fair = (our_work / their_work - 1.0).abs() <= TOLERANCE;
        if is_fair {
            println!("{workload}\t{rival}\t{:.2}", theirs / ours);
        } else {
            eprintln!("error: the two sides did not do the same work");
        }
        is_fair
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
        match output.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(nanos), Ok(evidence)] => Measurement { nanos, evidence },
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
