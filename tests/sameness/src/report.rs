//! What is hashed: the state after every tick, and a few whole frames.

use core::fmt::{self, Write};

use pyrotick::combat::{ActorKind, Battle, Rules};
use pyrotick::compiled::{Aligned, Compiled, Storage};
use pyrotick::display::PowerLimit;
use pyrotick::script::{Number, Room, Script, Scripts};
use pyrotick::{Angle, Canvas, Color, Fx, Leds, MaskCache, Particles, Sprites, Vec2, Wiring};
use pyrotick_scenes::EFFECTS;
use pyrotick_scenes::arena::{self, Arena};
use pyrotick_scenes::patterns::{BuiltIn, KINDS, PATTERNS, TARGETS};
use pyrotick_scenes::shooter::{self, Shooter};

use crate::ROOM;

const TICKS: u32 = 600;
const FRAME_TICKS: [u32; 4] = [1, 60, 300, 600];
/// The title, the queen, the dreadnought and the boss.
const GAME_FRAME_TICKS: [u32; 4] = [60, 1_140, 3_760, 7_150];

pub(crate) fn write(out: &mut dyn Write, memory: &mut [u32]) -> fmt::Result {
    let (block, rest) = memory.split_at_mut(ROOM[0]);
    let (band, masks) = rest.split_at_mut(ROOM[1]);
    let mut screen = Screen { band, masks: MaskCache::new(masks) };
    writeln!(out, "{}", pyrotick::vector_path())?;

    for built_in in EFFECTS {
        let effect = built_in.effect;
        if effect.words() > block.len() || effect.frame_size()[0] as usize > screen.band.len() {
            continue;
        }
        let mut particles = Particles::new(effect, &mut *block).unwrap();
        let (mut state, mut emitter) = (Hash::NEW, None);
        write!(out, "{}", built_in.name)?;
        for tick in 1..=TICKS {
            // A short effect plays again and again, so that every frame has something in it.
            if particles.is_finished() {
                emitter = particles.fire(effect.origin_point());
            }
            if let Some(emitter) = emitter {
                let place = effect.origin_point() + Vec2::polar(150, Angle::from_bits(tick << 25));
                particles.set_target(emitter, place);
                if effect.needs_movement() {
                    particles.move_to(emitter, place);
                }
            }
            particles.step();
            state.add(particles.checksum());
            if FRAME_TICKS.contains(&tick) {
                let frame = screen.hash(&particles, effect.frame_size(), effect.background_color());
                write!(out, "\t{frame}")?;
            }
        }
        writeln!(out, "\t{state}")?;
    }
    // The patterns need more than a small board's RAM, and the game's code more than its flash.
    if !cfg!(small_board) {
        PATTERNS.iter().try_for_each(|pattern| write_pattern(out, pattern, block, &mut screen))?;
        write_compiled(out, block)?;
        write_arena(out, block, &mut screen)?;
        write_game(out, block, &mut screen)?;
    }
    Ok(())
}

/// A pattern as generated `const` bytecode, at a rank that rises, with a target in its way.
fn write_pattern(
    out: &mut dyn Write,
    pattern: &BuiltIn,
    block: &mut [u32],
    screen: &mut Screen<'_>,
) -> fmt::Result {
    const TARGET: ActorKind = ActorKind::new("target", TARGETS).graze(10.0).immortal();
    const RULES: Rules = Rules::new(KINDS, &[TARGET]).bullets(2_048);
    const ROOM: Room = Room::new().scripts(2_048);
    let (bullets, threads) = block.split_at_mut(RULES.words());
    let mut battle = Battle::new(RULES, bullets).unwrap();
    let mut scripts = Scripts::new([Script::new(pattern.program, KINDS)], ROOM, threads).unwrap();
    battle.spawn(&TARGET, (330, 520));
    scripts.start(0, (400, 450));
    let mut state = Hash::NEW;
    write!(out, "{}", pattern.name)?;
    for tick in 1..=TICKS {
        scripts.set_rank(Number::ratio(tick as i32, TICKS as i32));
        scripts.step(&mut battle);
        state.add(battle.checksum());
        state.add(scripts.checksum());
        if FRAME_TICKS.contains(&tick) {
            write!(out, "\t{}", screen.hash(&battle, [800, 600], Color::BLACK))?;
        }
    }
    writeln!(out, "\t{state}")
}

