//! How particles move and turn. Ours have y down and go clockwise, so several signs change.

use pyrotick::particles::limits;

use super::Import;
use super::reader::SpawnShape;
use super::scaled::{Scaled, range, short};

const MAX_SPEED: f64 = limits::SPEED.max();
const MAX_ANGLE: f64 = limits::ROTATION.max() / 2.0;

impl Import<'_> {
    pub(super) fn motion(&mut self) {
        let emitter = self.emitter;
        let (moves, is_steered) = (emitter.velocity.is_active, emitter.angle.keys.len() > 1);
        let is_outward = matches!(self.shape(), SpawnShape::Edge(_)) && !is_steered;
        // libGDX adds the angle only where it would set the rotation anyway.
        let is_turning = emitter.rotation.keys.len() > 1;
        let is_aligned = emitter.options.is_aligned
            && match (moves, is_steered) {
                (true, false) => true,
                (true, true) => is_turning,
                (false, _) => {
                    emitter.rotation.is_active && !is_steered && !is_turning && !is_outward
                }
            };

        let speed = self.within(&emitter.velocity, -MAX_SPEED..=MAX_SPEED);
        if is_outward {
            self.set("launch", emitter.angle.at, "outward");
        } else if is_aligned || speed.peak() != 0.0 {
            self.direction();
        }
        self.set_factored(["speed", "speed_over_life"], &speed);
        if moves {
            self.drift();
        }
        if emitter.options.is_attached {
            self.set("space", emitter.options.at, "local");
        }

        let rotation = self.within(&emitter.rotation, -MAX_ANGLE..=MAX_ANGLE).times(-1.0);
        match rotation.range() {
            Some([0.0, 0.0]) => {}
            Some(ends) => self.set("rotation", rotation.at, range(ends)),
            None => self.set("rotation_over_life", rotation.at, rotation.to_curve()),
        }
        if is_aligned && self.layer.get("direction_over_life").is_none() {
            self.set("rotation_from_direction", emitter.options.at, true);
        } else if is_aligned {
            self.set("align", emitter.options.at, true);
            if self.layer.get("wind").is_some() {
                self.warn(
                    &emitter.angle,
                    "has a curve, so `aligned` follows the wind and gravity too",
                );
            }
        }
    }

    fn direction(&mut self) {
        let angle = self.within(&self.emitter.angle, -MAX_ANGLE..=MAX_ANGLE).times(-1.0);
        match angle.range() {
            // So many turns are as good as even, which is what no direction means.
            Some([from, to]) if to - from == 360.0 || to - from > 720.0 => {}
            Some([from, to]) => {
                let turns = (((from + to) / 2.0 - 180.0) / 360.0).ceil();
                self.set("direction", angle.at, range([from, to].map(|end| end - 360.0 * turns)));
            }
            None => {
                // The curve counts from the middle of the launches, so that `direction` is what it looks like.
                let first = (angle.mean(0.0).round() + 180.0).rem_euclid(360.0) - 180.0;
                self.set("direction", angle.at, first);
                self.set("direction_over_life", angle.at, angle.plus(-first).to_curve());
            }
        }
    }

    /// Wind and Gravity are both velocities, and so the two parts of our wind.
    fn drift(&mut self) {
        let [right, up] =
            self.emitter.drift.each_ref().map(|it| self.within(it, -MAX_SPEED..=MAX_SPEED));
        let parts = [right, up.times(-1.0)];
        let wind = parts.each_ref().map(Scaled::peak);
        if wind != [0.0; 2] {
            self.set("wind", parts[1].at, wind.map(short));
            self.set_share("wind_x_over_life", &parts[0], wind[0]);
            self.set_share("wind_y_over_life", &parts[1], wind[1]);
        }
    }
}
