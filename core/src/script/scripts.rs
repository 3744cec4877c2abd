use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::pool::{Header, Pool, Record, Shooter, count};
use super::runner::{AT_REST, Runner};
use super::thread::{Setting, Thread};
use super::{Number, Repertoire, Room, Tally, repertoire};
use crate::combat::{ActorId, Battle, Muzzle, Report, Serial, in_range, step};
use crate::error::Error;
use crate::math::{Angle, ShiftOrigin, Vec2};
use crate::store::{Checksum, Saved, SnapshotError};

/// A handle to one start of a pattern. Once its top actions have ended, the handle is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ShooterId(Serial);

impl ShooterId {
    /// This handle as a number that is never 0.
    pub const fn to_bits(self) -> u32 {
        self.0.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u32) -> Self {
        Self(Serial(bits))
    }
}

/// The running scripts of one [`Battle`], in a block of memory that you provide.
///
/// `R` lends the patterns, and `B` owns the block. Nothing is ever allocated. Restart, save and
/// restore it whenever you do the battle.
#[derive(Clone)]
pub struct Scripts<R, B> {
    repertoire: R,
    room: Room,
    block: B,
}

impl<R: Repertoire, B: AsRef<[u32]> + AsMut<[u32]>> Scripts<R, B> {
    /// No scripts yet, at rank 0.5, in a `block` of at least [`Room::words`] words.
    ///
    /// # Errors
    ///
    /// The first bad setting of the room or of a script, or a block that is too small.
    pub fn new(repertoire: R, room: Room, block: B) -> Result<Self, Error> {
        room.validate()?;
        if let Some(error) = repertoire::all(&repertoire).find_map(|script| script.error()) {
            return Err(error);
        }
        let (needed, given) = (room.words(), block.as_ref().len());
        if given < needed {
            return Err(Error::BlockTooSmall { needed, given });
        }
        let mut scripts = Self { repertoire, room, block };
        *scripts.write().header = Header { rank: const { Number::new(0.5) }, ..Header::zeroed() };
        scripts.restart();
        Ok(scripts)
    }

    fn read(&self) -> Pool<&[u32]> {
        Pool::open(&self.room, self.block.as_ref())
    }

    fn write(&mut self) -> Pool<&mut [u32]> {
        Pool::open(&self.room, self.block.as_mut())
    }

    /// Drops every script and empties the tally. The rank and a pinned `$rand` stay.
    pub fn restart(&mut self) {
        self.write().clear();
    }

    /// Starts the top actions of the script of that `number`, from a position, an actor or a
    /// [`Muzzle`]. They first run in the next step.
    ///
    /// With an owner, they wait for its arrival and end with its death, and move with it unless the
    /// muzzle has a position. The muzzle's direction turns the whole pattern, and its owner's facing does not.
    ///
    /// There is no shooter if there is no such script, top action or place, or no room, which is counted.
    /// Nor is there from an upgraded muzzle: a script's shots take the upgrade of its owner.
    pub fn start(&mut self, number: usize, from: impl Into<Muzzle>) -> Option<ShooterId> {
        let Muzzle { position, owner, direction, data, upgrade, .. } = from.into();
        let (script, number) = (self.repertoire.script(number)?, u16::try_from(number).ok()?);
        let mut pool = Pool::open(&self.room, self.block.as_mut());
        let (threads, index) = (script.program.top_actions(), pool.header.shooters as usize);
        if threads == 0 || (position.is_none() && owner.0 == Serial::NOBODY) {
            return None;
        }
        if upgrade.is_some() || threads > pool.vacancies() || index == pool.shooters.len() {
            count(&mut pool.header.tally.dropped_scripts);
            return None;
        }
        let setting =
            Setting { zero: Angle::UP + direction.unwrap_or_default(), scale: script.scale };
        for start in script.program.tops() {
            pool.push(Serial::NOBODY, Thread::new(number, setting, start, pool.header.tick));
        }
        let cues = pool.first_cue(index)..pool.header.cues as usize;
        pool.cues[cues].rotate_right(threads);
        let serial = pool.header.last_shooter.advance();
        pool.shooters[index] = Shooter {
            serial,
            threads: threads as u32,
            owner: owner.0,
            data,
            is_carried: position.is_none().into(),
            position: in_range(position.unwrap_or_default()),
            course: AT_REST,
        };
        pool.header.shooters += 1;
        Some(ShooterId(serial))
    }

