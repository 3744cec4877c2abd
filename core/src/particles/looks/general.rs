//! The general path to sprites, which reads the optional columns and gives poses.

use super::appearance::{Appearance, Sample};
use super::color::{Twinkle, own_color};
use super::pose::{PoseLanes, PosePlan, lengthen};
use super::sieve::Sieve;
use crate::math::Vec2;
use crate::particles::definition::{AGE_BITS, Flipbook, FrameOrder, Layer, View, Visitor};
use crate::particles::lane_math::{UNIT_BITS, times};
use crate::particles::state::{
    CLOCK_BITS, FLAG_BITS, LIFE_BITS, MAX_COLUMNS, Needs, Region, SEED, STUCK, travel,
};
use crate::simd::{Broad, Lanes, Mask, whole_vectors, widest};
use crate::sprite::color::tint;
use crate::sprite::{BUFFER_LEN, Batch, Look, Pose, Sprite};

pub(crate) fn list(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    let sieve = Sieve::of_particles(layer, region, view);
    for_each_chunk(layer, region, view, true, &|at| sieve.next(at), &mut |_, sprites, poses| {
        visit_batches(layer.look, sprites, poses, buffer.len(), visit);
    });
}

/// Gives `visit` the `sprites` and any `poses`, at `most` that many at a time.
pub(crate) fn visit_batches(
    look: Look<'_>,
    sprites: &[Sprite],
    poses: &[Pose],
    most: usize,
    visit: &mut Visitor<'_>,
) {
    let mut poses = poses.chunks(most);
    for sprites in sprites.chunks(most) {
        visit(Batch::new(look, sprites).with_poses(poses.next().unwrap_or_default()));
    }
}

/// Takes the indices of some particles, their sprites, and any poses.
type ChunkVisitor<'a> = dyn FnMut(&[u32], &mut [Sprite], &[Pose]) + 'a;

/// Finds the first particle that is wanted, from an index on.
pub(super) type Finder<'a> = dyn Fn(usize) -> Option<usize> + 'a;

/// Calls `visit` with each vector of particles that has one which is wanted, and with poses if `is_posed`.
pub(super) fn for_each_chunk(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    is_posed: bool,
    find: &Finder<'_>,
    visit: &mut ChunkVisitor<'_>,
) {
    let len = region.plan.len as usize;
    let next_vector = |at: usize| find(at).map_or(len, whole_vectors::<Broad>).min(len);
    let mut at = next_vector(0);
    if at == len {
        return;
    }
    let (mut sprites, mut poses) = ([Sprite::EMPTY; BUFFER_LEN], [Pose::UPRIGHT; BUFFER_LEN]);
    let mut indices = [0; BUFFER_LEN];
    // `region` holds the particles from `first` up to `end`.
    let mut list = |region: &Region<&[u32]>, first: usize, end: usize| {
        let appearance = Appearance::new(layer, region, view);
        let looks = Looks::new(&appearance, region, view);
        let (is_posed, mut count) = (usize::from(is_posed && looks.pose_plan.is_some()), 0);
        while at < end {
            let (start, mut stop) = (at, at);
            while at == stop && at < end && count + stop - start < BUFFER_LEN {
                stop += Broad::LEN;
                at = next_vector(stop);
            }
            let (padded, found) = (count + stop - start, count + stop.min(end) - start);
            looks.fill(
                start - first,
                &mut sprites[count..padded],
                &mut poses[count * is_posed..padded * is_posed],
            );
            if let Some(adjust) = view.adjust_sprites {
                let poses = &mut poses[count * is_posed..found * is_posed];
                adjust(layer, region, view, start - first, &mut sprites[count..found], poses);
            }
            indices[count..found]
                .iter_mut()
                .zip(start as u32..)
                .for_each(|(slot, index)| *slot = index);
            count = found;
            if count == BUFFER_LEN || at >= end {
                visit(&indices[..count], &mut sprites[..count], &poses[..count * is_posed]);
                count = 0;
            }
        }
    };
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
            len,
        );
    }
}

/// A layer's particles with their optional columns, as they look at one moment.
struct Looks<'a> {
    appearance: &'a Appearance<'a>,
    previous: Option<[&'a [u32]; 2]>,
    clocks: Option<&'a [u32]>,
    launches: &'a [u32],
    headings: &'a [u32],
    tints: Option<&'a [u32]>,
    scales: Option<&'a [u32]>,
    /// The peak of the size curve, out of 256.
    peak: i32,
    twinkle: Option<Twinkle>,
    pose_plan: Option<PosePlan<'a>>,
    tick_rate: u32,
}

