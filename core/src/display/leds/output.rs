//! From amounts of light to the levels of each channel: white, correction, brightness, dither and the power limit.

use super::picture::Light;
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
pub(super) type Sample = (Light, usize);

impl Output {
    pub(super) const PLAIN: Self = Self {
        brightness: u8::MAX,
        correction: Color::WHITE,
        white: Color::WHITE,
        limit: None,
        is_dithered: false,
        frame: 0,
    };

    /// The brightest mixer of `N` channels that keeps these LEDs within the limit.
    pub(super) fn mixer<const N: usize>(
        &self,
        leds: impl Iterator<Item = Sample> + Clone,
    ) -> Mixer<N> {
        let mut gain = u32::from(self.brightness) << 8;
        let Some(limit) = self.limit else { return Mixer::new(self, gain) };
        let mut slack = 8;
        loop {
            let (mixer, mut count, mut total) = (Mixer::<N>::new(self, gain), 0, 0);
            for sample in leds.clone() {
                count += 1;
                total += u64::from(mixer.levels(sample).into_iter().map(u32::from).sum::<u32>());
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

/// Turns light into three levels, or into four, of which the last is white.
#[derive(Clone, Copy)]
pub(super) struct Mixer<const N: usize> {
    /// The level of each channel at full light, in 256ths.
    gains: [u32; 4],
    /// The light of the white channel in each of the others, and one over that, both out of 256.
    white: [[u32; 2]; 3],
    /// Where this picture is in the dither's round of 256.
    phase: Option<u8>,
}

impl<const N: usize> Mixer<N> {
    fn new(output: &Output, gain: u32) -> Self {
        let [red, green, blue, _] = output.white.to_array().map(u32::from);
        let share = |level: u32| [level + (level >> 7), (1 << 16) / (level + (level >> 7)).max(1)];
        Self {
            gains: output
                .correction
                .with_alpha(255)
                .to_array()
                .map(|it| gain * u32::from(it) / 255),
            white: if N == 4 { [red, green, blue].map(share) } else { [[0; 2]; 3] },
            // In this order, any run of pictures has its thresholds spread evenly.
            phase: output.is_dithered.then_some(output.frame.reverse_bits()),
        }
    }

    #[inline(always)]
    pub(super) fn levels(&self, (light, number): Sample) -> [u8; N] {
        let mut light = [light[0].into(), light[1].into(), light[2].into(), 0_u32];
        if N == 4 {
            let parts = light.iter().zip(self.white).filter(|(_, [share, _])| *share > 0);
            let white = parts.map(|(light, [_, inverse])| (light * inverse) >> 8).min();
            light[3] = white.unwrap_or(0).min(u16::MAX.into());
            for (channel, [share, _]) in self.white.into_iter().enumerate() {
                light[channel] -= (light[3] * share) >> 8;
            }
        }
        // Neighbours are a golden section apart in the round, so that a dim area does not flash all at once.
        let threshold = match self.phase {
            Some(phase) => {
                u32::from(phase.wrapping_add((number as u8).wrapping_mul(157))) << 16 | 1 << 15
            }
            None => 1 << 23,
        };
        let mut levels = [0; N];
        for channel in 0..N {
            levels[channel] = ((light[channel] * self.gains[channel] + threshold) >> 24) as u8;
        }
        levels
    }
}
