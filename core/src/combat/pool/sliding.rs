//! Where an actor gets to among walls.

use super::bodies::Body;
use super::state::State;
use super::units::in_range;
use crate::math::{Fx, Vec2};
use crate::spatial::WallHit;
use crate::store::Block;

impl<B: Block> State<'_, '_, B> {
    /// Where an actor gets to on its way from the end of the last step to `goal`, and the walls that it slides along.
    ///
    /// It meets them as the box around its hitboxes before they are turned, so that turning never wedges it in.
    pub(crate) fn slide(&self, body: &Body, goal: Vec2) -> (Vec2, [Option<WallHit>; 2]) {
        let (mut position, mut way, mut walls) = (body.start, goal - body.start, [None; 2]);
        let Some(tiles) =
            self.tiles().filter(|_| way != Vec2::ZERO && !self.kind_of(body).passes_walls)
        else {
            return (goal, walls);
        };
        let (bounds, scale) = (self.actor_plans[body.kind as usize].bounds, body.extra.scale.get());
        let (offset, half) = (bounds.centre() * scale, bounds.size() * scale / 2);
        if tiles.is_solid(position + offset) {
            return (goal, walls);
        }
        for number in 0..walls.len() {
            let Some(stop) = tiles.sweep_box(position + offset, half, way) else {
                return (in_range(position + way), walls);
            };
            (position, way, walls[number]) =
                (position + stop.moved, way - stop.moved, Some(stop.wall));
            *if stop.wall.normal.x == Fx::ZERO { &mut way.y } else { &mut way.x } = Fx::ZERO;
        }
        (position, walls)
    }

    /// Where an actor fires from. The game may have moved it beyond a wall, which the next step will put right.
    #[inline]
    pub(crate) fn firing_position(&self, body: &Body) -> Vec2 {
        if self.rules.tiles.is_some() { self.slide(body, body.position).0 } else { body.position }
    }
}
