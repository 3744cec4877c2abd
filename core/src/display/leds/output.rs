//! From amounts of light to the levels of each channel: white, correction, brightness, dither and the power limit.

use crate::sprite::Color;

/// The most current that LEDs may draw, and what each of them takes.
///
/// ```
/// use pyrotick::display::PowerLimit;
///
/// const USB: PowerLimit = PowerLimit::milliamps(450);
/// const SMALL_LEDS: PowerLimit = PowerLimit::milliamps(450).channel_microamps(5_000).idle_microamps(600);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct PowerLimit {
    milliamps: u32,
    channel_microamps: u32,
    idle_microamps: u32,
}

impl PowerLimit {
    /// A limit for LEDs that take 20 mA for each channel at its full level, and 1 mA while they are dark. That is the
    /// most that is quoted for a WS2812B.
    pub const fn milliamps(milliamps: u32) -> Self {
        Self { milliamps, channel_microamps: 20_000, idle_microamps: 1_000 }
    }

    /// What the hungriest channel of an LED takes at level 255.
    pub const fn channel_microamps(self, microamps: u32) -> Self {
        Self { channel_microamps: microamps, ..self }
    }

    /// What an LED takes while it is dark. If that alone is over the limit, all stay dark.
    pub const fn idle_microamps(self, microamps: u32) -> Self {
        Self { idle_microamps: microamps, ..self }
    }

    /// What the levels of so many LEDs may add up to.
    fn levels(self, leds: u64) -> u64 {
        let idle = leds.saturating_mul(self.idle_microamps.into());
        let spare = (1_000 * u64::from(self.milliamps)).saturating_sub(idle);
        (255 * spare).checked_div(self.channel_microamps.into()).unwrap_or(u64::MAX)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Output {
    pub(super) brightness: u8,
    pub(super) correction: Color,
    /// The light of a white LED, as levels of the other three.
    pub(super) white: Color,
    pub(super) limit: Option<PowerLimit>,
    pub(super) is_dithered: bool,
    /// Counts the pictures, for the dither.
    pub(super) frame: u8,
}

/// The light of an LED, and a number that tells it from its neighbours.
pub(super) type Sample = ([u32; 3], usize);

impl Output {
    pub(super) const PLAIN: Self = Self {
        brightness: u8::MAX,
        correction: Color::WHITE,
        white: Color::WHITE,
        limit: None,
        is_dithered: false,
        frame: 0,
    };

    /// The brightest mixer that keeps these LEDs within the limit.
    pub(super) fn mixer(
        &self,
        leds: impl Iterator<Item = Sample> + Clone,
        has_white: bool,
    ) -> Mixer {
        let mut gain = u32::from(self.brightness) << 8;
        let Some(limit) = self.limit else { return Mixer::new(self, gain, has_white) };
        let mut slack = 8;
        loop {
            let (mixer, mut count, mut total) = (Mixer::new(self, gain, has_white), 0, 0);
            for sample in leds.clone() {
                let [red, green, blue, white] = mixer.levels(sample);
                count += 1;
                total += u64::from(
                    u32::from(red) + u32::from(green) + u32::from(blue) + u32::from(white),
                );
            }
            let most = limit.levels(count);
            if total <= most {
                return mixer;
            }
            // Rounding can leave the levels over the limit still, so each try aims further under it: by a 256th,
            // then four times as far, and in the end at darkness.
            gain = (u64::from(gain) * most / total) as u32;
            gain -= gain >> slack;
            slack = u32::saturating_sub(slack, 2);
        }
    }
}

/// The light of the white channel in each of the others, and one over that, both out of 256.
type White = [[u32; 2]; 3];

/// Turns light into four levels, of which the last is white.
#[derive(Clone, Copy)]
pub(super) struct Mixer {
    /// The level of each channel at full light, in 256ths.
    gains: [u32; 4],
    /// None if the LEDs have no white.
    white: Option<White>,
    /// Where this picture is in the dither's round of 256.
    phase: Option<u8>,
}

impl Mixer {
    fn new(output: &Output, gain: u32, has_white: bool) -> Self {
        let [red, green, blue, _] = output.white.to_array().map(u32::from);
        let share = |level: u32| [level + (level >> 7), (1 << 16) / (level + (level >> 7)).max(1)];
        Self {
            gains: output
                .correction
                .with_alpha(255)
                .to_array()
                .map(|it| gain * u32::from(it) / 255),
            white: has_white.then(|| [red, green, blue].map(share)),
            // In this order, any run of pictures has its thresholds spread evenly.
            phase: output.is_dithered.then_some(output.frame.reverse_bits()),
        }
    }

    /// This runs for each LED, so it has no loop over the channels, which a build for size would not unroll.
    #[inline(always)]
    pub(super) fn levels(&self, ([red, green, blue], number): Sample) -> [u8; 4] {
        let mut light = [red, green, blue, 0];
        if let Some(white) = &self.white {
            take_white(&mut light, white);
        }
        // Neighbours are a golden section apart in the round, so that a dim area does not flash all at once.
        let threshold = match self.phase {
            Some(phase) => {
                u32::from(phase.wrapping_add((number as u8).wrapping_mul(157))) << 16 | 1 << 15
            }
            None => 1 << 23,
        };
        [
            ((light[0] * self.gains[0] + threshold) >> 24) as u8,
            ((light[1] * self.gains[1] + threshold) >> 24) as u8,
            ((light[2] * self.gains[2] + threshold) >> 24) as u8,
            ((light[3] * self.gains[3] + threshold) >> 24) as u8,
        ]
    }
}

/// Moves as much of the first three channels of `light` to the fourth as that can stand in for.
fn take_white(light: &mut [u32; 4], white: &White) {
    let parts = light.iter().zip(white).filter(|(_, [share, _])| *share > 0);
    let most = parts.map(|(light, [_, inverse])| (light * inverse) >> 8).min();
    light[3] = most.unwrap_or(0).min(u16::MAX.into());
    for (channel, [share, _]) in white.iter().enumerate() {
        light[channel] -= (light[3] * share) >> 8;
    }
}
