//! Trails: a few past places of each particle, drawn as a ribbon.

use super::general::{for_each_chunk, visit_batches};
use crate::limits::ticks;
use crate::math::{Fx, Vec2};
use crate::particles::definition::{
    BakedLayer, Layer, Scope, Trail, TrailKernels, View, Visitor, limits,
};
use crate::particles::state::{Needs, Pool, Region, X};
use crate::sprite::{BUFFER_LEN, Look, Pose, Shape, Sprite};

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

const MAX_POINTS: usize = limits::TRAIL_POINTS.max() as usize;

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
    let (look, most) = (Look::new(Shape::RIBBON, layer.look.blend), buffer.len().min(BUFFER_LEN));
    let mut poses = heapless::Vec::<Pose, BUFFER_LEN>::new();
    for_each_chunk(layer, region, view, false, &mut |first, heads, _| {
        for (index, &head) in (first..).zip(&*heads) {
            trail.pieces(region, index, head, view, &mut |sprite, pose| {
                buffer[poses.len()] = sprite;
                poses.extend([pose]);
                if poses.len() == most {
                    visit_batches(look, &buffer[..most], &poses, most, visit);
                    poses.clear();
                }
            });
        }
    });
    visit_batches(look, &buffer[..poses.len()], &poses, most, visit);
}

impl Trail {
    /// The ticks from one point to the next.
    fn interval(&self, tick_rate: u32) -> u32 {
        ticks(self.micros / u32::from(self.points - 1), tick_rate).max(1)
    }

    /// Calls `visit` with the pieces of the trail of the particle at `index`, whose sprite is `head`.
    ///
    /// Each piece fades out at the middles of its neighbours, so they join without a seam.
    fn pieces(
        &self,
        region: &Region<&[u32]>,
        index: usize,
        head: Sprite,
        view: &View,
        visit: &mut dyn FnMut(Sprite, Pose),
    ) {
        let (count, interval) = (usize::from(self.points), self.interval(view.tick_rate));
        let first = region.plan.extent.needs.first_trail_column();
        let noted = |point: usize| {
            Vec2::from_bits(
                [0, 1].map(|axis| region.column(first + 2 * point + axis)[index] as i32),
            )
        };
        // The places at whole intervals before now, which glide where the noted ones would jump.
        let since = (view.tick.wrapping_sub(1) as i32).rem_euclid(interval as i32) + 1;
        let share = Fx::from_bits(
            (((i64::from(since) << 8) - i64::from(view.lag)) * 256 / i64::from(interval)) as i32,
        );
        let mut places = [head.position; MAX_POINTS];
        for (point, place) in places[..count].iter_mut().enumerate().skip(1) {
            *place = noted(point).lerp(noted(point - 1), share);
        }

        let mut piece = |position: Vec2, half: Vec2, age: Fx, weight: Fx| {
            let left = Fx::ONE - age / (count - 1);
            let size = head.size * self.width * (left * 3 + 1) / 4;
            let length = half.length();
            if size > Fx::ZERO && length > Fx::ZERO {
                let alpha = (left * weight * head.color.alpha()).round() as u8;
                let pose = Pose {
                    across: half * 2 / size,
                    down: Vec2 { x: -half.y, y: half.x } / length,
                    frame: 0,
                };
                visit(Sprite { position, size, color: head.color.with_alpha(alpha) }, pose);
            }
        };
        for point in (1..count - 1).rev() {
            piece(
                places[point],
                (places[point - 1] - places[point + 1]) / 2,
                point.into(),
                Fx::ONE,
            );
        }
        // Ever shorter ones make up what the first lacks towards the head.
        for share in [Fx::ONE / 2, Fx::ONE / 4, Fx::ONE / 8] {
            let half = (places[0] - places[1]) * share;
            piece(places[0] - half, half, share, Fx::ONE / 2);
        }
    }
}
