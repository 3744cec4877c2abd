//! What a simulation shows: [`Sprite`]s, in [`Batch`]es that each have one [`Look`].
//!
//! A [`Canvas`](crate::Canvas) draws anything that implements [`Sprites`]. An [`Atlas`](crate::Atlas)
//! makes quads of it for a GPU. To draw with another library, walk the sprites yourself:
//!
//! ```
//! use pyrotick::{Effect, Layer, Particles, Sprites};
//!
//! const PUFF: Effect = Effect::new(&[Layer::new().burst(5)]);
//! let mut puff = Particles::new(PUFF, [0; PUFF.words()])?;
//! puff.fire((10, 20));
//! puff.step();
//!
//! let mut circles = Vec::new();
//! puff.for_each_sprite(|_look, sprite| {
//!     circles.push((sprite.position.to_f32(), sprite.size.to_f32(), sprite.color.to_f32()));
//! });
//! assert_eq!(circles.len(), 5);
//! # Ok::<(), pyrotick::Error>(())
//! ```

pub(crate) mod blend;
pub(crate) mod color;
mod edge;
mod figures;
mod hazes;
mod line;
mod pen;
pub(crate) mod pieces;
mod pose;
mod sampler;
pub(crate) mod shape;
mod spans;
mod texture;
pub(crate) mod warp;

pub use blend::{Blend, BlendKind};
use bytemuck::{Pod, Zeroable};
pub use color::{Color, ParseColorError};
pub use pose::Pose;
pub use shape::{Shape, ShapeKind};
pub use texture::Texture;

pub(crate) use self::line::Line;
pub(crate) use self::pen::Pen;
use self::pieces::{WARP_KERNELS, WarpKernels};

use crate::math::{Fx, Rect, Vec2};

/// One thing to draw, in 16 bytes that can go to a GPU as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    /// The centre.
    pub position: Vec2,
    /// The full width in pixels.
    pub size: Fx,
    /// The colour, with straight alpha.
    pub color: Color,
}

impl Sprite {
    /// A sprite that draws nothing, to fill a buffer with.
    pub const EMPTY: Self =
        Self { position: Vec2::ZERO, size: Fx::ZERO, color: Color::TRANSPARENT };

    /// A sprite `size` pixels wide, centred on `position`.
    pub fn new(position: impl Into<Vec2>, size: impl Into<Fx>, color: Color) -> Self {
        Self { position: position.into(), size: size.into(), color }
    }
}

/// All that the sprites of a batch have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look<'a> {
    /// Their outline.
    pub shape: Shape<'a>,
    /// How they mix with what is under them.
    pub blend: Blend,
}

impl<'a> Look<'a> {
    /// The look of that shape and blend.
    pub const fn new(shape: Shape<'a>, blend: Blend) -> Self {
        Self { shape, blend }
    }
}

/// Sprites with one look, back to front.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// What they have in common.
    pub look: Look<'a>,
    /// The sprites.
    pub sprites: &'a [Sprite],
    /// One for each sprite, or none if they all stand upright.
    pub poses: &'a [Pose],
    /// What draws it the general way, if masks cannot.
    pub(crate) warp_kernels: Option<&'static WarpKernels>,
}

impl<'a> Batch<'a> {
    /// A batch of your own sprites.
    pub const fn new(look: Look<'a>, sprites: &'a [Sprite]) -> Self {
        let warp_kernels = match look.shape.outline.warp_kernels {
            None => look.blend.warp_kernels,
            warp_kernels => warp_kernels,
        };
        Self { look, sprites, poses: &[], warp_kernels }
    }

    /// This batch with its sprites turned and stretched. Any beyond the last pose stand upright.
    #[must_use]
    pub const fn with_poses(mut self, poses: &'a [Pose]) -> Self {
        self.poses = poses;
        if !poses.is_empty() {
            self.warp_kernels = Some(WARP_KERNELS);
        }
        self
    }

