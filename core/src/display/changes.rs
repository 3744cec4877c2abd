use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;

use crate::math::{Bounds, Fx, Rect};
use crate::raster::{Camera, MAX_SIDE};
use crate::sprite::blend::BlendKind;
use crate::sprite::{BUFFER_LEN, Batch, Sprite, Sprites};

/// Finds the rectangle of a display that differs from one frame to the next, so that no more has
/// to be drawn and sent. A [`Screen`](super::Screen) has one of its own.
///
/// ```
/// use pyrotick::display::Changes;
/// use pyrotick::{Camera, Effect, Layer, Particles};
///
/// const PUFF: Effect = Effect::new(&[Layer::new().burst(10).speed(20.0)]);
///
/// let mut puff = Particles::new(PUFF, [0; PUFF.words()])?;
/// let mut changes = Changes::new();
/// puff.fire((120, 120));
/// assert_eq!(changes.update(&puff, Camera::default(), [240, 240]).size.width, 240);
/// puff.step();
/// assert!(changes.update(&puff, Camera::default(), [240, 240]).size.width < 20);
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Changes {
    /// What the sprites of the last frame may have touched.
    drawn: Bounds,
}

impl Default for Changes {
    fn default() -> Self {
        Self::new()
    }
}

impl Changes {
    /// Knows nothing of what the display shows, so the first rectangle is all of it.
    pub const fn new() -> Self {
        Self { drawn: Bounds::ALL }
    }

    /// Takes `sprites` as the next frame, and returns the rectangle that holds them and those of
    /// the last, within a display of that width and height. It is empty if neither shows.
    pub fn update(
        &mut self,
        sprites: &dyn Sprites,
        camera: Camera,
        size: impl Into<Size>,
    ) -> Rectangle {
        let size = size.into();
        let end = [size.width, size.height].map(|side| side.min(MAX_SIDE as u32) as i32);
        let drawn = footprint(sprites, camera, end);
        let mut changed = core::mem::replace(&mut self.drawn, drawn);
        changed.take_in(drawn.min, drawn.max);
        let Bounds { min, max } = changed;
        let first = Point::new(min[0].max(0), min[1].max(0));
        let last = Point::new(max[0].min(end[0] - 1), max[1].min(end[1] - 1));
        if first.x > last.x || first.y > last.y {
            return Rectangle::zero();
        }
        Rectangle::new(
            first,
            Size::new((last.x - first.x + 1) as u32, (last.y - first.y + 1) as u32),
        )
    }

    /// Whether the sprites of the last update may touch the rows of `strip`.
    pub(super) fn may_show_in(&self, strip: Rectangle) -> bool {
        let top = strip.top_left.y;
        top <= self.drawn.max[1] && top + strip.size.height as i32 > self.drawn.min[1]
    }
}

/// The pixels that `sprites` may touch, of those that can show before the pixel `end`.
#[inline(never)] // Inlined, its buffer would stay on the stack while the frame is drawn.
fn footprint(sprites: &dyn Sprites, camera: Camera, end: [i32; 2]) -> Bounds {
    let view = camera.view([0; 2], end);
    let mut world = Bounds::NONE;
    sprites.batches_in(view, &mut [Sprite::EMPTY; BUFFER_LEN], &mut |batch| {
        take_in(&mut world, &batch, &view)
    });
    if world.min[0] > world.max[0] {
        return Bounds::NONE;
    }
    let pixel =
        |[x, y]: [i32; 2], outwards| [camera.reach(0, x, outwards), camera.reach(1, y, outwards)];
    Bounds { min: pixel(world.min, -1), max: pixel(world.max, 1) }
}

/// Widens `bounds` by the sprites of `batch` that show in `view`.
#[inline(never)] // Within a closure it would be compiled twice.
fn take_in(bounds: &mut Bounds, batch: &Batch<'_>, view: &Rect) {
    let (near, far) = (view.min.to_bits(), view.max.to_bits());
    for (index, sprite) in batch.sprites.iter().enumerate() {
        let is_clear =
            sprite.color.alpha() == 0 && batch.look.blend.kind != BlendKind::Premultiplied;
        if sprite.size <= Fx::ZERO || is_clear {
            continue;
        }
        let half = batch.extent(index);
        let (min, max) = ((sprite.position - half).to_bits(), (sprite.position + half).to_bits());
        if min[0] <= far[0] && min[1] <= far[1] && max[0] >= near[0] && max[1] >= near[1] {
            bounds.take_in(min, max);
        }
    }
}
