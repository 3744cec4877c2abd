//! The gravity and radius modes.

use pyrotick::particles::limits;

use super::dialects::Dialect;
use super::{Import, Varied};
use crate::error::Fault;
use crate::text::{Kind, Table, Value};

const MAX_SPEED: f64 = limits::SPEED.max();
const MAX_ACCELERATION: f64 = limits::GRAVITY.max();
const MAX_LENGTH: f64 = limits::LENGTH.max();
const MAX_RADIUS: f64 = limits::ORBIT.max();
const MAX_ORBIT_SPEED: f64 = limits::SPIN.max();
const MAX_ROTATION: f64 = limits::ROTATION.max();

const ANGLE: [&str; 2] = ["angle", "angleVariance"];
const SPEED: [&str; 2] = ["speed", "speedVariance"];
const GRAVITY: [&str; 2] = ["gravityx", "gravityy"];
const BOX: [&str; 2] = ["sourcePositionVariancex", "sourcePositionVariancey"];
const RADIAL: [&str; 2] = ["radialAcceleration", "radialAccelVariance"];
const TANGENTIAL: [&str; 2] = ["tangentialAcceleration", "tangentialAccelVariance"];
const START_RADIUS: [&str; 2] = ["maxRadius", "maxRadiusVariance"];
const END_RADIUS: [&str; 2] = ["minRadius", "minRadiusVariance"];
const ORBIT_SPEED: [&str; 2] = ["rotatePerSecond", "rotatePerSecondVariance"];
const START_ROTATION: [&str; 2] = ["rotationStart", "rotationStartVariance"];
const END_ROTATION: [&str; 2] = ["rotationEnd", "rotationEndVariance"];
const FLAG: &str = "yCoordFlipped";
const ABSOLUTE: &str = "absolutePosition";

/// The keys whose sign [`flip_y`] changes, as a file calls them.
pub(super) const MIRRORED_KEYS: [&str; 4] = [ANGLE[0], GRAVITY[1], TANGENTIAL[0], ORBIT_SPEED[0]];

