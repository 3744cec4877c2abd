use bytemuck::{Pod, Zeroable};

/// How many times a slot has been taken or given back. It is odd while the slot is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Generation(u32);

impl Generation {
    pub(crate) const fn is_live(self) -> bool {
        self.0 % 2 == 1
    }

    /// Takes a free slot, or frees a taken one.
    pub(crate) const fn advance(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }
}

/// A slot's index, and the generation that the handle was issued in. It could only be mistaken for
/// another after the slot has been used 2³¹ times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    pub(crate) index: u32,
    pub(crate) generation: Generation,
}

impl Handle {
    /// Whether this handle is still good for its slot, which is now in that `generation`.
    pub(crate) const fn is_for(self, generation: Generation) -> bool {
        self.generation.0 == generation.0 && generation.is_live()
    }

    pub(crate) const fn to_bits(self) -> u64 {
        (self.generation.0 as u64) << 32 | self.index as u64
    }

    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: Generation((bits >> 32) as u32) }
    }
}