/// A compiled file that is loaded as the program runs, through the whole output stage of LEDs.
fn write_compiled(out: &mut dyn Write, block: &mut [u32]) -> fmt::Result {
    static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../fixtures/ptk-1/flipbooks.ptk"));
    let mut storage = Storage::<8, 8, 8>::new();
    let effect = Compiled::new(&FILE.0).unwrap().effect(&mut storage).unwrap().frame(48, 32);
    let mut particles = Particles::new(effect, block).unwrap();
    let (mut leds, mut state) = (Leds::<40, 24>::new(&effect), Hash::NEW);
    leds.set_dithered(true);
    leds.set_correction(Color::hex(0xffb0f0));
    leds.set_white(Color::hex(0xffb060));
    leds.set_power_limit(PowerLimit::milliamps(1_200));
    particles.fire((24, 16));
    write!(out, "compiled")?;
    for tick in 1..=TICKS {
        particles.step();
        leds.draw(&particles);
        state.add(particles.checksum());
        if FRAME_TICKS.contains(&tick) {
            let mut frame = Hash::NEW;
            leds.rgbw(Wiring::ROWS).for_each(|levels| frame.add(u32::from_le_bytes(levels).into()));
            write!(out, "\t{frame}")?;
        }
    }
    writeln!(out, "\t{state}")
}

/// The first two minutes of the pilot's game, as [`write_game`] has its stage.
fn write_arena(out: &mut dyn Write, mut block: &mut [u32], screen: &mut Screen<'_>) -> fmt::Result {
    let mut arena = Arena::new(|words| block.split_off_mut(..words).unwrap()).unwrap();
    let mut state = Hash::NEW;
    write!(out, "arena")?;
    for tick in 1..=7_200 {
        let mut controls = arena.pilot();
        // The pilot keeps its bombs for a crowd, which may never come.
        controls.bomb |= tick % 1_800 == 1_780;
        arena.step(controls);
        state.add(arena.checksum());
        if tick % 1_800 == 0 {
            write!(
                out,
                "\t{}",
                screen.hash(&arena.picture(Fx::ONE / 2), [960, 540], arena::BACKGROUND)
            )?;
        }
    }
    writeln!(out, "\t{state}")
}

/// The pilot's whole stage: the gameplay after every tick. Its particles show in the frames alone, so
/// a change to them leaves the last column as it is.
fn write_game(out: &mut dyn Write, mut block: &mut [u32], screen: &mut Screen<'_>) -> fmt::Result {
    let mut shooter = Shooter::new(None, |words| block.split_off_mut(..words).unwrap()).unwrap();
    let mut state = Hash::NEW;
    write!(out, "{}", shooter::STAGE)?;
    while !shooter.game().is_finished() {
        shooter.step(shooter.game().pilot());
        state.add(shooter.game().checksum());
        if GAME_FRAME_TICKS.contains(&shooter.game().tick()) {
            let picture = shooter.picture(Fx::ONE / 2, "");
            write!(out, "\t{}", screen.hash(&picture, shooter::FRAME, shooter.background()))?;
        }
    }
    assert_eq!(shooter.game().screen(), shooter::Screen::Victory);
    writeln!(out, "\t{state}")
}

struct Screen<'a> {
    band: &'a mut [u32],
    masks: MaskCache<&'a mut [u32]>,
}

impl Screen<'_> {
    fn hash(&mut self, sprites: &dyn Sprites, frame: [u32; 2], background: Color) -> Hash {
        let [width, height] = frame.map(|side| side as usize);
        let rows = self.band.len() / width;
        let mut hash = Hash::NEW;
        for top in (0..height).step_by(rows) {
            let pixels = &mut self.band[..width * rows.min(height - top)];
            let mut canvas = Canvas::xrgb(pixels, width).at_row(top).with_cache(&mut self.masks);
            canvas.clear(background);
            canvas.draw(sprites);
            pixels.iter().for_each(|&pixel| hash.add(pixel.into()));
        }
        hash
    }
}

/// Each round is one to one, so no single change can go unseen.
struct Hash(u64);

impl Hash {
    const NEW: Self = Self(1);

    fn add(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x2545_f491_4f6c_dd1d);
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