impl Import<'_> {
    /// Writes the motion with the file's own y axis, and then turns it over if that points up.
    pub(super) fn motion(&mut self) -> Result<(), Fault> {
        let flag = self.settings.has(FLAG).then(|| self.settings.number(FLAG).trunc());
        // In cocos the flag is a factor of the motion.
        let (mut is_y_up, factor) = match self.settings.dialect {
            Dialect::Plist => (true, flag.unwrap_or(1.0)),
            Dialect::Pex => (flag == Some(1.0), 1.0),
            Dialect::Json => (false, 1.0),
        };
        let is_directed = self.settings.number("rotationIsDir") != 0.0;
        match self.settings.number("emitterType").trunc() {
            0.0 => {
                self.gravity_mode(factor, is_directed);
                self.rotation(is_directed);
            }
            1.0 => {
                if factor.abs() != 1.0 {
                    self.settings.warn(FLAG, "is neither 1 nor -1, and counts as 1");
                }
                is_y_up &= factor != -1.0;
                self.radius_mode();
                self.rotation(false);
            }
            other => {
                let message =
                    format!("`emitterType` must be 0 for gravity or 1 for radius, not {other}");
                return Err(Fault::new(self.settings.at("emitterType"), message));
            }
        }
        // Some editors leave placeholders in the keys of the mode that is not in use.
        let keys = [SPEED, GRAVITY, BOX, RADIAL, TANGENTIAL, START_RADIUS, END_RADIUS, ORBIT_SPEED];
        keys.as_flattened().iter().for_each(|key| _ = self.settings.text(key));
        if self.settings.has(ABSOLUTE) && self.settings.number(ABSOLUTE) == 0.0 {
            self.set("space", ABSOLUTE, "local");
        }
        if is_y_up {
            flip_y(&mut self.layer);
        }
        Ok(())
    }

    /// The value of `keys` times `factor`, with no draw beyond ±`most`.
    fn signed(&mut self, keys: [&str; 2], factor: f64, most: f64) -> Varied {
        let varied = self.varied(keys).times(factor);
        self.within(keys, varied, -most, most)
    }

    fn set_direction(&mut self, turn: f64) {
        let Varied { base, variance } = self.varied(ANGLE);
        let base = (base + turn + 180.0).rem_euclid(360.0) - 180.0;
        // So many turns are as good as even.
        let variance = if variance > 540.0 { 180.0 } else { variance };
        self.set("direction", ANGLE[0], Varied { base, variance });
    }

    fn gravity_mode(&mut self, factor: f64, is_directed: bool) {
        if factor == 0.0 {
            self.settings.warn(FLAG, "is 0, which stops all motion, as it does in cocos; use 1");
        }
        let half_box = BOX.map(|key| {
            let half = self.settings.number(key).abs();
            self.limit(key, half, 0.0..=MAX_LENGTH / 2.0)
        });
        if half_box != [0.0; 2] {
            let mut area = Table::default();
            area.set("box", half_box.map(|half| 2.0 * half));
            self.set("area", BOX[0], area);
        }
        // A sprite that points the way it is launched turns round with a negative speed of its
        // own, but not with a negative factor.
        let is_backwards = self.settings.text(SPEED[0]).starts_with('-');
        self.set_direction(if is_backwards { 180.0 } else { 0.0 });
        let speed = self.signed(SPEED, if is_backwards { -factor } else { factor }, MAX_SPEED);
        if speed == Varied::ZERO && !is_directed {
            // A converted file would be warned of a direction that does nothing.
            self.layer.0.retain(|entry| entry.key != "direction");
        }
        self.set("speed", SPEED[0], speed);

        let gravity = GRAVITY.map(|key| {
            let pull = factor * self.settings.number(key);
            self.limit(key, pull, -MAX_ACCELERATION..=MAX_ACCELERATION)
        });
        if gravity != [0.0; 2] {
            self.set("gravity", GRAVITY[1], gravity);
        }
        for (key, sources) in [("radial", RADIAL), ("tangential", TANGENTIAL)] {
            let acceleration = self.signed(sources, factor, MAX_ACCELERATION);
            if acceleration != Varied::ZERO {
                self.set(key, sources[0], acceleration);
            }
        }
    }

    fn radius_mode(&mut self) {
        // Angle 0 is on the left.
        self.set_direction(180.0);
        self.set("speed", "emitterType", 0.0);
        let is_truncated = !self.settings.text("configName").is_empty();
        let mut orbit = Table::default();
        for (key, sources, most) in [
            ("speed", ORBIT_SPEED, MAX_ORBIT_SPEED),
            ("radius", START_RADIUS, MAX_RADIUS),
            ("radius_end", END_RADIUS, MAX_RADIUS),
        ] {
            let mut varied = self.signed(sources, 1.0, most);
            if is_truncated {
                varied.base = varied.base.trunc();
            }
            // An end of -1 keeps the start.
            if sources != END_RADIUS || varied.base != -1.0 {
                orbit.set(key, varied);
            }
        }
        self.set("orbit", "emitterType", orbit);
    }

    fn rotation(&mut self, is_directed: bool) {
        let [mut start, mut end] = [START_ROTATION, END_ROTATION].map(|keys| self.varied(keys));
        if is_directed {
            self.set("rotation_from_direction", "rotationIsDir", true);
            // Only the spin is left of the two. This variance gives it the same spread.
            end = Varied {
                base: end.base - start.base,
                variance: end.variance.hypot(start.variance),
            };
            start = Varied::ZERO;
        }
        if [start, end] != [Varied::ZERO; 2] {
            for (key, sources, angle) in
                [("rotation", START_ROTATION, start), ("rotation_end", END_ROTATION, end)]
            {
                let angle = self.within(sources, angle, -MAX_ROTATION, MAX_ROTATION);
                self.set(key, sources[0], angle);
            }
        }
    }
}

/// Turns the motion of an imported layer upside down. Sprites stay as they are.
pub(super) fn flip_y(layer: &mut Table) {
    for entry in &mut layer.0 {
        match (entry.key.as_str(), &mut entry.value.kind) {
            ("direction" | "tangential", _) => negate(&mut entry.value),
            ("gravity", Kind::List(parts)) => parts.iter_mut().skip(1).for_each(negate),
            ("orbit", Kind::Table(orbit)) => {
                let speeds = orbit.0.iter_mut().filter(|entry| entry.key == "speed");
                speeds.for_each(|entry| negate(&mut entry.value));
            }
            _ => {}
        }
    }
}

/// Negates a number or a range.
fn negate(value: &mut Value) {
    match &mut value.kind {
        Kind::Number(number) => *number = 0.0 - *number,
        Kind::List(ends) => {
            ends.reverse();
            ends.iter_mut().for_each(negate);
        }
        _ => {}
    }
}
