//! Weather for a frame of another size. Its particles keep their size, their speed and their density.

use super::{copy, is_root, multiply, scaled_count};
use crate::compiled::Arena;
use crate::math::{Fx, Rect, Vec2};
use crate::particles::definition::{AreaForm, Emission};
use crate::particles::{Collider, Effect, Layer, limits};

/// Whether an effect never stops coming from a line that is as wide as its frame.
pub fn is_weather(effect: &Effect<'_>) -> bool {
    effect.layers.iter().any(|layer| {
        let is_wide = layer.area.extent.x.abs() >= Fx::from(effect.frame[0]);
        is_root(layer) && layer.is_endless() && layer.area.form() == AreaForm::Line && is_wide
    })
}

/// `effect` with its areas, bounds and ground spread over another `frame`, unless the `arena` is full.
///
/// A collider that is round, or narrower than half the frame, stands for something in a picture that is not there, and is left out.
pub fn stretched<'a>(
    effect: &Effect<'a>,
    frame: [u32; 2],
    arena: &mut impl Arena<'a>,
) -> Option<Effect<'a>> {
    let frame = frame.map(|side| side.clamp(1, limits::FRAME.max() as u32));
    let stretch = Stretch { from: effect.frame.into(), to: frame.into() };
    let origins = [effect.origin_point(), stretch.place(effect.origin_point())];
    let (layers, mut longest) = (copy(effect.layers, arena)?, Fx::ONE);
    for layer in layers.iter_mut() {
        if is_root(layer) {
            longest = longest.max(stretch.births(layer, origins));
        }
        if layer.bounds != Rect::EVERYWHERE {
            layer.bounds =
                Rect { min: stretch.place(layer.bounds.min), max: stretch.place(layer.bounds.max) };
        }
        let colliders = copy(layer.colliders, arena)?;
        let mut kept = 0;
        for collider in layer.colliders {
            if let Some(ends) = stretch.collider(collider) {
                colliders[kept] = Collider { ends, ..*collider };
                kept += 1;
            }
        }
        layer.colliders = &colliders[..kept];
    }
    let Vec2 { x, y } = stretch.factors();
    Some(Effect {
        layers,
        frame,
        origin: Some(origins[1]),
        prewarm_micros: longer(effect.prewarm_micros, longest, limits::PREWARM),
        capacity: effect.capacity.map(|room| scaled_count(room, ratio(x * y))),
        ..*effect
    })
}

fn ratio(factor: Fx) -> [u64; 2] {
    [factor.to_bits().unsigned_abs().into(), 1 << 16]
}

fn longer(micros: u32, factor: Fx, limit: &limits::Limit) -> u32 {
    super::scaled(micros.into(), ratio(factor)).min(limit.whole[1] as u64 * super::MILLION) as u32
}

struct Stretch {
    from: Vec2,
    to: Vec2,
}

impl Stretch {
    fn factors(&self) -> Vec2 {
        Vec2 { x: self.to.x / self.from.x, y: self.to.y / self.from.y }
    }

    /// What lies beside the frame is there for the wind to blow in, so that grows with the height of the fall.
    fn place(&self, Vec2 { x, y }: Vec2) -> Vec2 {
        let along = |place: Fx, from: Fx, to: Fx, outside: Fx| {
            let within = place.max(Fx::ZERO).min(from);
            let most = const { Fx::new(limits::PLACE.max()) };
            let stretched = i64::from(within.to_bits()) * i64::from(to.to_bits());
            let stretched = Fx::from_bits((stretched / i64::from(from.to_bits())) as i32);
            (stretched + (place - within) * outside).max(-most).min(most)
        };
        Vec2 {
            x: along(x, self.from.x, self.to.x, self.factors().y.max(Fx::ONE)),
            y: along(y, self.from.y, self.to.y, Fx::ONE),
        }
    }

    fn collider(&self, collider: &Collider) -> Option<[Vec2; 2]> {
        let [first, second] = collider.ends;
        match collider.kind.name {
            "floor" => Some(collider.ends.map(|end| end * self.factors().y)),
            "world" => Some(collider.ends),
            "circle" => None,
            _ if (second.x - first.x).abs() < self.from.x / 2 => None,
            _ => Some(collider.ends.map(|end| self.place(end))),
        }
    }

    /// Spreads a layer's births out, and returns how many times as long its particles now have to live.
    fn births(&self, layer: &mut Layer<'_>, [old_origin, origin]: [Vec2; 2]) -> Fx {
        let (centre, old) = (old_origin + layer.offset, layer.area.extent);
        let is_line = layer.area.form() == AreaForm::Line;
        if !is_line && layer.area.form() != AreaForm::Box {
            layer.offset = self.place(centre) - origin;
            return Fx::ONE;
        }
        let [first, last] = [centre - old / 2, centre + old / 2].map(|end| self.place(end));
        let new = last - first;
        (layer.area.extent, layer.offset) = (new, first + new / 2 - origin);

        let growth = |new: Fx, old: Fx| if old == Fx::ZERO { Fx::ONE } else { new / old };
        let (wider, taller) = (growth(new.x, old.x), growth(new.y, old.y));
        // Particles cross the frame from a line, and stay near where they were born in a box.
        let (births, life) = match (is_line, old.x.abs() >= old.y.abs()) {
            (false, _) => (wider * taller, Fx::ONE),
            (true, true) => (wider, self.factors().y),
            (true, false) => (taller, self.factors().x),
        };
        let is_population = matches!(layer.emission, Emission::Population(_));
        multiply(layer, ratio(if is_population { births * life } else { births }));
        layer.life_micros =
            layer.life_micros.map(|range| range.map(|micros| longer(micros, life, limits::TIME)));
        life
    }
}
