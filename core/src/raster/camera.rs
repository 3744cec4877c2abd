use crate::math::{Fx, Rect, Vec2};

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
        Self { offset: Vec2::ZERO, zoom: Fx::ONE }
    }
}

impl Camera {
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
}
