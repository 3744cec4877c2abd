//! The rules of cocos in f64, with a reader of its own, for files whose variances are 0.

use std::collections::HashMap;
use std::ops::Range;

use crate::Seen;

const TICK: f64 = 1.0 / 60.0;
/// Sums of ticks that are exact on paper are off by less than this.
const NOISE: f64 = 1e-9;

/// Each setting in lower case, with the place of its value.
fn places(text: &str) -> HashMap<String, Range<usize>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let tree = roxmltree::Document::parse_with_options(text, options).unwrap();
    let mut places = HashMap::new();
    for node in tree.descendants() {
        let value = node.next_sibling_element().filter(|_| node.has_tag_name("key"));
        if let Some(value) = value.and_then(|value| value.first_child()) {
            places.insert(node.text().unwrap().to_lowercase(), value.range());
        }
        for attribute in node.attributes() {
            let name =
                format!("{}{}", node.tag_name().name(), attribute.name().replace("value", ""));
            places.insert(name.to_lowercase(), attribute.range_value());
        }
    }
    places
}

/// `text` with no variances, as if each value had drawn `draw` of its own.
pub(crate) fn with_fixed_draws(text: &str, draw: f64) -> String {
    let places = places(text);
    let number = |place: &Range<usize>| text[place.clone()].parse().unwrap_or(0.0_f64);
    let mut edits = Vec::new();
    for (key, variance) in places.iter().filter(|(key, _)| key.contains("variance")) {
        edits.push((variance.clone(), 0.0));
        if let Some(base) =
            places.get(&key.replace("accelv", "accelerationv").replace("variance", ""))
        {
            let drawn = number(base) + draw * number(variance).abs();
            edits.push((base.clone(), (drawn * 1e4).round() / 1e4));
        }
    }
    edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(place, value)| text.replace_range(place, &value.to_string()));
    text
}

#[derive(Clone, Copy)]
struct Particle {
    age: f64,
    position: [f64; 2],
    velocity: [f64; 2],
    /// It has come back exactly to its origin, where rounding alone decides which way is out.
    is_undecided: bool,
}

pub(crate) struct Model {
    numbers: HashMap<String, f64>,
    is_pex: bool,
    has_name: bool,
    is_active: bool,
    elapsed: f64,
    accumulator: f64,
    /// Oldest first.
    particles: Vec<Particle>,
}

impl Model {
    pub(crate) fn new(text: &str) -> Self {
        let places = places(text).into_iter();
        let numbers: HashMap<_, _> =
            places.map(|(key, place)| (key, text[place].parse().unwrap_or(0.0))).collect();
        Self {
            is_pex: text.contains("<particleEmitterConfig"),
            has_name: numbers.contains_key("configname"),
            numbers,
            is_active: true,
            elapsed: 0.0,
            accumulator: 0.0,
            particles: Vec::new(),
        }
    }

    fn get(&self, key: &str) -> f64 {
        self.numbers.get(key).copied().unwrap_or(0.0)
    }

    /// The factor that cocos has for motion. It does not read a `.pex`, where the flag means y up.
    fn flip(&self) -> f64 {
        self.numbers.get("ycoordflipped").copied().filter(|_| !self.is_pex).unwrap_or(1.0)
    }

    pub(crate) fn step(&mut self) {
        let (most, life) = (self.get("maxparticles").trunc(), self.get("particlelifespan"));
        if self.is_active {
            let (free, interval) = (most - self.particles.len() as f64, life / most);
            self.accumulator += if free > 0.0 { TICK } else { 0.0 };
            let births = free.min((self.accumulator / interval + NOISE).floor());
            self.accumulator -= births * interval;
            let (sin, cos) = self.get("angle").to_radians().sin_cos();
            let velocity = [cos, sin].map(|part| part * self.get("speed"));
            let newborn = Particle { age: 0.0, position: [0.0; 2], velocity, is_undecided: false };
            self.particles.extend(vec![newborn; births as usize]);
            self.elapsed += TICK;
            let duration = self.get("duration");
            self.is_active = duration == -1.0 || self.elapsed - NOISE <= duration;
        }
        let (radial, tangential) =
            (self.get("radialacceleration"), self.get("tangentialacceleration"));
        let (gravity, flip) = ([self.get("gravityx"), self.get("gravityy")], self.flip());
        self.particles.retain_mut(|Particle { age, position, velocity, is_undecided }| {
            let distance = position[0].hypot(position[1]);
            *is_undecided |= distance > 0.0 && distance < NOISE && radial != 0.0;
            let out = position.map(|part| if distance > 0.0 { part / distance } else { 0.0 });
            for (axis, across) in [-out[1], out[0]].into_iter().enumerate() {
                velocity[axis] += (gravity[axis] + out[axis] * radial + across * tangential) * TICK;
                position[axis] += velocity[axis] * TICK * flip;
            }
            *age += TICK;
            life - *age > NOISE
        });
    }

    /// For each particle, whether the rules still say where it is.
    pub(crate) fn decided(&self) -> impl Iterator<Item = bool> {
        self.particles.iter().map(|particle| !particle.is_undecided)
    }

    pub(crate) fn seen(&self) -> Vec<Seen> {
        let is_radius_mode = self.get("emittertype") == 1.0;
        let is_y_up = !self.is_pex || self.get("ycoordflipped") == 1.0;
        let up = if is_y_up { -1.0 } else { 1.0 };
        let whole = |key| if self.has_name { self.get(key).trunc() } else { self.get(key) };
        let or_kept = |start: f64, end: f64| if end == -1.0 { start } else { end };
        let radii = [whole("maxradius"), or_kept(whole("maxradius"), whole("minradius"))];
        let size = self.get("startparticlesize");
        let sizes = [size, or_kept(size, self.get("finishparticlesize"))].map(|size| size.max(0.0));
        let colors = ["red", "green", "blue", "alpha"].map(|channel| {
            ["start", "finish"].map(|end| self.get(&format!("{end}color{channel}")).clamp(0.0, 1.0))
        });
        let mut rotations = [self.get("rotationstart"), self.get("rotationend")];
        if self.get("rotationisdir") != 0.0 && !is_radius_mode {
            let launch = self.get("angle") + if self.get("speed") < 0.0 { 180.0 } else { 0.0 };
            rotations = rotations.map(|rotation| rotation - rotations[0] + up * launch);
        }
        let (life, turn) = (self.get("particlelifespan"), whole("rotatepersecond"));
        let (angle, flip) = (self.get("angle"), self.flip());
        let show = |&Particle { age, position: [mut x, mut y], .. }: &Particle| {
            let now = |[start, end]: [f64; 2]| start + (end - start) * age / life;
            if is_radius_mode {
                let (sin, cos) = (angle + turn * age).to_radians().sin_cos();
                (x, y) = (-cos * now(radii), -sin * now(radii) * flip);
            }
            let color = colors.map(|ends| 255.0 * now(ends));
            Seen { position: [x, up * y], size: now(sizes), rotation: now(rotations), color }
        };
        self.particles.iter().map(show).collect()
    }
}
