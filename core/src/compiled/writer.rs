//! The reverse of the reader. It lies in the core, as only that can see the settings.

use super::allowed::{Allowed, Scaling};
use super::storage::Needs;

/// Where a file is written to.
pub trait Sink {
    /// How many bytes it has.
    fn end(&self) -> usize;
    /// Puts `bytes` before the byte `at` some offset.
    fn insert(&mut self, at: usize, bytes: &[u8]);
    /// Keeps `texels` apart from those bytes, once, and returns how many texels come before them.
    fn texels(&mut self, texels: &[u32]) -> usize;
}

/// Scaling about an origin, which moves `from` one place `to` another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the line above has them")]
pub struct Rescale {
    pub scale: f64,
    pub from: [f64; 2],
    pub to: [f64; 2],
}

pub(super) struct Writer<'w> {
    sink: &'w mut dyn Sink,
    rescale: Option<Rescale>,
    pub(super) needs: Needs,
}

impl<'w> Writer<'w> {
    pub(super) fn new(sink: &'w mut dyn Sink, rescale: Option<Rescale>) -> Self {
        Self { sink, rescale, needs: Needs::default() }
    }

    pub(super) fn put(&mut self, bytes: &[u8]) {
        self.sink.insert(self.sink.end(), bytes);
    }

    pub(super) fn integer(&mut self, number: i64) {
        self.put(&varint(number));
    }

    pub(super) fn index(&mut self, index: usize) {
        self.integer(index as i64);
    }

    /// Writes a number, which is along that `axis` if it is a place.
    pub(super) fn scaled(&mut self, number: i64, allowed: &Allowed, axis: usize) {
        // What is out of range stands for "none" or "everywhere".
        let Some(Rescale { scale, from, to }) = self.rescale.filter(|_| allowed.has(number)) else {
            return self.integer(number);
        };
        let scaled = match allowed.scaling {
            Scaling::None => return self.integer(number),
            Scaling::Length => number as f64 * scale,
            Scaling::Reach => (number as f64 * scale).max(allowed.range[0] as f64),
            Scaling::Place => 65_536.0 * to[axis] + (number as f64 - 65_536.0 * from[axis]) * scale,
            Scaling::Density => number as f64 / scale,
        };
        self.integer((scaled + 0.5_f64.copysign(scaled)) as i64);
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.index(bytes.len());
        self.put(bytes);
    }

    /// Writes what `write` does, after its length.
    pub(super) fn enclosed(&mut self, write: &mut dyn FnMut(&mut Self)) {
        let start = self.sink.end();
        write(self);
        self.sink.insert(start, &varint((self.sink.end() - start) as i64));
    }

    pub(super) fn field(&mut self, tag: usize, write: &mut dyn FnMut(&mut Self)) {
        self.index(tag);
        self.enclosed(write);
    }

    /// Whether such numbers are written otherwise than they are.
    pub(super) fn changes(&self, allowed: &Allowed) -> bool {
        self.rescale.is_some() && allowed.scaling != Scaling::None
    }

    pub(super) fn texels(&mut self, texels: &[u32]) {
        let offset = self.sink.texels(texels);
        self.index(offset);
        self.index(texels.len());
    }
}

fn varint(number: i64) -> heapless::Vec<u8, 10> {
    let zigzag = ((number << 1) ^ (number >> 63)) as u64;
    let last = zigzag.max(1).ilog2() / 7;
    (0..=last).map(|at| (zigzag >> (7 * at)) as u8 & 127 | u8::from(at < last) << 7).collect()
}
