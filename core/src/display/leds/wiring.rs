/// The way that the data line runs through a matrix, seen from the front.
///
/// ```
/// use pyrotick::Wiring;
///
/// // In at the bottom left, up the first column, and down the second.
/// const PANEL: Wiring = Wiring::COLUMNS.serpentine().starting_at_bottom();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Wiring {
    is_by_columns: bool,
    is_serpentine: bool,
    starts_right: bool,
    starts_at_bottom: bool,
}

impl Wiring {
    /// From the top left corner, along each row in turn.
    pub const ROWS: Self = Self {
        is_by_columns: false,
        is_serpentine: false,
        starts_right: false,
        starts_at_bottom: false,
    };

    /// From the top left corner, down each column in turn.
    pub const COLUMNS: Self = Self { is_by_columns: true, ..Self::ROWS };

    /// Every other row or column runs backwards.
    pub const fn serpentine(self) -> Self {
        Self { is_serpentine: true, ..self }
    }

    /// The first LED is on the right.
    pub const fn starting_right(self) -> Self {
        Self { starts_right: true, ..self }
    }

    /// The first LED is at the bottom.
    pub const fn starting_at_bottom(self) -> Self {
        Self { starts_at_bottom: true, ..self }
    }

    /// The column and row of each LED of a matrix of that size, in order.
    pub fn places(self, width: usize, height: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
        let flip = |at: usize, len: usize, is_flipped| if is_flipped { len - 1 - at } else { at };
        let (lines, len) = if self.is_by_columns { (width, height) } else { (height, width) };
        let (mut line, mut next) = (if len == 0 { lines } else { 0 }, 0);
        core::iter::from_fn(move || {
            if line == lines {
                return None;
            }
            let at = flip(next, len, self.is_serpentine && line % 2 == 1);
            let (x, y) = if self.is_by_columns { (line, at) } else { (at, line) };
            (line, next) = if next + 1 == len { (line + 1, 0) } else { (line, next + 1) };
            Some([flip(x, width, self.starts_right), flip(y, height, self.starts_at_bottom)])
        })
    }

    /// The same of a wall of panels that are each of that size and wired like this. The `chain` leads from
    /// panel to panel, of which there are so many across and down.
    ///
    /// ```
    /// use pyrotick::Wiring;
    ///
    /// // Four panels of 16 x 16: left to right along the top, and back along the bottom.
    /// let mut wall = Wiring::ROWS.serpentine().tiled([16, 16], Wiring::ROWS.serpentine(), [2, 2]);
    /// assert_eq!(wall.nth(2 * 256), Some([16, 16]));
    /// ```
    pub fn tiled(
        self,
        [width, height]: [usize; 2],
        chain: Self,
        [across, down]: [usize; 2],
    ) -> impl Iterator<Item = [usize; 2]> + Clone {
        chain.places(across, down).flat_map(move |[column, row]| {
            self.places(width, height).map(move |[x, y]| [column * width + x, row * height + y])
        })
    }
}
