//! Trails: a few past places of each particle, drawn as a ribbon.

use super::super::Layer;
use super::super::appearance::View;
use super::super::layout::Region;
use super::super::pool::{Pool, X};
use super::super::simulation::Scope;
use super::columns::Needs;
use crate::limits::ticks;
use crate::math::{Fx, Vec2};
use crate::sprite::{Pose, Sprite};

pub(super) const MAX_POINTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::particles) struct Trail {
    pub(super) micros: u32,
    pub(in crate::particles) points: u8,
    pub(super) width: Fx,
}

impl Trail {
    /// The ticks from one point to the next.
    fn interval(&self, tick_rate: u32) -> u32 {
        ticks(self.micros / u32::from(self.points - 1), tick_rate).max(1)
    }
}

/// Notes where particles are before they move, if a point is due. The newest comes first.
pub(super) fn record(layer: &Layer<'_>, pool: &mut Pool<'_>, needs: Needs, scope: &Scope) {
    let Some(trail) = layer.rich.trail else { return };
    if (scope.tick as i32).rem_euclid(trail.interval(scope.tick_rate) as i32) == 0 {
        let first = needs.first_trail_column();
        for point in (1..usize::from(trail.points)).rev() {
            pool.copy_pair(first + 2 * point - 2, first + 2 * point);
        }
        pool.copy_pair(X, first);
    }
}

impl Trail {
    /// Calls `visit` with the pieces of the trail of the particle at `index`, whose sprite is `head`.
    ///
    /// Each piece fades out at the middles of its neighbours, so they join without a seam.
    pub(super) fn pieces(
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
