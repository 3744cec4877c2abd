//! The events of a step, as they are kept.

use bytemuck::{Pod, Zeroable};

use super::bodies::Body;
use super::bullets::BulletRecord;
use super::handles::Serial;
use crate::math::Vec2;
use crate::spatial::WallHit;
use crate::store::{Block, words_of};

const NORMALS: [Vec2; 4] =
    [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0), Vec2::new(0.0, -1.0)];

/// Which of its four sides a wall was met on, from 0 to 3.
pub(crate) fn wall_side(wall: &WallHit) -> u32 {
    NORMALS.iter().position(|&normal| normal == wall.normal).unwrap_or(0) as u32
}

/// A bullet, an actor or a wall in an [`Entry`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Subject {
    pub(crate) serial: Serial,
    pub(crate) kind: u32,
    pub(crate) data: u32,
    pub(crate) position: Vec2,
}

impl Subject {
    pub(crate) fn of(body: &Body) -> Self {
        Self { serial: body.serial, kind: body.kind, data: body.data, position: body.position }
    }

    /// A wall has its column, its row and its side where the others have their numbers.
    pub(crate) fn of_wall(wall: &WallHit) -> Self {
        let ([column, row], position) = (wall.tile, wall.position);
        Self { serial: Serial(column), kind: row, data: wall_side(wall), position }
    }

    pub(crate) fn wall(self) -> WallHit {
        let normal = NORMALS[self.data as usize % 4];
        WallHit { tile: [self.serial.0, self.kind], normal, position: self.position }
    }
}

/// An event as it is kept.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    pub(crate) what: u32,
    /// The damage, the power, or 1 for a bounce.
    pub(crate) amount: u32,
    pub(crate) target: Subject,
    /// The bullet or the other actor.
    pub(crate) source: Subject,
    /// The owner of the bullet, or who did the damage.
    pub(crate) owner: Serial,
    pub(crate) velocity: Vec2,
}

impl Entry {
    pub(crate) const SHOT: u32 = 0;

    pub(crate) const RAM: u32 = 1;

    pub(crate) const HURT: u32 = 2;

    pub(crate) const GRAZE: u32 = 3;

    pub(crate) const PICKUP: u32 = 4;

    pub(crate) const BULLET_EXPIRED: u32 = 5;

    pub(crate) const ACTOR_EXPIRED: u32 = 6;

    pub(crate) const BURIED: u32 = 7;

    pub(crate) const POWER_ENDED: u32 = 8;

    pub(crate) const BLAST: u32 = 9;

    pub(crate) const BULLET_AT_WALL: u32 = 10;

    pub(crate) const ACTOR_AT_WALL: u32 = 11;

    pub(crate) const BURST: u32 = 12;

    /// Added to one that does damage.
    pub(crate) const FATAL: u32 = 16;

    pub(crate) fn of_actor(what: u32, target: &Body) -> Self {
        Self { what, target: Subject::of(target), ..Self::zeroed() }
    }

    pub(crate) fn of_bullet(what: u32, record: &BulletRecord, position: Vec2) -> Self {
        let BulletRecord { serial, tag, data, owner, velocity, .. } = *record;
        let source = Subject { serial, kind: tag.kind() as u32, data, position };
        Self { what, source, owner, velocity, ..Self::zeroed() }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    pub(crate) len: u32,
    pub(crate) read: u32,
    pub(crate) lost: u32,
}

/// The events of the last step. They are output, not state: nothing depends on them.
pub(crate) struct Log<B: Block> {
    pub(crate) tally: B::Ref<Tally>,
    pub(crate) entries: B::Ref<[Entry]>,
}

impl Log<&[u32]> {
    pub(crate) const fn words(capacity: u32) -> usize {
        words_of::<Tally>(1) + words_of::<Entry>(capacity as usize)
    }
}

impl<B: Block> Log<B> {
    #[inline]
    pub(crate) fn take(block: &mut B, capacity: u32) -> Self {
        Self { tally: block.take_one(), entries: block.take(capacity as usize) }
    }
}

impl Log<&mut [u32]> {
    pub(crate) fn clear(&mut self) {
        *self.tally = Tally::zeroed();
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) {
        match self.entries.get_mut(self.tally.len as usize) {
            Some(place) => (*place, self.tally.len) = (entry, self.tally.len + 1),
            None => self.tally.lost = self.tally.lost.saturating_add(1),
        }
    }
}
