//! From the particles of a rich layer to sprites.

use super::super::Layer;
use super::super::appearance::{Appearance, Passes, View};
use super::super::curve::{AGE_BITS, BLEND_BITS, Ease};
use super::super::layer::Coloring;
use super::super::layout::Region;
use super::super::motion::travel;
use super::super::pool::{LIFE_BITS, SEED};
use super::Visitor;
use super::arithmetic::{
    CLOCK_BITS, UNIT, UNIT_BITS, bits, draw, pick, times, turn_per_count, wave,
};
use super::columns::{FLAG_BITS, MAX_COLUMNS, Needs, STUCK};
use super::poses::{Attitude, Poser};
use super::settings::{Flipbook, Leafing};
use crate::math::{Fx, Vec2};
use crate::random::scramble;
use crate::simd::{Broad, Lanes, Mask, One, whole_vectors, widest};
use crate::sprite::color::{dim, fade, mix, tint, weight};
use crate::sprite::{BUFFER_LEN, Batch, Blend, Color, Look, Pose, Shape, Sprite};

/// What each of a particle's random draws decides.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    SizeVariance = 64,
    SizeEnd,
    SizeEndVariance,
    ColorVariance,
    ColorEndVariance,
    TwinklePhase,
    TwinklePace,
    Rotation,
    RotationEnd,
    Spin,
    TumblePhase,
    TumblePace,
    Deformation,
    Frame,
}

/// A vector of particles at the moment that is drawn.
#[derive(Clone, Copy)]
pub(super) struct Glimpse<L> {
    pub(super) seed: L,
    /// The share of its life, out of [`UNIT`].
    pub(super) lived: L,
    /// Its age in counts.
    pub(super) clock: L,
    pub(super) launch: L,
    pub(super) heading: L,
    /// How far it went in the last tick.
    pub(super) way: [L; 2],
}

pub(super) fn batches(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    let (rich, most) = (&layer.rich, buffer.len().min(BUFFER_LEN));
    let mut emit = |look, sprites: &[Sprite], poses: &[Pose]| {
        let mut poses = poses.chunks(most);
        for sprites in sprites.chunks(most) {
            visit(Batch::new(look, sprites).with_poses(poses.next().unwrap_or_default()));
        }
    };
    if let Some(trail) = rich.trail.filter(|_| view.passes.has(Passes::TRAILS)) {
        let (look, mut poses, mut count) =
            (Look::new(Shape::RIBBON, layer.look.blend), [Pose::UPRIGHT; BUFFER_LEN], 0);
        for_each_chunk(layer, region, view, false, &mut |first, heads, _| {
            for (index, &head) in (first..).zip(&*heads) {
                trail.pieces(region, index, head, view, &mut |sprite, pose| {
                    (buffer[count], poses[count], count) = (sprite, pose, count + 1);
                    if count == most {
                        emit(look, &buffer[..count], &poses[..count]);
                        count = 0;
                    }
                });
            }
        });
        emit(look, &buffer[..count], &poses[..count]);
    }
    if let Some([size, strength]) = rich.glow.filter(|_| view.passes.has(Passes::GLOWS)) {
        for_each_chunk(layer, region, view, false, &mut |_, sprites, _| {
            for sprite in &mut *sprites {
                let color = fade(One(sprite.color.packed()), One(strength.to_bits() >> 8));
                (sprite.size, sprite.color) = (sprite.size * size, Color::from_packed(color.0));
            }
            emit(Look::new(Shape::GLOW, Blend::ADD), sprites, &[]);
        });
    }
    if view.passes.has(Passes::PARTICLES) {
        for_each_chunk(layer, region, view, true, &mut |_, sprites, poses| {
            emit(layer.look, sprites, poses)
        });
    }
}

type ChunkVisitor<'a> = dyn FnMut(usize, &mut [Sprite], &[Pose]) + 'a;

