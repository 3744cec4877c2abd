/// A rectangle of a canvas's own pixels, counted from its first.
///
/// ```
/// use pyrotick::PixelRect;
///
/// let (last, now) = (PixelRect::new(0, 4, 2, 2), PixelRect::new(6, 5, 3, 3));
/// assert_eq!(last.union(now), PixelRect::new(0, 4, 9, 4));
/// assert_eq!(now.union(PixelRect::EMPTY), now);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// Its first column.
    pub left: usize,
    /// Its first row.
    pub top: usize,
    /// How many columns it has.
    pub width: usize,
    /// How many rows it has.
    pub height: usize,
}

impl PixelRect {
    /// No pixels.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// The rectangle of that corner and size.
    pub const fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self { left, top, width, height }
    }

    /// Whether it has no pixels.
    pub const fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The least rectangle that holds the pixels of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if other.is_empty() { self } else { other };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let ([right, bottom], [other_right, other_bottom]) = (self.end(), other.end());
        Self::new(left, top, right.max(other_right) - left, bottom.max(other_bottom) - top)
    }

    /// The column and the row after its last.
    pub(super) fn end(&self) -> [usize; 2] {
        [self.left.saturating_add(self.width), self.top.saturating_add(self.height)]
    }
}
