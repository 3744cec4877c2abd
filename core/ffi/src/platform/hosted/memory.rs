//! Memory from the heap.

use crate::status::Outcome;

pub(crate) type Block<T> = Vec<T>;
pub(crate) type Boxed<T> = Box<T>;
pub(crate) type List<T> = Vec<T>;

#[derive(Debug)]
pub(crate) struct Memory;

impl Memory {
    /// A file decides the length, so that may be more than there is.
    pub(crate) fn block<T: Copy>(&mut self, len: usize, blank: T) -> Outcome<Block<T>> {
        let mut block = Vec::new();
        block.try_reserve_exact(len).map_err(|_| {
            let bytes = len.saturating_mul(size_of::<T>());
            failure!(PYRO_NO_MEMORY, "this needs {bytes} bytes of RAM, which is more than there is")
        })?;
        block.resize(len, blank);
        Ok(block)
    }

    pub(crate) fn boxed<T>(&mut self, value: T) -> Outcome<Boxed<T>> {
        Ok(Box::new(value))
    }

    /// How much of the caller's memory is taken.
    pub(crate) fn used(&self) -> usize {
        0
    }

    /// Runs `take`, which keeps nothing that it has taken if it fails.
    pub(crate) fn attempt<T>(&mut self, take: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        take(self)
    }
}

pub(crate) fn push<T>(list: &mut List<T>, item: T) -> Outcome {
    list.push(item);
    Ok(())
}
