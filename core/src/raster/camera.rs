use crate::math::{Fx, Rect, Vec2, saturate};

/// How many pixels a sprite can reach beyond its size: the smallest are drawn larger than they
/// are, and edges are soft.
const MARGIN: i32 = 2;

/// Which part of the world a [`Canvas`](super::Canvas) shows: `screen = (world - offset) * zoom`.
///
/// ```
/// use pyrotick::{Camera, Vec2};
///
/// let camera = Camera::new((100, 50), 2);
/// assert_eq!(camera.to_screen((110, 60)), Vec2::from((20, 20)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    pub(super) offset: Vec2,
    pub(super) zoom: Fx,
}

impl Default for Camera {
    /// Shows the world as it is.
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Camera {
    pub(crate) const PLAIN: Self = Self { offset: Vec2::ZERO, zoom: Fx::ONE };

    /// Shows the point `offset` at the top left corner, and everything `zoom` times as large. A zoom
    /// that is not positive shows nothing.
    pub fn new(offset: impl Into<Vec2>, zoom: impl Into<Fx>) -> Self {
        Self { offset: offset.into(), zoom: zoom.into().max(Fx::ZERO) }
    }

    /// Shows all of `world`, centred and as large as fits, on a screen of that width and height.
    pub fn fit(world: Rect, screen: impl Into<Vec2>) -> Self {
        let (size, screen) = (world.max - world.min, screen.into());
        let zoom = (screen.x / size.x).min(screen.y / size.y);
        Self::new(world.min + (size - screen / zoom) / 2, zoom)
    }

    /// The point of the world at the top left corner.
    pub const fn offset(&self) -> Vec2 {
        self.offset
    }

    /// Pixels on the screen to one in the world.
    pub const fn zoom(&self) -> Fx {
        self.zoom
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, world: impl Into<Vec2>) -> Vec2 {
        (world.into() - self.offset) * self.zoom
    }

    /// Which point of the world is at a place on the screen, such as the mouse's.
    pub fn to_world(&self, screen: impl Into<Vec2>) -> Vec2 {
        screen.into() / self.zoom + self.offset
    }

    /// The part of the world whose sprites can show in the pixels from `first` up to `end`.
    pub(crate) fn view(&self, first: [i32; 2], end: [i32; 2]) -> Rect {
        // One division, which is slow on a small processor, serves all four edges.
        let zoom = self.zoom.to_bits().max(1).unsigned_abs();
        let pixel = if self.zoom == Fx::ONE { 1 << 24 } else { (1 << 40) / u64::from(zoom) };
        let (offset, mut edges) = (self.offset.to_bits(), [first[0], first[1], end[0], end[1]]);
        for (at, edge) in edges.iter_mut().enumerate() {
            let outwards = at as i32 / 2 * 2 - 1;
            let pixels = *edge + outwards * MARGIN;
            let way = i64::from(pixels) * pixel as i64 + i64::from(outwards * (pixels.abs() + 256));
            *edge = saturate((way >> 8) + i64::from(offset[at % 2]));
        }
        let [left, top, right, bottom] = edges;
        Rect { min: Vec2::from_bits([left, top]), max: Vec2::from_bits([right, bottom]) }
    }

    /// The first and the last pixel that a sprite can touch which reaches `extent` from its `position`.
    #[doc(hidden)]
    pub fn pixels_around(&self, position: Vec2, extent: Vec2) -> [[i32; 2]; 2] {
        [(position - extent, -1), (position + extent, 1)].map(|(corner, outwards)| {
            [0, 1].map(|axis| self.reach(axis, corner.to_bits()[axis], outwards))
        })
    }

    /// The pixel `outwards` of all that sprites can touch which end at `edge` of the world.
    #[inline(never)]
    pub(crate) fn reach(&self, axis: usize, edge: i32, outwards: i32) -> i32 {
        let way = (i64::from(edge) - i64::from(self.offset.to_bits()[axis])) >> 1;
        saturate(((way * i64::from(self.zoom.to_bits())) >> 31) + i64::from(outwards * MARGIN))
    }
}