    /// This batch with other `sprites`, which stand for its own from the one at `first` on.
    pub(crate) fn part<'s>(&self, first: usize, sprites: &'s [Sprite]) -> Batch<'s>
    where
        'a: 's,
    {
        let poses = self.poses.get(first..).unwrap_or_default();
        Batch { sprites, poses: &poses[..poses.len().min(sprites.len())], ..*self }
    }

    /// Each sprite with its pose.
    pub fn posed_sprites(&self) -> impl Iterator<Item = (Sprite, Pose)> {
        let poses = self.poses.iter().copied().chain(core::iter::repeat(Pose::UPRIGHT));
        self.sprites.iter().copied().zip(poses)
    }

    /// The least half width and half height in pixels at which a canvas draws these sprites, and whether a smaller
    /// one then fades by its width alone, and not by its area.
    #[doc(hidden)]
    pub fn least_radius(&self) -> (f32, bool) {
        let sixteenths = self.look.shape.outline.min_radius;
        (sixteenths as f32 / shape::PIXEL as f32, self.warp_kernels.is_none())
    }

    /// From the position of the sprite at `index` to a corner of a box that holds it.
    #[doc(hidden)]
    pub fn extent(&self, index: usize) -> Vec2 {
        let half = Fx::from_bits(self.sprites[index].size.to_bits() / 2 + 1);
        let aspect = self.look.shape.aspect();
        match self.warp_kernels {
            Some(warp_kernels) => (warp_kernels.extent)(self, index, half),
            None => Vec2 { x: half, y: if aspect == Fx::ONE { half } else { half * aspect } },
        }
    }
}

/// Something that can be drawn.
///
/// ```
/// use pyrotick::{Batch, Blend, Canvas, Color, Look, Rect, Shape, Sprite, Sprites};
///
/// struct Ball([f32; 2]);
///
/// impl Sprites for Ball {
///     fn batches_in(&self, _: Rect, _: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
///         let sprite = Sprite::new(self.0, 6, Color::WHITE);
///         visit(Batch::new(Look::new(Shape::DISC, Blend::ALPHA), &[sprite]));
///     }
/// }
///
/// let mut pixels = [0; 8 * 8];
/// Canvas::xrgb(&mut pixels, 8).draw(&Ball([4.0, 4.0]));
/// assert_eq!([pixels[0], pixels[4 * 8 + 4]], [0, 0xffffff]);
/// ```
pub trait Sprites {
    /// Calls `visit` with every batch, back to front, leaving out any sprites that cannot reach
    /// into `view` if that is cheap to tell.
    ///
    /// Sprites that have to be worked out stream through `buffer`, which may have any length: a
    /// short one only means more batches.
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>));

    /// Calls `visit` with every batch, back to front, streamed through a `buffer` of any length.
    fn batches(&self, buffer: &mut [Sprite], mut visit: impl FnMut(Batch<'_>))
    where
        Self: Sized,
    {
        self.batches_in(Rect::EVERYWHERE, buffer, &mut visit);
    }

    /// Calls `visit` with every sprite, back to front.
    fn for_each_sprite(&self, mut visit: impl FnMut(Look<'_>, Sprite))
    where
        Self: Sized,
    {
        self.batches(&mut [Sprite::EMPTY; BUFFER_LEN], |batch| {
            batch.sprites.iter().for_each(|&sprite| visit(batch.look, sprite));
        });
    }
}

/// The length of the buffers that we keep on the stack, of which bare metal has little.
pub(crate) const BUFFER_LEN: usize = if cfg!(target_os = "none") { 8 } else { 256 };

impl Sprites for Batch<'_> {
    fn batches_in(&self, _: Rect, _: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        visit(*self);
    }
}

impl<T: Sprites + ?Sized> Sprites for &T {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        (**self).batches_in(view, buffer, visit);
    }
}

macro_rules! sprites_of_tuples {
    ($(($($type:ident $index:tt),*))*) => {$(
        /// One over another, first to last: `(&battle, &effects)` is one frame.
        impl<$($type: Sprites),*> Sprites for ($($type,)*) {
            fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
                $(self.$index.batches_in(view, buffer, visit);)*
            }
        }
    )*};
}
sprites_of_tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
