//! What is far away: nebulae, a planet, and two ranges of scenery that pass at their own speeds.

use pyrotick::{Color, Fx, Random, Shape, Vec2};

use super::brush::{Brush, Time, blend, light};
use super::model::{Part, Stance};
use crate::shooter::cast::FLOOR;
use crate::shooter::waves::ACTS;
use crate::shooter::{FRAME, SECOND, boss};

/// A part of the stage.
struct Region {
    first_tick: u32,
    nebula: [u32; 2],
    /// It grows from the edge along +x.
    scenery: &'static [Part],
}

const REGIONS: [Region; 4] = [
    Region { first_tick: ACTS[0], nebula: [0x07302e, 0x111844], scenery: FLOWERS },
    Region { first_tick: ACTS[1], nebula: [0x3c150c, 0x220e30], scenery: TOWERS },
    Region { first_tick: ACTS[2], nebula: [0x211050, 0x082342], scenery: SPIRES },
    Region { first_tick: boss::ENTRANCE - 9 * SECOND, nebula: [0x200720, 0x0c0928], scenery: &[] },
];

const FLOWERS: &[Part] = &[
    Part::oval(0x0b2a2a, (-8.0, 0.0), (50.0, 150.0)),
    Part::new(Shape::LEAF, 0x0f3834, (0.0, 0.0), (62.0, 46.0)).sprouting(-52.0).flapping(4, 230),
    Part::plate(0x124038, (38.0, 0.0), (76.0, 3.0)),
    Part::new(Shape::LEAF, 0x134238, (16.0, 0.0), (48.0, 36.0)).sprouting(56.0).flapping(4, 190),
    Part::new(Shape::FLOWER, 0x143c48, (80.0, 0.0), (44.0, 36.0)).flapping(14, 270),
];

const TOWERS: &[Part] = &[
    Part::plate(0x1c141c, (12.0, 0.0), (30.0, 130.0)),
    Part::plate(0x281c24, (26.0, -26.0), (60.0, 30.0)),
    Part::plate(0x33232a, (36.0, 10.0), (80.0, 34.0)),
    Part::facet(0x33232a, (90.0, -7.0), (75.0, -7.0), (75.0, 27.0)),
    Part::plate(0x33232a, (92.0, -3.0), (40.0, 2.5)),
    Part::plate(0x8a4420, (46.0, 16.0), (34.0, 2.5)),
    Part::plate(0x6a3018, (34.0, -30.0), (2.5, 14.0)),
];

const SPIRES: &[Part] = &[
    Part::facet(0x1c1848, (58.0, -44.0), (-4.0, -36.0), (-4.0, -4.0)),
    Part::facet(0x201c54, (70.0, 40.0), (-4.0, 2.0), (-4.0, 38.0)),
    Part::facet(0x302c78, (112.0, -6.0), (-4.0, -22.0), (-4.0, 5.0)),
    Part::facet(0x191542, (112.0, -6.0), (-4.0, 4.0), (-4.0, 22.0)),
];

const PLANET: &[Part] = &[
    Part::new(Shape::HALO, 0x1e263c, (0.0, 0.0), (470.0, 96.0)).turned(-16.0).shining(),
    Part::new(Shape::HALO, 0x0c1c38, (-2.0, -2.0), (250.0, 250.0)).shining(),
    Part::oval(0x0a1024, (0.0, 0.0), (212.0, 212.0)),
    Part::glow(0x1c4468, (-26.0, -28.0), (200.0, 200.0)),
    Part::glow(0x14283c, (-14.0, -40.0), (200.0, 26.0)).turned(-16.0),
    Part::glow(0x14283c, (-12.0, -8.0), (220.0, 18.0)).turned(-16.0),
    Part::glow(0x38425c, (10.0, 39.0), (330.0, 20.0)).turned(-16.0),
];

/// The things in an endless row that are near the frame at `time`: the number and the x of each.
fn row(
    time: Time,
    px_per_second: i64,
    spacing: i64,
    reach: i64,
) -> impl Iterator<Item = (i64, Fx)> {
    let scrolled = time.0 * px_per_second / i64::from(SECOND);
    let [first, last] =
        [-reach, i64::from(FRAME[0]) + reach].map(|x| ((scrolled >> 16) + x) / spacing);
    (first..=last).map(move |at| (at, Fx::from_bits((((at * spacing) << 16) - scrolled) as i32)))
}

impl Brush<'_> {
    pub(super) fn nebulae(&mut self, time: Time, stage: Time) {
        for (number, x) in row(time, 14, 420, 400) {
            let hue = |region: &Region| Color::hex(region.nebula[(number & 1) as usize]);
            let color = REGIONS.iter().fold(hue(&REGIONS[0]), |color, region| {
                blend(color, hue(region), stage.ramp(region.first_tick, 4 * SECOND))
            });
            let mut dice = Random::new(number as u64);
            let place = Vec2 { x, y: dice.between(60, FLOOR - 60) };
            self.dab(light(Shape::GLOW), place, dice.between(640, 800), color);
        }
    }

    pub(super) fn scenery(&mut self, time: Time, stage: Time) {
        let x = Fx::from(760) - stage.ramp(0, 100 * SECOND) * 1_020;
        self.model(PLANET, Stance::at((x, 150), time));

        let far = (60, 150, Fx::new(0.95), super::SPACE.with_alpha(110));
        for (speed, spacing, size, wash) in [far, (120, 230, Fx::new(0.7), Color::TRANSPARENT)] {
            for (number, x) in row(time, speed, spacing, 160) {
                // It belongs to the region in which it came into sight.
                let way = i64::from((FRAME[0] as i32 + 160) << 16) - i64::from(x.to_bits());
                let born = (stage.0 - way * i64::from(SECOND) / speed + (1 << 15)) >> 16;
                let region = REGIONS.iter().rfind(|region| i64::from(region.first_tick) <= born);
                let mut dice = Random::new((number * speed) as u64);
                for (y, inwards) in [(0, 1), (FLOOR, -1)] {
                    let mut stance = Stance::at((x + dice.between(-40, 40), y), time);
                    let height = size * dice.between(Fx::new(0.55), Fx::new(1.15));
                    let side = if dice.below(2) == 0 { size } else { -size };
                    stance.pose.across = (0, height * inwards).into();
                    stance.pose.down = (side, 0).into();
                    self.model(region.unwrap_or(&REGIONS[0]).scenery, Stance { wash, ..stance });
                }
            }
        }
    }
}
