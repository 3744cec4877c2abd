use core::fmt;

use crate::math::{Fx, Vec2};

/// A picture for sprites, or a flipbook of several of one size.
///
/// Texels are `0xAABBGGRR` with premultiplied alpha, in rows from the top. Each frame is followed by
/// its halvings, rounded up, down to one texel: drawing small sprites from those keeps them from
/// shimmering. [`prepare`](Self::prepare) makes all that from ordinary RGBA, and
/// `pyrotick convert` does it for a PNG file.
///
/// ```
/// use pyrotick::{Layer, Shape, Texture};
///
/// const RGBA: [u8; 8] = [255, 0, 0, 255, 0, 0, 255, 128];
/// const TEXELS: [u32; Texture::words(2, 1)] = {
///     let mut texels = [0; Texture::words(2, 1)];
///     assert!(Texture::prepare(2, 1, &RGBA, &mut texels));
///     texels
/// };
/// const FLAG: Texture = Texture::new(2, 1, &TEXELS).pivot_at_centroid();
/// const FLAGS: Layer = Layer::new().shape(Shape::texture(&FLAG));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Texture<'a> {
    pub(crate) size: [u32; 2],
    frames: u32,
    frame_words: u32,
    /// From the centre, in half widths and half heights.
    pub(crate) pivot: Vec2,
    /// Height over width.
    pub(crate) aspect: Fx,
    pub(crate) is_nearest: bool,
    pub(crate) texels: &'a [u32],
}

impl<'a> Texture<'a> {
    /// The most texels on a side.
    pub const MAX_SIDE: u32 = 4_096;

    /// The length of one frame of that size with its halvings; 0 if a side is 0 or too long.
    pub const fn words(mut width: u32, mut height: u32) -> usize {
        if width == 0 || height == 0 || width > Self::MAX_SIDE || height > Self::MAX_SIDE {
            return 0;
        }
        let mut words = 1;
        while width > 1 || height > 1 {
            words += width * height;
            (width, height) = (width.div_ceil(2), height.div_ceil(2));
        }
        words as usize
    }

    /// Writes one frame into `texels`, from R, G, B and A bytes with straight alpha. Returns whether
    /// both were long enough.
    #[must_use = "nothing is written if either is too short"]
    pub const fn prepare(width: u32, height: u32, rgba: &[u8], texels: &mut [u32]) -> bool {
        let words = Self::words(width, height);
        let mut size = [width as usize, height as usize];
        if words == 0 || texels.len() < words || rgba.len() < 4 * size[0] * size[1] {
            return false;
        }
        let mut at = 0;
        while at < size[0] * size[1] {
            let alpha = rgba[4 * at + 3] as u32;
            texels[at] = alpha << 24;
            let mut channel = 0;
            while channel < 3 {
                texels[at] |=
                    ((rgba[4 * at + channel] as u32 * alpha + 127) / 255) << (8 * channel);
                channel += 1;
            }
            at += 1;
        }
        let mut level = texels;
        while size[0] > 1 || size[1] > 1 {
            let (larger, smaller) = level.split_at_mut(size[0] * size[1]);
            size = halve(larger, size, smaller);
            level = smaller;
        }
        true
    }

    /// Texels from their bytes, lowest first, or zeros if there are too few. Generated source holds
    /// them as a string, which compiles far faster than a list of numbers. Users keep that source, so
    /// every release has to keep this, hidden though it is.
    #[doc(hidden)]
    pub const fn unpack<const WORDS: usize>(bytes: &[u8]) -> [u32; WORDS] {
        let Some(words) = bytes.as_chunks::<4>().0.first_chunk::<WORDS>() else {
            return [0; WORDS];
        };
        let (mut texels, mut at): ([u32; WORDS], _) = (bytemuck::must_cast(*words), 0);
        while cfg!(target_endian = "big") && at < WORDS {
            texels[at] = texels[at].swap_bytes();
            at += 1;
        }
        texels
    }

    /// The texture of as many whole frames as `texels` holds. With none it draws nothing, and a layer
    /// refuses it.
    pub const fn new(width: u32, height: u32, texels: &'a [u32]) -> Self {
        let frame_words = Self::words(width, height);
        let frames = match texels.len().checked_div(frame_words) {
            Some(frames @ 0..65_536) => frames as u32,
            Some(_) => 65_536,
            None => 0,
        };
        let size = if frames == 0 { [1; 2] } else { [width, height] };
        let frame_words = frame_words as u32;
        let aspect = Fx::from_bits((((size[1] as u64) << 16) / size[0] as u64) as i32);
        Self { size, frames, frame_words, aspect, pivot: Vec2::ZERO, is_nearest: false, texels }
    }

    /// Puts this point, in texels from the top left corner, at the sprite's position, and turns about
    /// it. The default is the centre, and it stops one width and height outside the picture.
    pub const fn pivot(mut self, x: f64, y: f64) -> Self {
        let [width, height] = self.size;
        let (x, y) = (2.0 * x / width as f64 - 1.0, 2.0 * y / height as f64 - 1.0);
        self.pivot = Vec2::new(x.clamp(-3.0, 3.0), y.clamp(-3.0, 3.0));
        self
    }

