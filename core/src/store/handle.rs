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

/// Names one tenant of a slot. It could only be mistaken for another after 2³¹ of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    pub(crate) index: u32,
    pub(crate) generation: Generation,
}
