//! A game, and all that is shown of it but has no say in it.

use bytemuck::{Pod, Zeroable};
use pyrotick::{Color, Effect, Error, Fx, ParticleSet, Particles, SnapshotError, Sprites, Vec2};

use super::art::{self, Picture};
use super::effects::{EFFECTS, Slot, response};
use super::progress::mix;
use super::{Controls, GAME_WORDS, Game};

type Running<B> = Particles<Effect<'static>, B>;

/// How the ship is drawn. Each part follows the controls softly.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Poise {
    /// From -1, climbing, to 1.
    pub(super) lean: Fx,
    /// From 0 to 1, flying slowly.
    pub(super) focus: Fx,
}

const POISE_WORDS: usize = size_of::<Poise>() / 4;

/// A [`Game`] with its particles and its picture.
///
/// ```
/// use pyrotick::{Canvas, Fx};
/// use pyrotick_scenes::shooter::{FRAME, Shooter};
///
/// let mut shooter = Shooter::new(None, |words| vec![0; words])?;
/// shooter.step(shooter.game().pilot());
///
/// let mut pixels = vec![0; (FRAME[0] * FRAME[1]) as usize];
/// let mut canvas = Canvas::xrgb(&mut pixels, FRAME[0] as usize);
/// canvas.clear(shooter.background());
/// canvas.draw(&shooter.picture(Fx::ONE, ""));
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shooter<B: AsRef<[u32]> + AsMut<[u32]>> {
    pub(super) game: Game<B>,
    pub(super) poise: Poise,
    particles: ParticleSet<[Running<B>; EFFECTS.len()]>,
}

/// The effects, sharing room for that many particles if it is given.
fn effects(capacity: Option<u32>) -> [Effect<'static>; EFFECTS.len()] {
    let Some(capacity) = capacity else { return EFFECTS };
    let usual: u64 = EFFECTS.iter().map(|effect| u64::from(effect.room())).sum();
    let share = |room: u64| (room * u64::from(capacity) / usual) as u32;
    let mut before = 0;
    EFFECTS.map(|effect| {
        let start = share(before);
        before += u64::from(effect.room());
        effect.capacity(share(before) - start)
    })
}

/// How many words of blocks a [`Shooter`] with that `capacity` asks for in all.
pub fn words(capacity: Option<u32>) -> usize {
    GAME_WORDS + effects(capacity).iter().map(Effect::words).sum::<usize>()
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Shooter<B> {
    /// A game at its title, with seed 0, and room for `capacity` particles or else for all.
    /// `block_of` is asked for several blocks, each by its length in words.
    ///
    /// # Errors
    ///
    /// A block is too small, or the capacity is over [`Effect::MAX_CAPACITY`].
    pub fn new(capacity: Option<u32>, mut block_of: impl FnMut(usize) -> B) -> Result<Self, Error> {
        let game = Game::new(&mut block_of)?;
        let started =
            effects(capacity).map(|effect| Running::new(effect, block_of(effect.words())));
        if let Some(error) = started.iter().find_map(|particles| particles.as_ref().err()) {
            return Err(*error);
        }
        let particles =
            ParticleSet::new(started.map(|particles| particles.expect("none is an error")));
        let mut shooter = Self { game, poise: Poise::zeroed(), particles };
        shooter.restart(0);
        Ok(shooter)
    }

    /// Goes back to the title and tick 0, with this seed.
    pub fn restart(&mut self, seed: u64) {
        self.game.restart(seed);
        self.poise = Poise::zeroed();
        (0..)
            .zip(self.particles.members_mut())
            .for_each(|(slot, running)| running.restart(seed ^ slot));
        let stars = &mut self.particles[Slot::Stars as usize];
        stars.fire(stars.effect().origin_point());
    }

    /// Runs one tick.
    pub fn step(&mut self, controls: Controls) {
        self.game.step_with_cues(controls, &mut |cue, place| {
            for (slot, count) in response(cue).into_iter().flatten() {
                match count {
                    0 => _ = self.particles.fire(slot as usize, place),
                    _ => self.particles[slot as usize].burst(place, count),
                }
            }
        });
        if let Some(ship) = self.game.ship_position() {
            for nozzle in art::NOZZLES {
                self.particles[Slot::Exhaust as usize].burst(ship + nozzle, 2);
            }
        }
        self.particles.step();

        let Poise { lean, focus } = &mut self.poise;
        *lean = lean.lerp(Vec2::from(controls.stick).y / i8::MAX, Fx::ONE / 7);
        *focus = focus.lerp(u8::from(controls.slow).into(), Fx::ONE / 4);
    }

    /// The gameplay.
    pub fn game(&self) -> &Game<B> {
        &self.game
    }

    /// The particles of each effect.
    pub fn particles(&self) -> &[Particles<Effect<'static>, B>] {
        self.particles.members()
    }

    /// What the picture goes on.
    pub fn background(&self) -> Color {
        art::SPACE
    }

    /// The moment `fraction` of the way through the last tick, with the HUD and a `caption` in it.
    pub fn picture<'a>(&'a self, fraction: Fx, caption: &'a str) -> impl Sprites + 'a {
        let fraction = fraction.clamp(Fx::ZERO, Fx::ONE);
        Picture { shooter: self, fraction, caption, has_prompts: true }
    }

    /// Like [`picture`](Self::picture), for a game that is only watched: nothing asks for a key.
    #[doc(hidden)]
    pub fn replay_picture<'a>(&'a self, fraction: Fx, caption: &'a str) -> impl Sprites + 'a {
        let fraction = fraction.clamp(Fx::ZERO, Fx::ONE);
        Picture { shooter: self, fraction, caption, has_prompts: false }
    }

    /// A hash of the gameplay and the particles. [`Game::checksum`] leaves the particles out.
    pub fn checksum(&self) -> u64 {
        let hashes = self.particles().iter().map(Particles::checksum);
        hashes.chain([bytemuck::cast(self.poise)]).fold(self.game.checksum(), mix)
    }

    /// How many words [`save`](Self::save) would take now.
    pub fn snapshot_len(&self) -> usize {
        self.game.snapshot_len() + self.particles.snapshot_len() + POISE_WORDS
    }

    /// Copies the state into `snapshot`, and returns how many words that took.
    ///
    /// # Errors
    ///
    /// `snapshot` is shorter than [`snapshot_len`](Self::snapshot_len).
    pub fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        let (needed, given) = (self.snapshot_len(), snapshot.len());
        let snapshot = snapshot.get_mut(..needed).ok_or(SnapshotError::too_small(needed, given))?;
        let mut len = self.game.save(snapshot)?;
        len += self.particles.save(&mut snapshot[len..])?;
        snapshot[len..].copy_from_slice(&bytemuck::cast::<_, [u32; POISE_WORDS]>(self.poise));
        Ok(needed)
    }

    /// Goes back to the state that was saved at the front of `snapshot`.
    ///
    /// # Errors
    ///
    /// The snapshot is damaged, or is of another capacity or version. If that is only so of its
    /// particles, the gameplay has been restored.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        self.game.restore(snapshot)?;
        let mut len = self.game.snapshot_len();
        self.particles.restore(&snapshot[len..])?;
        len += self.particles.snapshot_len();
        let poise = snapshot[len..].first_chunk::<POISE_WORDS>().ok_or(SnapshotError::Damaged)?;
        self.poise = bytemuck::cast(*poise);
        Ok(())
    }
}
