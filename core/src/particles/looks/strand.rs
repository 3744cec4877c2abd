//! Lines in place of sprites: a ribbon through a layer's particles, or a beam from each to its target.

use super::general::for_each_chunk;
use super::glow::light_of;
use crate::math::{Angle, Fx, Vec2};
use crate::particles::definition::{Glow, Layer, Strand, View, Visitor, limits};
use crate::particles::lane_math::Purpose;
use crate::particles::state::{Needs, Region, SEED};
use crate::random::Stream;
use crate::sprite::color::faded;
use crate::sprite::{Blend, Line, Pen, Sprite};

/// # Ribbons and beams
impl Layer<'_> {
    /// Draws one ribbon through the particles of each emitter, in the order of their births. At each
    /// particle it has that one's size as its width, and its colour.
    pub const fn ribbon(mut self) -> Self {
        self.strand = Some(Strand::Ribbon);
        self
    }

    /// Draws each particle as a line from where it is to its emitter's [target](crate::Particles::set_target),
    /// as wide as its size. With a `jaggedness` above 0, up to 1, each is a bolt of its own, with that many `forks`.
    pub const fn beam(mut self, jaggedness: f64, forks: u32) -> Self {
        self.first_problem.note("beam", limits::SHARE.check(jaggedness));
        self.first_problem.note("beam", limits::FORKS.check(forks as f64));
        self.strand =
            Some(Strand::Beam { jaggedness: (jaggedness * 255.0 + 0.5) as u8, forks: forks as u8 });
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    match layer.strand {
        Some(Strand::Beam { .. }) => Needs::TARGET,
        Some(Strand::Ribbon) => Needs::GENERAL_PATH,
        None => Needs::NONE,
    }
}

/// The ribbons of this many emitters are drawn in one pass. One more takes the place of the least recent.
const OPEN_RIBBONS: usize = if cfg!(target_os = "none") { 4 } else { 64 };

/// A bolt has this many straight pieces, and one of its forks a quarter as many.
const BOLT_PIECES: usize = 32;

impl Pen<'_, '_> {
    /// A line through `points`. With a `taper` it thins out and fades towards the last.
    fn stroke(&mut self, points: &[Vec2], like: Sprite, taper: bool) {
        let mut line = Line::starting_at(like);
        for (index, &position) in points.iter().enumerate().skip(1) {
            let left = if taper { Fx::ONE - Fx::from(index) / points.len() } else { Fx::ONE };
            let color = faded(like.color, left, self.blend.kind());
            self.draw_to(&mut line, Sprite { position, size: like.size * (left + 1) / 2, color });
        }
        self.end(line);
    }

    /// A line from `like` to the last of `points`, whose every half is bent aside at its middle. The
    /// others become its corners.
    fn bolt(&mut self, like: Sprite, points: &mut [Vec2], jaggedness: Fx, luck: Stream) {
        let pieces = points.len() - 1;
        let mut span = pieces;
        points[0] = like.position;
        while span > 1 {
            for middle in (span / 2..pieces).step_by(span) {
                let (from, to) = (points[middle - span / 2], points[middle + span / 2]);
                let bend = Fx::from_bits(luck.draw(middle as u32) as i32 >> 16) * jaggedness;
                points[middle] =
                    from.lerp(to, Fx::ONE / 2) + Vec2 { x: from.y - to.y, y: to.x - from.x } * bend;
            }
            span /= 2;
        }
        self.stroke(points, like, pieces < BOLT_PIECES);
    }

    fn beam(&mut self, like: Sprite, target: Vec2, seed: Stream, jaggedness: Fx, forks: u8) {
        let luck = seed.branch(Purpose::Beam as u32);
        let mut trunk = [target; BOLT_PIECES + 1];
        self.bolt(like, &mut trunk, jaggedness, luck);
        for luck in (1..=forks).map(|number| luck.branch(number.into())) {
            let [place, aside, reach] = [0, 100, 101].map(|purpose| luck.draw(purpose));
            let position = trunk[2 + place as usize % (BOLT_PIECES * 3 / 4)];
            // From 15 to 60 degrees to either side, and from a fifth to nearly half of the way that is left.
            let turn = Angle::from_bits((1 << 29) / 3 + (aside >> 3));
            let way = (target - position).rotated(if aside & 1 == 0 { turn } else { -turn });
            let to = position + way * (Fx::ONE / 5 + Fx::from_bits((reach >> 18) as i32));
            let fork = Sprite { position, size: like.size * 2 / 3, ..like };
            self.bolt(fork, &mut [to; BOLT_PIECES / 4 + 1], jaggedness, luck);
        }
    }
}

pub(crate) fn list(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    for glow in layer.glow.map(Some).into_iter().chain([None]) {
        list_one_pass(layer, region, view, glow, buffer, visit);
    }
}

/// Lists the lines themselves, or else their `glow`.
fn list_one_pass(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    glow: Option<Glow>,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    let blend = if glow.is_some() { Blend::ADD } else { layer.look.blend };
    let (mut pen, extent) = (Pen::new(blend, view.area, buffer, visit), region.plan.extent);
    let mut ribbons = heapless::Vec::<(u32, Line), OPEN_RIBBONS>::new();
    for_each_chunk(layer, region, view, false, &Some, &mut |indices, sprites, _| {
        for (&index, &sprite) in indices.iter().zip(&*sprites) {
            let sprite = glow.map_or(sprite, |glow| light_of(sprite, glow));
            let word = |column| region.column(column)[index as usize];
            if let (Some(Strand::Beam { jaggedness, forks }), Some(column)) =
                (layer.strand, extent.needs.index_of(Needs::TARGET))
            {
                let target = Vec2::from_bits([word(column) as i32, word(column + 1) as i32]);
                pen.beam(sprite, target, Stream(word(SEED)), Fx::from(jaggedness) / 255, forks);
                continue;
            }
            let owner = word(extent.columns() - 1);
            let open =
                ribbons.iter().position(|ribbon| ribbon.0 == owner).map(|at| ribbons.remove(at));
            if ribbons.is_full() {
                pen.end(ribbons.remove(0).1);
            }
            let mut line = open.map_or(Line::starting_at(sprite), |(_, line)| line);
            pen.draw_to(&mut line, sprite);
            ribbons.extend([(owner, line)]);
        }
    });
    ribbons.into_iter().for_each(|(_, line)| pen.end(line));
    pen.flush();
}
