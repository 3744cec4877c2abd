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
        self.words(super::as_words(record));
    }

    /// A hash of many words, in four chains that a processor can run side by side.
    pub(crate) fn of_bulk(words: &[u32]) -> u64 {
        let (quads, rest) = words.as_chunks::<4>();
        let mut chains = [const { Self::new() }; 4];
        for quad in quads {
            chains.iter_mut().zip(quad).for_each(|(chain, &word)| chain.word(word));
        }
        chains[0].words(rest);
        chains.iter().fold(0, |hash, chain| hash.rotate_left(16) ^ chain.finish())
    }

    pub(crate) const fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }
}

/// FNV-1a, for what a `const` is known by.
pub(crate) const fn hash_bytes(mut bytes: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), rest);
    }
    hash
}
