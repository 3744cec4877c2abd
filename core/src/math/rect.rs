use bytemuck::{Pod, Zeroable};

use super::{Fx, Vec2};

/// An upright rectangle that includes its edges.
///
/// ```
/// use pyrotick::{Rect, Vec2};
///
/// let room = Rect::between((0, 0), (320, 240));
/// assert_eq!(room.centre(), Vec2::new(160.0, 120.0));
/// assert!(room.grown(8).contains((-8, 0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// All that [`Fx`] can reach.
    pub const EVERYWHERE: Self =
        Self { min: Vec2 { x: Fx::MIN, y: Fx::MIN }, max: Vec2 { x: Fx::MAX, y: Fx::MAX } };

    /// The rectangle with those edges. In a `const` it links no float routines.
    pub const fn new(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }

    /// The rectangle between two opposite corners, in any order.
    pub fn between(corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        Self {
            min: Vec2 { x: a.x.min(b.x), y: a.y.min(b.y) },
            max: Vec2 { x: a.x.max(b.x), y: a.y.max(b.y) },
        }
    }

    /// Its width and its height.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The point half way between its corners.
    pub const fn centre(&self) -> Vec2 {
        self.min.lerp(self.max, Fx::from_bits(1 << 15))
    }

    /// Whether `point` is inside or on an edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let Vec2 { x, y } = point.into();
        (self.min.x..=self.max.x).contains(&x) && (self.min.y..=self.max.y).contains(&y)
    }

    /// This rectangle with every edge moved outwards by `margin`.
    #[must_use]
    pub fn grown(self, margin: impl Into<Fx>) -> Self {
        let margin = margin.into();
        Self { min: self.min - (margin, margin), max: self.max + (margin, margin) }
    }
}