    /// Turns about the centroid of the alpha of all frames, which looks like the middle however
    /// irregular the picture is.
    pub const fn pivot_at_centroid(self) -> Self {
        let [x, y] = self.centroid();
        self.pivot(x, y)
    }

    /// The centroid of the alpha of all frames, in texels, or the centre if there is no alpha.
    pub const fn centroid(&self) -> [f64; 2] {
        let [width, height] = [self.size[0] as u64, self.size[1] as u64];
        let (mut sums, mut weight, mut at) = ([0; 2], 0, 0);
        while at < self.frames as u64 * width * height {
            let (frame, place) = (at / (width * height), at % (width * height));
            let alpha =
                (self.texels[(frame * self.frame_words as u64 + place) as usize] >> 24) as u64;
            sums = [sums[0] + alpha * (place % width), sums[1] + alpha * (place / width)];
            (weight, at) = (weight + alpha, at + 1);
        }
        if weight == 0 {
            return [width as f64 / 2.0, height as f64 / 2.0];
        }
        [sums[0] as f64 / weight as f64 + 0.5, sums[1] as f64 / weight as f64 + 0.5]
    }

    /// Draws it `aspect` times as tall as wide, in place of its own proportions.
    pub const fn stretched(mut self, aspect: f64) -> Self {
        self.aspect = Fx::new(aspect);
        self
    }

    /// Keeps texels as sharp squares when it is enlarged, for pixel art. The default blends them.
    pub const fn nearest(mut self) -> Self {
        self.is_nearest = true;
        self
    }

    /// Whether it was made [`nearest`](Self::nearest).
    pub const fn is_nearest(&self) -> bool {
        self.is_nearest
    }

    /// The width and the height of a frame.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How many frames it has.
    pub const fn frames(&self) -> u32 {
        self.frames
    }

    /// The full-size texels of a frame, which counts round and round.
    pub fn frame(&self, frame: u32) -> &'a [u32] {
        let len = (self.size[0] * self.size[1]) as usize;
        self.levels(frame).get(..len).unwrap_or_default()
    }

    /// [`frame`](Self::frame) 0, for the compiler.
    pub(crate) const fn first_texels(&self) -> &'a [u32] {
        self.texels
            .split_at(if self.frames == 0 { 0 } else { (self.size[0] * self.size[1]) as usize })
            .0
    }

    fn levels(&self, frame: u32) -> &'a [u32] {
        let words = self.frame_words as usize;
        let frame = frame.checked_rem(self.frames);
        frame.map_or(&[], |frame| &self.texels[frame as usize * words..][..words])
    }

    /// The halving of `frame` in which a pixel steps over at most 4/3 of a texel, where half the picture is
    /// `thickness` sixteenths of a pixel wide and tall.
    pub(super) fn level(&self, frame: u32, thickness: [i32; 2]) -> Level<'a> {
        let (mut texels, mut size) = (self.levels(frame), self.size.map(|side| side as i32));
        let is_too_fine = |size: [i32; 2]| {
            (0..2).any(|axis| size[axis] > 1 && size[axis] * 6 > thickness[axis] + 1)
        };
        let mut is_nearest = self.is_nearest;
        while !texels.is_empty() && is_too_fine(size) {
            texels = &texels[(size[0] * size[1]) as usize..];
            (size, is_nearest) = (size.map(|side| (side + 1) / 2), false);
        }
        Level { texels, size, is_nearest }
    }
}

/// One halving of one frame.
pub(super) struct Level<'a> {
    /// Its own, and then those of the smaller ones.
    pub(super) texels: &'a [u32],
    pub(super) size: [i32; 2],
    pub(super) is_nearest: bool,
}

/// Writes the next halving of `larger`, and returns its size. Where a side is odd, a texel is shared
/// between two by area, so that the picture neither shifts nor dims.
const fn halve(larger: &[u32], [width, height]: [usize; 2], smaller: &mut [u32]) -> [usize; 2] {
    /// How much of texel `from` of `count` lies in texel `to` of `half`, out of `half`.
    const fn share(from: usize, count: usize, to: usize, half: usize) -> u64 {
        let start = if from * half > to * count { from * half } else { to * count };
        let end =
            if (from + 1) * half < (to + 1) * count { (from + 1) * half } else { (to + 1) * count };
        end.saturating_sub(start) as u64
    }
    let half = [width.div_ceil(2), height.div_ceil(2)];
    let mut at = 0;
    while at < half[0] * half[1] {
        let (column, row) = (at % half[0], at / half[0]);
        let (mut sums, mut tap) = ([(width * height / 2) as u64; 4], 0);
        while tap < 9 {
            let (x, y) = (column * width / half[0] + tap % 3, row * height / half[1] + tap / 3);
            let weight = share(x, width, column, half[0]) * share(y, height, row, half[1]);
            let mut channel = 0;
            while weight > 0 && channel < 4 {
                sums[channel] += weight * (larger[y * width + x] >> (8 * channel) & 255) as u64;
                channel += 1;
            }
            tap += 1;
        }
        let (mut texel, mut channel) = (0, 0);
        while channel < 4 {
            texel |= (sums[channel] / (width * height) as u64) << (8 * channel);
            channel += 1;
        }
        smaller[at] = texel as u32;
        at += 1;
    }
    half
}

impl fmt::Debug for Texture<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Texture")
            .field("size", &self.size)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}