    /// Keeps each active actor running the [script](crate::combat::ActorKind::script) of its kind.
    fn start_actors_scripts(&mut self, battle: &Battle<'_, impl AsRef<[u32]>>) {
        let state = battle.read();
        if state.rules.actor_kinds.iter().all(|kind| kind.script.is_none()) {
            return;
        }
        for body in state.actors().iter().filter(|body| body.is_active()) {
            let (wanted, pool) = (state.kind_of(body).script, self.read());
            let mut shooters = pool.live_shooters().iter().enumerate();
            let running = shooters
                .find(|(_, it)| it.owner == body.serial && it.is_carried >= Shooter::OF_KIND);
            match running.map(|(index, it)| (index, (it.is_carried - Shooter::OF_KIND) as u16)) {
                Some((_, number)) if Some(number) == wanted => continue,
                Some((index, _)) => self.write().stop(index),
                None => {}
            }
            let Some(number) = wanted else { continue };
            let muzzle = Muzzle::of(ActorId::from_bits(body.serial.0)).facing(body.extra.facing);
            if self.start(number.into(), muzzle).is_some() {
                let Pool { header, shooters, .. } = self.write();
                shooters[header.shooters as usize - 1].is_carried =
                    Shooter::OF_KIND + u32::from(number);
            } else if self.repertoire.script(number.into()).is_none() {
                count(&mut self.write().header.tally.dropped_scripts);
            }
        }
    }

    /// Runs one tick of `battle` with its scripts. Call it in place of [`Battle::step`].
    pub fn step<C: AsRef<[u32]> + AsMut<[u32]>>(&mut self, battle: &mut Battle<'_, C>) -> Report {
        self.start_actors_scripts(battle);
        let (pool, mut state) = (Pool::open(&self.room, self.block.as_mut()), battle.write());
        Runner::step(pool, &mut state, &self.repertoire, self.room.budget);
        step::report(&state)
    }

    fn find(&self, shooter: ShooterId) -> Option<usize> {
        self.read().live_shooters().iter().position(|other| other.serial == shooter.0)
    }

    /// Whether a top action of `shooter` has yet to end.
    pub fn is_running(&self, shooter: ShooterId) -> bool {
        self.find(shooter).is_some()
    }

    /// Ends the top actions of `shooter`, and returns whether it had any. Its bullets go on.
    pub fn stop(&mut self, shooter: ShooterId) -> bool {
        self.find(shooter).map(|index| self.write().stop(index)).is_some()
    }

    /// How many patterns have a top action that has yet to end.
    pub fn shooter_count(&self) -> usize {
        self.read().live_shooters().len()
    }

    /// How many scripts there are. That of a bullet which is gone counts until the next step.
    pub fn len(&self) -> usize {
        self.read().header.cues as usize
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value of `$rank`.
    pub fn rank(&self) -> Number {
        self.read().header.rank
    }

    /// Sets `$rank` for every formula from now on. Patterns expect 0 to 1.
    pub fn set_rank(&mut self, rank: impl Into<Number>) {
        self.write().header.rank = rank.into();
    }

    /// Gives `$rand` this one value, or with none lets it draw from [`Battle::random`] again.
    pub fn pin_rand(&mut self, value: Option<Number>) {
        let header = self.write().header;
        (header.is_rand_pinned, header.pinned_rand) =
            (value.is_some().into(), value.unwrap_or_default());
    }

    /// The peaks, and what has met a limit.
    pub fn tally(&self) -> Tally {
        self.read().header.tally
    }

    /// What lends the patterns.
    pub fn repertoire(&self) -> &R {
        &self.repertoire
    }

    /// Gives the block back.
    pub fn into_block(self) -> B {
        self.block
    }
}

/// # Snapshots
///
/// They work as [`Battle::save`] does, and hold the rank and the tally too.
impl<R: Repertoire, B: AsRef<[u32]> + AsMut<[u32]>> Scripts<R, B> {
    fn record(&self) -> Record<'_> {
        Record { pool: self.read(), room: &self.room, repertoire: &self.repertoire }
    }

