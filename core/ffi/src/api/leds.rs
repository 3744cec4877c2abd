//! LEDs

use pyrotick::display::{LedPanel, PowerLimit};
use pyrotick::{Camera, Wiring};

use super::change;
use super::numbers::{Flag, PyroColor, PyroTime, color_or_white};
use super::worlds::PyroWorld;
use crate::pointers::{self, Record};
use crate::status::PyroStatus;
use crate::world::Leds;

/// A matrix or a strip of LEDs. By default its data line runs from the top left corner along each row in turn.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroLeds {
    /// How many there are across.
    pub width: u32,
    /// How many there are down, which is 1 for a strip.
    pub height: u32,
    /// The most current that they may draw, at 20 mA for each channel: no limit by default.
    pub milliamps: u32,
    /// The levels that white is given: 0xffb0f0ff suits most WS2812Bs.
    pub correction: PyroColor,
    /// For RGBW, what the fourth channel gives, as levels of the other three.
    pub white: PyroColor,
    /// The highest level of a channel: 255 by default.
    pub brightness: u8,
    /// Whether the line runs down each column in turn.
    pub by_columns: Flag,
    /// Whether every other row or column runs backwards.
    pub is_serpentine: Flag,
    /// Whether the first LED is on the right.
    pub starts_right: Flag,
    /// Whether it is at the bottom.
    pub starts_at_bottom: Flag,
    /// Whether green comes before red, as on the wire of a WS2812B.
    pub is_green_first: Flag,
    /// Whether each has a fourth byte, for white.
    pub has_white: Flag,
    /// Whether the rounding varies from frame to frame, so that dim colours do not vanish.
    pub is_dithered: Flag,
}

impl Record for PyroLeds {}

impl PyroLeds {
    fn wiring(&self) -> Wiring {
        let turns: [(_, fn(_) -> _); 3] = [
            (self.is_serpentine, Wiring::serpentine),
            (self.starts_right, Wiring::starting_right),
            (self.starts_at_bottom, Wiring::starting_at_bottom),
        ];
        let first = if self.by_columns.is_set() { Wiring::COLUMNS } else { Wiring::ROWS };
        turns.iter().filter(|(flag, _)| flag.is_set()).fold(first, |wiring, (_, turn)| turn(wiring))
    }
}

/// Says which LEDs the world is shown on, once its files are loaded. They show the field of its rules, or else the frame
/// of its first effect, with that one's afterglow and blur. Call it again to change a setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_set_leds(
    world: PyroWorld,
    leds: *const PyroLeds,
    leds_size: usize,
) -> PyroStatus {
    change(world, |world| {
        // SAFETY: by the header's contract.
        let given = unsafe { pointers::read(leds, leds_size, "leds") }?;
        let size @ [width, height] = [given.width as usize, given.height as usize];
        if size.iter().any(|side| !(1..=8_192).contains(side)) {
            return Err(failure!(
                PYRO_INVALID,
                "LEDs have 1 to 8192 rows and columns, not {width} x {height}"
            ));
        }
        let battle = world.summary();
        if battle.is_none() {
            world.effect(0)?;
        }
        let mut panel = match world.leds.take_if(|old| old.panel.size() == size) {
            Some(old) => old.panel,
            None => LedPanel::new(world.memory.block(width * height, [0; 3])?, width),
        };
        match battle {
            Some(battle) => {
                panel.set_camera(Camera::fit(battle.field, [given.width, given.height]));
                panel.set_background(battle.background);
            }
            None => panel.show(world.effect(0)?.effect()),
        }
        panel.set_brightness(if given.brightness == 0 { u8::MAX } else { given.brightness });
        panel
            .set_power_limit((given.milliamps > 0).then(|| PowerLimit::milliamps(given.milliamps)));
        panel.set_correction(color_or_white(given.correction));
        panel.set_white(color_or_white(given.white));
        panel.set_dithered(given.is_dithered.is_set());
        let (has_white, is_green_first) = (given.has_white.is_set(), given.is_green_first.is_set());
        world.leds = Some(Leds { panel, wiring: given.wiring(), has_white, is_green_first });
        Ok(())
    })
}

/// Draws their next frame, so long after the last, and writes 3 or 4 levels for each in the order of the data line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_draw_leds(
    world: PyroWorld,
    elapsed: PyroTime,
    levels: *mut u8,
    capacity: usize,
) -> PyroStatus {
    change(world, |world| {
        let none = || failure!(PYRO_INVALID, "the world has no LEDs; set them first");
        // SAFETY: by the header's contract.
        let levels = unsafe { pointers::buffer(levels, capacity, "levels") }?;
        let leds = world.leds.as_ref().ok_or_else(none)?;
        let channels = 3 + usize::from(leds.has_white);
        let levels = pointers::front(levels, channels * leds.panel.light().len(), "levels")?;
        let mut leds = world.leds.take().ok_or_else(none)?;
        leds.panel.draw_after(world, core::time::Duration::from(elapsed));
        if leds.has_white {
            levels
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(leds.panel.rgbw(leds.wiring))
                .for_each(|(to, from)| *to = from);
        } else {
            levels
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(leds.panel.colors(leds.wiring))
                .for_each(|(to, from)| *to = from);
        }
        if leds.is_green_first {
            levels.chunks_exact_mut(channels).for_each(|led| led.swap(0, 1));
        }
        world.leds = Some(leds);
        Ok(())
    })
}
