//! A software rasterizer: a [`Canvas`] draws sprites over pixels that you own.
//!
//! Each sprite becomes a mask of coverage, which is blended into the pixels. A mask is an integer
//! function of a shape, a size and a place within a pixel, so a picture is the same on every
//! target, with or without a [`MaskCache`], and drawn whole or in bands of rows.
//!
//! Places and sizes are rounded, more finely for the small sprites in which it would show:
//!
//! | width on screen | place | width |
//! |---|---|---|
//! | under 4 px | 1/16 px | 1/8 px |
//! | under 16 px | 1/8 px | 1/4 px |
//! | up to 4,000 px, where it stops | 1/4 px | 1/2 px |
//!
//! That is the fast way, for upright discs, glows and rectangles that paint or add. All other looks,
//! and any sprite with a pose, are worked out pixel by pixel, to 1/256 px and up to 16,000 px.

mod atlas;
mod cache;
mod camera;
mod canvas;
mod format;
mod linear;
mod overlay;
mod paint;
mod pixel_rect;
mod rgb565;
mod small_sprites;
mod stamp;
mod straight;

pub use atlas::{Atlas, Quad};
pub use cache::MaskCache;
pub use camera::Camera;
pub use canvas::Canvas;
pub(crate) use canvas::MAX_SIDE;
pub use pixel_rect::PixelRect;