    /// A hash of the state, which is the same on every target.
    pub fn checksum(&self) -> u64 {
        let mut checksum = Checksum::new();
        self.record().parts(&mut |part| checksum.words(part));
        checksum.finish()
    }

    /// One hash of these scripts and their `battle`, for peers to compare.
    pub fn checksum_with(&self, battle: &Battle<'_, impl AsRef<[u32]>>) -> u64 {
        battle.checksum() ^ self.checksum().rotate_left(32)
    }

    /// How often each thing has gone wrong in these scripts or their `battle`, with the words to follow the number.
    #[doc(hidden)]
    pub fn troubles_with(
        &self,
        battle: &Battle<'_, impl AsRef<[u32]>>,
    ) -> [(u64, &'static str); 7] {
        let tally = self.tally();
        [
            (
                battle.dropped() - u64::from(battle.refused()),
                "bullets or actors found no room; raise `bullets` or `actors`",
            ),
            (battle.refused().into(), "upgrades were refused; make their bullets `upgradable`"),
            (tally.dropped_scripts.into(), "scripts found no room; raise `room.scripts`"),
            (
                tally.runaways.into(),
                "scripts were stopped at `room.budget`; give their loops a <wait>",
            ),
            (tally.postponed.into(), "scripts were put off for a tick; raise `room.budget`"),
            (tally.overflows.into(), "scripts were stopped at `room.depth`"),
            (tally.divisions_by_zero.into(), "divisions by zero in scripts gave 0"),
        ]
    }

    /// Copies the state into `snapshot`, and returns how many words that took.
    ///
    /// # Errors
    ///
    /// `snapshot` is shorter than [`snapshot_len`](Self::snapshot_len). One of
    /// [`Room::snapshot_words`] never is.
    pub fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        self.record().save(snapshot)
    }

    /// How many words [`save`](Self::save) would take now.
    pub fn snapshot_len(&self) -> usize {
        self.record().snapshot_len()
    }

    /// Checks that [`restore`](Self::restore) would succeed, so that a game can restore its battle
    /// and its scripts both or neither.
    ///
    /// # Errors
    ///
    /// The snapshot is damaged, or is of other scripts, another room or another version.
    pub fn check_snapshot(&self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        self.record().unseal(snapshot).map(drop)
    }

    /// Goes back to the state that was saved at the front of `snapshot`.
    ///
    /// # Errors
    ///
    /// As [`check_snapshot`](Self::check_snapshot). Nothing is changed.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        let parts = self.record().unseal(snapshot)?;
        self.write().restore(parts);
        Ok(())
    }
}

impl<R: Repertoire, B: AsRef<[u32]> + AsMut<[u32]>> ShiftOrigin for Scripts<R, B> {
    fn shift_origin(&mut self, origin: Vec2) {
        let Pool { header, shooters, .. } = self.write();
        for shooter in shooters[..header.shooters as usize].iter_mut() {
            if shooter.is_carried == 0 {
                shooter.position = in_range(shooter.position - origin);
            }
        }
    }
}

impl<R: Repertoire, B: AsRef<[u32]> + AsMut<[u32]>> fmt::Debug for Scripts<R, B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Scripts")
            .field("len", &self.len())
            .field("rank", &self.rank())
            .field("tally", &self.tally())
            .finish_non_exhaustive()
    }
}
