//! Trails: a few past places of each particle, drawn as a ribbon.

use super::general::for_each_chunk;
use super::sieve::Sieve;
use crate::limits::ticks;
use crate::math::{Fx, Vec2};
use crate::particles::definition::{
    BakedLayer, Layer, Scope, Trail, TrailKernels, View, Visitor, limits,
};
use crate::particles::lane_math::{UNIT, UNIT_BITS, times};
use crate::particles::state::{Needs, Pool, Region, X, Y};
use crate::simd::One;
use crate::sprite::Pen;
use crate::sprite::Sprite;
use crate::sprite::blend::BlendKind;

/// # Trails
impl Layer<'_> {
    /// Draws a fading ribbon, `width` times a particle's size, along its way in the last `seconds`.
    /// It bends at 3 to 32 `points`, each of which takes 8 bytes, and which are whole ticks apart.
    pub const fn trail(mut self, seconds: f64, width: f64, points: u32) -> Self {
        self.first_problem.note("trail", limits::TRAIL_POINTS.check(points as f64));
        let (micros, width) = (
            self.first_problem.micros("trail", limits::PERIOD, seconds),
            self.number("trail", limits::SIZE_FACTOR, width),
        );
        self.trail = Some(Trail { micros, points: points as u8, width });
        self
    }
}

/// A trail's points are columns too, which lie after all the others.
pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.trail.is_some(), Needs::GENERAL_PATH)
}

pub(crate) const KERNELS: &TrailKernels = &TrailKernels { record, list };

/// Notes where particles are before they move, if a point is due. The newest comes first.
fn record(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let Some(trail) = baked.layer.trail else { return };
    let Scope { tick, tick_rate, .. } = *baked.scope;
    if (tick as i32).rem_euclid(trail.interval(tick_rate) as i32) == 0 {
        let first = baked.extent.needs.first_trail_column();
        for point in (1..usize::from(trail.points)).rev() {
            pool.copy_pair(first + 2 * point - 2, first + 2 * point);
        }
        pool.copy_pair(X, first);
    }
}

fn list(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    let Some(trail) = layer.trail else { return };
    let (count, interval) = (usize::from(trail.points), trail.interval(view.tick_rate));
    let (first, capacity) =
        (region.plan.extent.needs.first_trail_column(), region.plan.extent.capacity as usize);
    let since = (view.tick.wrapping_sub(1) as i32).rem_euclid(interval as i32) + 1;
    let trails = Trails {
        ys: region.column(Y),
        points: &region.columns[first * capacity..][..2 * count * capacity],
        capacity,
        count,
        width: trail.width,
        glide: ((((i64::from(since) << 8) - i64::from(view.lag)) << (UNIT_BITS - 8))
            / i64::from(interval)) as i32,
        fade: UNIT / (count as i32 - 1),
        is_weighed_by_alpha: layer.look.blend.kind() != BlendKind::Premultiplied,
    };
    let sieve = Sieve::new(layer, region, view, trail.width.to_bits());
    let find = |at| {
        (at..region.plan.len as usize).find(|&index| {
            let [top, bottom] = trails.rows(index);
            sieve.may_show(index, top, bottom)
        })
    };
    let mut pen = Pen::new(layer.look.blend, view.area, buffer, visit);
    for_each_chunk(layer, region, view, false, &find, &mut |indices, heads, _| {
        for (&index, &head) in indices.iter().zip(&*heads) {
            trails.draw(index as usize, head, &mut pen);
        }
    });
    pen.flush();
}

impl Trail {
    /// The ticks from one point to the next.
    fn interval(&self, tick_rate: u32) -> u32 {
        ticks(self.micros / u32::from(self.points - 1), tick_rate).max(1)
    }
}

/// A layer's trails at the moment that is drawn.
struct Trails<'a> {
    ys: &'a [u32],
    /// The columns of the x and the y of `count` points, which are `capacity` long.
    points: &'a [u32],
    capacity: usize,
    count: usize,
    width: Fx,
    /// How far the moment is from one noted point to the next, out of [`UNIT`].
    glide: i32,
    /// How much less of the trail is left at each point than at the one before, out of [`UNIT`].
    fade: i32,
    /// Whether alpha dims a piece. It leaves premultiplied colours as they are.
    is_weighed_by_alpha: bool,
}

impl Trails<'_> {
    /// The least and the greatest y that the pieces of the particle at `index` reach along their middles, in
    /// 256ths of a pixel.
    #[inline(never)] // Each strip of a frame calls it for every particle, so it has the registers to itself.
    fn rows(&self, index: usize) -> [i32; 2] {
        let head = self.ys[index] as i32 >> 8;
        let (mut top, mut bottom, mut at) = (head, head, self.capacity + index);
        while let Some(&y) = self.points.get(at) {
            (top, bottom) = (top.min(y as i32 >> 8), bottom.max(y as i32 >> 8));
            at += 2 * self.capacity;
        }
        // A piece at a bend reaches beyond its point, by less than half the way between its neighbours.
        let beyond = ((bottom - top) >> 1) + 2;
        [top - beyond, bottom + beyond]
    }

    /// Where the particle at `index` was, a whole number of intervals before now. That glides, where the noted
    /// places would jump.
    fn place(&self, index: usize, intervals: usize) -> Vec2 {
        let glided = |at: usize| {
            let (from, to) = (self.points[at] as i32, self.points[at - 2 * self.capacity] as i32);
            (times(One(to) - from, One(self.glide)) + from).0
        };
        let at = 2 * intervals * self.capacity + index;
        Vec2::from_bits([glided(at), glided(at + self.capacity)])
    }

    /// Draws the trail of the particle at `index`, whose sprite is `head`.
    ///
    /// Each piece fades out at the middles of its neighbours, so they join without a seam.
    fn draw(&self, index: usize, head: Sprite, pen: &mut Pen<'_, '_>) {
        let width = head.size * self.width;
        // Its `strength` is in sixteenths.
        let mut piece = |position: Vec2, half: Vec2, left: i32, strength: i32| {
            let size = Fx::from_bits(times(One(width.to_bits()), One((3 * left + UNIT) >> 2)).0);
            if pen.may_show(position, half, size) {
                let alpha = ((left * strength) >> 4) * i32::from(head.color.alpha()) + UNIT / 2;
                let color = head.color.with_alpha((alpha >> UNIT_BITS) as u8);
                pen.piece(Sprite { position, size, color }, half);
            }
        };
        let (mut older, mut here) =
            (self.place(index, self.count - 1), self.place(index, self.count - 2));
        for point in (1..self.count - 1).rev() {
            let newer = if point == 1 { head.position } else { self.place(index, point - 1) };
            piece(here, shrunk(newer - older, 1), UNIT - self.fade * point as i32, 16);
            (older, here) = (here, newer);
        }
        // Ever shorter ones make up what the first lacks towards the head. Where the head hides
        // them all, one of the same weight is enough.
        let way = here - older;
        let is_hidden = self.is_weighed_by_alpha
            && way.x.abs().max(way.y.abs()) < Fx::from_bits((head.size.to_bits() >> 2) * 3);
        for halvings in 1..if is_hidden { 2 } else { 4 } {
            let half = shrunk(way, halvings);
            piece(
                here - half,
                half,
                UNIT - (self.fade >> halvings),
                if is_hidden { 14 } else { 8 },
            );
        }
    }
}

/// `way`, halved that many times.
fn shrunk(way: Vec2, halvings: u32) -> Vec2 {
    let [x, y] = way.to_bits();
    Vec2::from_bits([x >> halvings, y >> halvings])
}
