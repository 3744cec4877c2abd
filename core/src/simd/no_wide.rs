//! Stands in for `wide.rs` where there is no vector path.

pub(crate) type Wide = super::One;

pub(super) const NAME: &str = "scalar";

#[inline(always)]
pub(crate) fn wide() -> Option<Wide> {
    None
}

#[inline(always)]
pub(crate) fn enter<R>(_: Wide, kernel: impl FnOnce() -> R) -> R {
    kernel()
}
