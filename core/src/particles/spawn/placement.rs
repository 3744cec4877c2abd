//! Births that are spaced evenly, aimed from the area's centre, or placed on part of an area or a polyline.

use super::image;
use crate::error::Problem;
use crate::math::{Angle, Fx, Vec2};
use crate::particles::definition::{
    Aim, AreaForm, BakedLayer, Birth, Layer, Overrides, Placement, WHOLE_TURN, limits,
};
use crate::particles::lane_math::Purpose;
use crate::particles::state::Needs;

/// # Patterns of births
impl<'a> Layer<'a> {
    /// Spaces the directions of a burst evenly, and its places too. Births that come one by one each take
    /// the middle of one of the widest gaps that are left.
    pub const fn even(mut self) -> Self {
        self.placement.is_even = true;
        self
    }

    /// Launches particles from the centre of the area, or to it. The [`direction`](Self::direction) is
    /// then added to that, and is 0 unless it is given.
    pub const fn launch(mut self, aim: Aim) -> Self {
        self.placement.aim = aim;
        self
    }

    /// Uses only the part of a round [`area`](Self::area) that lies clockwise `from` one angle `to` another.
    pub const fn arc(mut self, from: f64, to: f64) -> Self {
        self.first_problem.note("arc", limits::DIRECTION.check_range(from, to));
        self.placement.arc = (Angle::degrees(from), ((to - from) / 360.0 * u32::MAX as f64) as u32);
        self
    }

    /// Spreads the births along straight lines through 2 to 64 `points`, in place of an area.
    pub const fn polyline(mut self, points: &'a [Vec2]) -> Self {
        let (mut problem, mut rest) = (limits::PATH_POINTS.check_len(points.len()), points);
        while let ([Vec2 { x, y }, others @ ..], None::<Problem>) = (rest, problem) {
            (problem, rest) = (limits::ORBIT.check_pair(x.to_f64(), y.to_f64()), others);
        }
        self.first_problem.note("area", problem);
        self.placement.polyline = points;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE
        .and_if(layer.placement.is_used(), Needs::GENERAL_PATH)
        .and_if(layer.placement.has_texel_color, Needs::TINT)
}

/// Going on by this share of a turn leaves the gaps as even as they can be.
const GOLDEN: u32 = 0x9e37_79b9;

/// A birth's even share of 2³². Where the ends of a range are not one place, both are used.
fn even_share(birth: &Birth, is_closed: bool) -> u32 {
    match birth.place_in_volley.map(u64::from) {
        [_, 0 | 1] => birth.number.wrapping_mul(GOLDEN).wrapping_add(u32::from(!is_closed) << 31),
        [place, count] if is_closed => ((place << 32) / count) as u32,
        [place, count] => (place * u64::from(u32::MAX) / (count - 1)) as u32,
    }
}

pub(crate) fn apply(baked: &BakedLayer<'_>, birth: &Birth, overrides: &mut Overrides) {
    let layer = baked.layer;
    if !layer.placement.is_used() {
        return;
    }
    let Placement { is_even, aim, has_direction, image, polyline, .. } = layer.placement;
    let place = match (image, polyline) {
        (Some(image), _) => image::place(layer, image, birth, overrides),
        (None, [first, .., last]) => {
            let drawn = birth.seed.draw(Purpose::AreaFirst as u32);
            on_polyline(polyline, if is_even { even_share(birth, first == last) } else { drawn })
        }
        (None, _) => layer.area.place(|| area_words(layer, birth)),
    };
    overrides.place = Some(place);

    let (first, spread) = layer.direction;
    if aim != Aim::Direction && !has_direction {
        overrides.direction = Some(Angle::RIGHT);
    } else if is_even {
        // A whole turn is kept as one step short of it.
        let is_closed = spread > 0 && spread.is_multiple_of(WHOLE_TURN);
        let turn = (u128::from(spread) * u128::from(even_share(birth, is_closed))) >> 32;
        overrides.direction = Some(first + Angle::from_bits(turn as u32));
    }
    let outward = || match (place == Vec2::ZERO, is_even) {
        (false, _) => place.angle(),
        (true, true) => Angle::from_bits(even_share(birth, true)),
        (true, false) => Angle::from_bits(birth.seed.draw(Purpose::Outward as u32)),
    };
    overrides.turn = match aim {
        Aim::Direction => Angle::RIGHT,
        Aim::Outward => outward(),
        Aim::Inward => outward() + Angle::LEFT,
    };
}

/// The two words that the layer's area makes a place of.
fn area_words(layer: &Layer<'_>, birth: &Birth) -> [u32; 2] {
    const SIGN: u32 = 1 << 31;
    let Placement { is_even, arc: (from, reach), .. } = layer.placement;
    let ([place, count], is_whole) = (birth.place_in_volley, reach == u32::MAX);
    // A filled area takes two shares that have nothing to do with each other, as a sunflower's seeds do.
    let [rank, turn] = match count {
        0 | 1 => [0x6a09_e667, GOLDEN]
            .map(|step: u32| step.wrapping_mul(birth.number).wrapping_add(SIGN)),
        _ => [
            (((2 * u64::from(place) + 1) << 31) / u64::from(count)) as u32,
            place.wrapping_mul(GOLDEN),
        ],
    };
    let [first, second] = match layer.area.form() {
        _ if !is_even => {
            [Purpose::AreaFirst, Purpose::AreaSecond].map(|purpose| birth.seed.draw(purpose as u32))
        }
        AreaForm::Point | AreaForm::Line => [even_share(birth, false) ^ SIGN, 0],
        AreaForm::Box => [rank ^ SIGN, turn],
        AreaForm::Round => [turn, rank],
        AreaForm::RoundEdge | AreaForm::BoxEdge => [even_share(birth, is_whole), 0],
    };
    let within_arc =
        if is_whole { first } else { ((u64::from(first) * u64::from(reach)) >> 32) as u32 };
    [from.to_bits().wrapping_add(within_arc), second]
}

/// The place at that `share` of 2³² of the way through `points`.
fn on_polyline(points: &[Vec2], share: u32) -> Vec2 {
    let pieces =
        || points.windows(2).map(|ends| (ends, (ends[1] - ends[0]).length().to_bits() as u64));
    let length: u64 = pieces().map(|(_, length)| length).sum();
    let mut way = ((u128::from(length) * u128::from(share)) >> 32) as u64;
    for (ends, length) in pieces() {
        if way < length {
            return ends[0]
                .lerp(ends[1], Fx::from_bits((((way << 16) + length / 2) / length) as i32));
        }
        way -= length;
    }
    points[points.len() - 1]
}
