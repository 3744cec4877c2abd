//! A software rasterizer: a [`Canvas`] draws sprites over pixels that you own.
//!
//! Every pixel is an integer function of the sprites, so a picture is the same on every target, with
//! or without a [`MaskCache`], and drawn whole or in bands of rows.
//!
//! An upright disc, rectangle or glow that paints or adds becomes a mask of coverage, which can be kept.
//! Its place and size are rounded, more finely for the small sprites in which it would show:
//!
//! | width on screen | place | width |
//! |---|---|---|
//! | under 4 px | 1/16 px | 1/8 px |
//! | under 16 px | 1/8 px | 1/4 px |
//! | up to 4,000 px, where it stops | 1/4 px | 1/2 px |
//!
//! All other looks, glows from 64 px on, and any sprite with a pose are worked out along the span that they
//! cover of each row, to 1/256 px and up to 16,000 px.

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