impl<'a> Looks<'a> {
    fn new(appearance: &'a Appearance<'a>, region: &'a Region<&[u32]>, view: &View) -> Self {
        let (needs, layer) = (region.plan.extent.needs, appearance.layer);
        let column = |need| needs.index_of(need).map(|index| region.column(index));
        Self {
            appearance,
            previous: needs
                .index_of(Needs::PREVIOUS)
                .map(|x| [region.column(x), region.column(x + 1)]),
            clocks: column(Needs::CLOCK),
            launches: column(Needs::LAUNCH).unwrap_or(region.column(SEED)),
            headings: column(Needs::HEADING).unwrap_or(region.column(SEED)),
            tints: column(Needs::TINT),
            scales: column(Needs::SCALE),
            peak: (layer.size.peak_factor().to_bits() + 128) >> 8,
            twinkle: Twinkle::new(layer, view.tick_rate),
            pose_plan: PosePlan::new(layer, view.tick_rate),
            tick_rate: view.tick_rate,
        }
    }

    /// The sprites of the particles from `first` on, and their poses if there is room for any, in whole vectors.
    fn fill(&self, first: usize, sprites: &mut [Sprite], poses: &mut [Pose]) {
        let words = bytemuck::cast_slice_mut(sprites);
        widest!(broad lanes => self.fill_vectors(lanes, first, words));
        let (Some(pose_plan), false) = (&self.pose_plan, poses.is_empty()) else { return };
        // A loop of its own, as a processor overlaps the rounds of short ones.
        widest!(broad lanes => self.pose_vectors(lanes, pose_plan, first, sprites, poses));
    }

    #[inline(always)]
    fn pose_vectors<L: Lanes>(
        &self,
        lanes: L,
        pose_plan: &PosePlan<'_>,
        first: usize,
        sprites: &mut [Sprite],
        poses: &mut [Pose],
    ) {
        for (done, poses) in (0..).step_by(L::LEN).zip(poses.chunks_exact_mut(L::LEN)) {
            let (_, sample) =
                self.sample(lanes, first + done, self.appearance.lived(lanes, first + done));
            let PoseLanes { across, down, frame, tail } =
                pose_plan.pose(&sample, pose_plan.tumble(&sample));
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
            if self.appearance.layer.pose.flipbook.is_some() {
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
        let layer = self.appearance.layer;
        match (layer.pose.flipbook, layer.look.shape.as_texture()) {
            (Some(Flipbook(FrameOrder::Rate(rate))), Some(texture)) => {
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
            let lived = self.appearance.lived(lanes, at);
            let (place, sample) = self.sample(lanes, at, lived);
            let [size, mut color] = self.size_and_color(lanes, at, lived, &sample);
            if let Some(pose_plan) = &self.pose_plan
                && let Some(facing) = pose_plan.tumble(&sample)
            {
                // Edge on, it catches less light.
                let light = ((facing.abs() * 77) >> UNIT_BITS) + 179;
                color = (color & !0x00ff_ffff) | (color & 0x00ff_ffff).dim(light);
            }
            L::store_records([place[0], place[1], size, color], &mut words[4 * done..]);
        }
    }

    #[cfg_attr(not(smallest), inline(always))]
    fn sample<L: Lanes>(&self, lanes: L, at: usize, lived: L) -> ([L; 2], Sample<L>) {
        let (appearance, lag) = (self.appearance, lanes.splat(self.appearance.lag));
        let (mut place, mut way) = ([lanes; 2], [lanes; 2]);
        for axis in 0..2 {
            place[axis] = lanes.load(appearance.places[axis], at);
            way[axis] = match self.previous {
                Some(previous) => place[axis] - lanes.load(previous[axis], at),
                None => {
                    travel(lanes.load(appearance.velocities[axis], at))
                        + appearance.wind_at(lanes, at, axis)
                }
            };
            if appearance.lag != 0 {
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
        let (seed, heading) = (lanes.load(appearance.seeds, at), lanes.load(self.headings, at));
        let launch = lanes.load(self.launches, at);
        (place, Sample { seed, lived, clock, launch, heading, way })
    }

    #[inline(always)]
    fn size_and_color<L: Lanes>(
        &self,
        lanes: L,
        at: usize,
        lived: L,
        sample: &Sample<L>,
    ) -> [L; 2] {
        let (appearance, layer) = (self.appearance, self.appearance.layer);
        let age = lived >> (LIFE_BITS - AGE_BITS);
        let mut size = appearance.varied_size(sample, age, self.peak);
        if let Some(scales) = self.scales {
            size = times(size, lanes.load(scales, at) >> 5).min(lanes.splat(4_000 << 12)) << 4;
        }

        let mut color = own_color(layer, sample.seed, sample.lived);
        if !layer.color.keys.is_empty() {
            color = tint(appearance.gradient_at(age), color);
        }
        if let Some(tints) = self.tints {
            color = tint(color, lanes.load(tints, at));
        }
        if let Some(twinkle) = &self.twinkle {
            color = twinkle.apply(color, sample);
        }
        appearance.finish(size, color, sample.seed, lived)
    }
}