/// Calls `visit` with the index of a particle, the sprites from that on, and any poses if `is_posed`.
fn for_each_chunk(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    is_posed: bool,
    visit: &mut ChunkVisitor<'_>,
) {
    let (mut sprites, mut poses) = ([Sprite::EMPTY; BUFFER_LEN], [Pose::UPRIGHT; BUFFER_LEN]);
    let mut list = |region: &Region<&[u32]>, first: usize, len: usize| {
        let plain = Appearance::new(layer, region, view);
        let looks = Looks::new(&plain, region, view);
        let is_posed = usize::from(is_posed && looks.poser.is_some());
        for at in (0..len).step_by(BUFFER_LEN) {
            let count = BUFFER_LEN.min(len - at);
            let padded = count.next_multiple_of(Broad::LEN);
            looks.fill(at, &mut sprites[..padded], &mut poses[..padded * is_posed]);
            visit(first + at, &mut sprites[..count], &poses[..count * is_posed]);
        }
    };
    let len = region.plan.len as usize;
    let whole = whole_vectors::<Broad>(len);
    list(region, 0, whole);
    // The last few are padded out to a vector, so that the kernels need no second copy for them.
    if whole < len {
        let (mut plan, mut words) = (*region.plan, [[0; Broad::LEN]; MAX_COLUMNS]);
        for (column, vector) in (0..plan.extent.columns()).zip(&mut words) {
            vector[..len - whole].copy_from_slice(&region.column(column)[whole..]);
        }
        (plan.extent.capacity, plan.len) = (Broad::LEN as u32, Broad::LEN as u32);
        let Region { tracks, size_curve, color_curve, tallies, .. } = *region;
        let columns = words.as_flattened();
        list(
            &Region { plan: &plan, columns, tracks, size_curve, color_curve, tallies },
            whole,
            len - whole,
        );
    }
}

struct Looks<'a> {
    plain: &'a Appearance<'a>,
    previous: Option<[&'a [u32]; 2]>,
    clocks: Option<&'a [u32]>,
    launches: &'a [u32],
    headings: &'a [u32],
    tints: Option<&'a [u32]>,
    scales: Option<&'a [u32]>,
    /// The peak of the size curve, out of 256.
    peak: i32,
    twinkle_pace: [i32; 2],
    poser: Option<Poser<'a>>,
    tick_rate: u32,
}

impl<'a> Looks<'a> {
    fn new(plain: &'a Appearance<'a>, region: &'a Region<&[u32]>, view: &View) -> Self {
        let (needs, layer) = (region.plan.extent.needs, plain.layer);
        let column = |need| needs.index_of(need).map(|index| region.column(index));
        let rate = layer.rich.twinkle[1];
        Self {
            plain,
            previous: needs
                .index_of(Needs::PREVIOUS)
                .map(|x| [region.column(x), region.column(x + 1)]),
            clocks: column(Needs::CLOCK),
            launches: column(Needs::LAUNCH).unwrap_or(region.column(SEED)),
            headings: column(Needs::HEADING).unwrap_or(region.column(SEED)),
            tints: column(Needs::TINT),
            scales: column(Needs::SCALE),
            peak: (layer.peak_size_factor().to_bits() + 128) >> 8,
            twinkle_pace: [rate * 250, rate * 470]
                .map(|degrees| turn_per_count(degrees, view.tick_rate)),
            poser: Poser::new(layer, view.tick_rate),
            tick_rate: view.tick_rate,
        }
    }

    /// The sprites of the particles from `first` on, and their poses if there is room for any, in whole vectors.
    fn fill(&self, first: usize, sprites: &mut [Sprite], poses: &mut [Pose]) {
        let words = bytemuck::cast_slice_mut(sprites);
        widest!(broad lanes => self.fill_vectors(lanes, first, words));
        let (Some(poser), false) = (&self.poser, poses.is_empty()) else { return };
        // A loop of its own, as a processor overlaps the rounds of short ones.
        widest!(broad lanes => self.pose_vectors(lanes, poser, first, sprites, poses));
    }

    #[inline(always)]
    fn pose_vectors<L: Lanes>(
        &self,
        lanes: L,
        poser: &Poser<'_>,
        first: usize,
        sprites: &mut [Sprite],
        poses: &mut [Pose],
    ) {
        for (done, poses) in (0..).step_by(L::LEN).zip(poses.chunks_exact_mut(L::LEN)) {
            let (_, glimpse) =
                self.glimpse(lanes, first + done, self.plain.lived(lanes, first + done));
            let Attitude { across, down, frame, tail } =
                poser.attitude(&glimpse, poser.tumble(&glimpse));
            let (mut matrices, mut frames, mut tails) =
                ([[Vec2::ZERO; 2]; Broad::LEN], [0; Broad::LEN], [0_u32; Broad::LEN]);
            L::store_records(
                [across[0], across[1], down[0], down[1]],
                bytemuck::cast_slice_mut(&mut matrices),
            );
            frame.store(&mut frames, 0);
            for ((pose, [across, down]), frame) in poses.iter_mut().zip(matrices).zip(frames) {
                *pose = Pose { across, down, frame };
            }
            if self.plain.layer.rich.flipbook.is_some() {
                poses.iter_mut().for_each(|pose| pose.frame = self.frame(pose.frame));
            }
            if tail.greater(lanes.splat(0)).any() {
                tail.store(&mut tails, 0);
                lengthen(&mut sprites[done..], poses, &tails);
            }
        }
    }

