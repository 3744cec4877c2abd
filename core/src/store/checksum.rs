use bytemuck::Pod;

/// A 64-bit hash of a sequence of words.
///
/// Each round is one to one, so changing any single word always changes the result.
pub(crate) struct Checksum(u64);

impl Checksum {
    pub(crate) const fn new() -> Self {
        Self(0x7079_726f_7469_636b)
    }

    pub(crate) fn word(&mut self, word: u32) {
        self.0 = (self.0.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    pub(crate) fn words(&mut self, words: &[u32]) {
        words.iter().for_each(|&word| self.word(word));
    }

    pub(crate) fn record<T: Pod>(&mut self, record: &T) {
        self.words(bytemuck::cast_slice(core::slice::from_ref(record)));
    }

    pub(crate) const fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}
