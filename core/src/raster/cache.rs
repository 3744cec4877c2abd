use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::stamp::Stamp;
use crate::sprite::Shape;
use crate::store::Block;

/// Memory in which a [`Canvas`](super::Canvas) keeps the masks that it has worked out, from frame
/// to frame. Its size changes speed, never pixels. Each thread needs its own.
///
/// ```
/// use pyrotick::{Canvas, MaskCache};
///
/// let mut masks = MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]);
/// let mut pixels = [0; 64 * 64];
/// let canvas = Canvas::xrgb(&mut pixels, 64).with_cache(&mut masks);
/// ```
#[derive(Clone)]
pub struct MaskCache<B> {
    block: B,
}

impl MaskCache<()> {
    /// A length of block, 4 MiB, that few scenes outgrow.
    pub const AMPLE_WORDS: usize = 1 << 20;
}

impl<B: AsMut<[u32]>> MaskCache<B> {
    /// An empty cache in a block of any length.
    pub fn new(block: B) -> Self {
        let mut cache = Self { block };
        if let Some(mut masks) = cache.open() {
            masks.clear();
        }
        cache
    }

    pub(super) fn open(&mut self) -> Option<Masks<'_>> {
        let mut block = self.block.as_mut();
        // An index of about a tenth of the block suits masks of 8 px.
        let entries =
            1 << (block.len() / 32).min(1 << 20).checked_ilog2().filter(|&bits| bits > 0)?;
        let (usage, index) = (block.take_one(), Block::take(&mut block, entries));
        let words = block.len().min(1 << 28);
        Some(Masks {
            usage,
            index,
            bytes: bytemuck::cast_slice_mut(&mut block[..words]),
            add: |masks, key, shape, stamp| masks.add(key, shape, stamp),
        })
    }
}

impl<B> fmt::Debug for MaskCache<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("MaskCache").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Usage {
    entries: u32,
    bytes: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// 0 while the entry is free.
    key: u32,
    offset: u32,
}

/// Larger masks seldom come twice, and bands of rows need only a part of them.
pub(super) const MAX_CACHED_RADIUS: i32 = 1 << 10;

/// An open hash table over masks that lie end to end. When either fills, all is forgotten.
pub(super) struct Masks<'a> {
    usage: &'a mut Usage,
    index: &'a mut [Entry],
    bytes: &'a mut [u8],
    /// Through a pointer, so that firmware without a cache does not link it. With `Self`
    /// here, a canvas could only take a cache that lives as long as its pixels.
    add: fn(&mut Masks<'_>, u32, &Shape, &Stamp) -> Option<usize>,
}

impl Masks<'_> {
    fn clear(&mut self) {
        *self.usage = Usage::zeroed();
        self.index.fill(Entry::zeroed());
    }

    /// The mask of `stamp`, and whatever lies after it, unless it is too large to keep.
    #[inline(always)]
    pub(super) fn get(&mut self, shape: &Shape, stamp: &Stamp) -> Option<&[u8]> {
        let ([width, height], [left, top]) = (stamp.patch.radius, stamp.patch.corner);
        if (width | height) >= MAX_CACHED_RADIUS {
            return None;
        }
        let phase = (left & 15) << 4 | top & 15;
        let key = u32::from(shape.outline.id) << 28 | (width << 18 | height << 8 | phase) as u32;
        let entry = self.index[self.find(key)];
        let offset = if entry.key == key {
            entry.offset as usize
        } else {
            (self.add)(self, key, shape, stamp)?
        };
        Some(&self.bytes[offset..])
    }

    /// The mask under `key`, and whatever lies after it, if it is here.
    #[inline(always)]
    pub(super) fn kept(&self, key: u32) -> Option<&[u8]> {
        let entry = self.index[self.find(key)];
        self.bytes.get(entry.offset as usize..).filter(|_| entry.key == key)
    }

    /// The entry that holds `key`, or the free one where it belongs.
    #[inline(always)]
    fn find(&self, key: u32) -> usize {
        let mut at =
            (key.wrapping_mul(0x9e37_79b1) >> (32 - self.index.len().trailing_zeros())) as usize;
        while self.index[at].key != key && self.index[at].key != 0 {
            at = (at + 1) & (self.index.len() - 1);
        }
        at
    }

    #[cold]
    fn add(&mut self, key: u32, shape: &Shape, stamp: &Stamp) -> Option<usize> {
        let len = stamp.patch.width * stamp.pixels[1] as usize;
        if len > self.bytes.len() / 8 {
            return None;
        }
        let is_crowded = self.usage.entries as usize >= self.index.len() / 2;
        if is_crowded || self.usage.bytes as usize + len > self.bytes.len() {
            self.clear();
        }
        let offset = self.usage.bytes;
        (shape.outline.cover)(&stamp.patch, &mut self.bytes[offset as usize..][..len]);
        self.index[self.find(key)] = Entry { key, offset };
        *self.usage = Usage { entries: self.usage.entries + 1, bytes: offset + len as u32 };
        Some(offset as usize)
    }
}