    /// A flipbook's frame, from the number that the lanes could work out.
    fn frame(&self, number: u32) -> u32 {
        let layer = self.plain.layer;
        match (layer.rich.flipbook, layer.look.shape.as_texture()) {
            (Some(Flipbook(Leafing::Rate(rate))), Some(texture)) => {
                let frames = (u64::from(number) * rate.to_bits() as u64) >> (16 + CLOCK_BITS);
                (frames / u64::from(self.tick_rate) % u64::from(texture.frames().max(1))) as u32
            }
            _ => number,
        }
    }

    #[inline(always)]
    fn fill_vectors<L: Lanes>(&self, lanes: L, first: usize, words: &mut [u32]) {
        for done in (0..words.len() / 4).step_by(L::LEN) {
            let at = first + done;
            let lived = self.plain.lived(lanes, at);
            let (place, glimpse) = self.glimpse(lanes, at, lived);
            let [size, mut color] = self.size_and_color(lanes, at, lived, &glimpse);
            if let Some(poser) = &self.poser
                && let Some(facing) = poser.tumble(&glimpse)
            {
                // Edge on, it catches less light.
                let light = ((facing.abs() * 77) >> UNIT_BITS) + 179;
                color = (color & !0x00ff_ffff) | dim(color & 0x00ff_ffff, light);
            }
            L::store_records([place[0], place[1], size, color], &mut words[4 * done..]);
        }
    }

    #[inline(always)]
    fn glimpse<L: Lanes>(&self, lanes: L, at: usize, lived: L) -> ([L; 2], Glimpse<L>) {
        let (plain, lag) = (self.plain, lanes.splat(self.plain.lag));
        let (mut place, mut way) = ([lanes; 2], [lanes; 2]);
        for axis in 0..2 {
            place[axis] = lanes.load(plain.places[axis], at);
            way[axis] = match self.previous {
                Some(previous) => place[axis] - lanes.load(previous[axis], at),
                None => {
                    travel(lanes.load(plain.velocities[axis], at)) + plain.wind_at(lanes, at, axis)
                }
            };
            if plain.lag != 0 {
                place[axis] = place[axis] - way[axis].scale(lag);
            }
        }
        let mut clock = lanes.splat(0);
        if let Some(clocks) = self.clocks {
            let word = lanes.load(clocks, at);
            let behind =
                L::select((word & STUCK as i32).greater(clock), clock, lag >> (8 - CLOCK_BITS));
            clock = (word.shift_down(FLAG_BITS) - behind).max(clock);
        }
        let lived = (lived >> (LIFE_BITS - UNIT_BITS)).max(lanes.splat(0));
        let (seed, heading) = (lanes.load(plain.seeds, at), lanes.load(self.headings, at));
        let launch = lanes.load(self.launches, at);
        (place, Glimpse { seed, lived, clock, launch, heading, way })
    }

    #[inline(always)]
    fn size_and_color<L: Lanes>(
        &self,
        lanes: L,
        at: usize,
        lived: L,
        glimpse: &Glimpse<L>,
    ) -> [L; 2] {
        let (plain, layer, seed) = (self.plain, self.plain.layer, glimpse.seed);
        let rich = &layer.rich;
        let mut peak = plain.peak_size(seed);
        if rich.size_end.is_some() || rich.size_variance != Fx::ZERO {
            let start =
                times(lanes.splat((layer.size[1] - layer.size[0]).to_bits()), (seed & 0x7ff) << 4);
            let mut size = varied(
                start + layer.size[0].to_bits(),
                rich.size_variance,
                seed,
                Purpose::SizeVariance,
            );
            if let Some(end) = rich.size_end {
                let end = pick(bits(end), seed, Purpose::SizeEnd as u32);
                let end = varied(end, rich.size_end_variance, seed, Purpose::SizeEndVariance);
                let way = way_to_end(glimpse.lived, layer.size_ease, layer.size_keys.len());
                size = size + times(end - size, way);
            }
            peak = ((size >> 8) * self.peak) >> 8;
        }
        let age = lived >> (LIFE_BITS - AGE_BITS);
        let mut size = plain.size_at(peak, age);
        if let Some(scales) = self.scales {
            size = times(size, lanes.load(scales, at) >> 5).min(lanes.splat(4_000 << 12)) << 4;
        }

        let mut color = own_color(layer, seed, glimpse.lived);
        if !layer.color_keys.is_empty() {
            color = tint(plain.gradient_at(age), color);
        }
        if let Some(tints) = self.tints {
            color = tint(color, lanes.load(tints, at));
        }
        if rich.twinkle[0] != Fx::ZERO {
            let pace = pick(self.twinkle_pace, seed, Purpose::TwinklePace as u32);
            let dip =
                (wave(draw(seed, Purpose::TwinklePhase as u32) + pace * glimpse.clock) + UNIT) >> 1;
            color = fade(
                color,
                lanes.splat(256) - ((dip * (rich.twinkle[0].to_bits() >> 8)) >> UNIT_BITS),
            );
        }
        plain.finish(size, color, seed, lived)
    }
}

/// Makes each sprite longer by its tail, with its front still at its particle.
#[inline(never)]
fn lengthen(sprites: &mut [Sprite], poses: &mut [Pose], tails: &[u32]) {
    for ((sprite, pose), &tail) in sprites.iter_mut().zip(poses).zip(tails) {
        let tail = Fx::from_bits(tail as i32);
        if sprite.size > Fx::ZERO {
            sprite.position -= pose.across * (tail / 2);
            pose.across *= Fx::ONE + tail / sprite.size;
        }
    }
}

/// `size`, give or take `variance`, and not under 0.
#[inline(always)]
fn varied<L: Lanes>(size: L, variance: Fx, seed: L, purpose: Purpose) -> L {
    (size + pick(bits([-variance, variance]), seed, purpose as u32)).max(seed.splat(0))
}

/// Each channel of `color`, give or take that of `variance`.
#[inline(always)]
fn varied_color<L: Lanes>(color: L, variance: Color, seed: L, purpose: Purpose) -> L {
    if variance == Color::TRANSPARENT {
        return color;
    }
    let (luck, mut varied) = (draw(seed, purpose as u32), seed.splat(0));
    for (shift, most) in [0, 8, 16, 24].into_iter().zip(variance.to_array()) {
        let change = ((((luck >> shift) & 255) * 2 - 255) * i32::from(most) + 128) >> 8;
        varied = varied | ((((color >> shift) & 255) + change).clamp(0, 255) << shift);
    }
    varied
}

/// A particle's colour before its layer's gradient, when it has `lived` that share of [`UNIT`].
#[inline(always)]
pub(super) fn own_color<L: Lanes>(layer: &Layer<'_>, seed: L, lived: L) -> L {
    let rich = &layer.rich;
    let start = match layer.coloring {
        Coloring::Palette(colors) => ((scramble(seed).shift_down(16) * colors.len() as i32) >> 16)
            .gather(bytemuck::cast_slice(colors)),
        Coloring::Gradient(colors) => {
            let place = scramble(seed).shift_down(16) * (colors.len() as i32 - 1);
            let [from, to] = (place >> 16).gather_pairs(bytemuck::cast_slice(colors));
            mix(from, to, (place >> 8) & 255)
        }
        Coloring::Plain(color) => seed.splat(color.packed()),
        coloring => coloring.basic(seed),
    };
    let start = varied_color(start, rich.color_variance, seed, Purpose::ColorVariance);
    let Some(end) = rich.color_end else { return start };
    let end = varied_color(
        seed.splat(end.packed()),
        rich.color_end_variance,
        seed,
        Purpose::ColorEndVariance,
    );
    let way = way_to_end(lived, layer.color_ease, layer.color_keys.len());
    mix(start, end, weight(way >> (UNIT_BITS - 8)))
}

/// How far a size or a colour has come to its end, out of [`UNIT`]. An ease belongs to the curve, if
/// there are `keys` for it to go between.
#[inline(always)]
fn way_to_end<L: Lanes>(lived: L, ease: Ease, keys: usize) -> L {
    const FINER_BITS: u32 = UNIT_BITS - BLEND_BITS;
    if ease == Ease::Linear || keys > 1 {
        return lived;
    }
    (ease.apply(lived >> FINER_BITS) << FINER_BITS).min(lived.splat(UNIT - 1))
}
