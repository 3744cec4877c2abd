//! Firing, finding and changing bullets.

use super::Battle;
use crate::combat::bullet::Bullet;
use crate::combat::pool::{BulletId, BulletRecord, Extra, StateMut};
use crate::combat::rules::{BulletKind, Pattern, Upgrade};
use crate::combat::step::{Muzzle, Volley, firing};
use crate::math::Vec2;

/// # Finding bullets
impl<'a, B: AsRef<[u32]>> Battle<'a, B> {
    /// The bullet of that handle, while it flies.
    pub fn bullet(&self, id: BulletId) -> Option<Bullet<'a>> {
        let state = self.read();
        state.bullets.find(id.0).map(|index| Bullet::of(&state, state.bullets.get(index)))
    }

    /// Every bullet, oldest first.
    pub fn bullets(&self) -> impl Iterator<Item = Bullet<'a>> {
        let state = self.read();
        (0..state.bullets.end())
            .filter_map(move |index| Some(Bullet::of(&state, state.bullets.live(index)?)))
    }

    /// How many bullets there are.
    pub fn bullet_count(&self) -> usize {
        self.read().bullets.len()
    }

    /// How many bullets there is room for.
    pub fn bullet_capacity(&self) -> usize {
        self.rules.bullets as usize
    }
}

/// # Firing and changing bullets
impl<'a, B: AsRef<[u32]> + AsMut<[u32]>> Battle<'a, B> {
    /// Fires one volley of `pattern` now, from a position, an actor or a [`Muzzle`]. If the rules do
    /// not list its kind of bullet, it fires nothing, which is [counted](Self::refused).
    pub fn fire(&mut self, pattern: &Pattern<'_>, from: impl Into<Muzzle>) -> Volley {
        firing::fire(&mut self.write(), pattern, from.into(), 0).unwrap_or_default()
    }

    /// Fires the volley of `pattern` that is due `tick` ticks after its timer's start, if one is.
    /// Call it before every step with a count of your own, such as the ticks of a boss's phase.
    pub fn fire_timed(
        &mut self,
        pattern: &Pattern<'_>,
        from: impl Into<Muzzle>,
        tick: u32,
    ) -> Volley {
        firing::fire_timed(&mut self.write(), pattern, from.into(), tick)
    }

    /// Adds one bullet with a velocity in px/s. There is none if the pool is full or the rules do not
    /// list `kind`, and both are [counted](Self::dropped).
    pub fn shoot(
        &mut self,
        kind: &BulletKind<'_>,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Option<BulletId> {
        let kind = self.rules.bullet_index(kind.name.hash);
        let mut state = self.write();
        state.count_refused(kind.is_none().into());
        let mut bullet = Bullet::of(&state, state.new_bullet(kind?, position.into()));
        bullet.set_velocity(velocity);
        let serial = state.load(bullet.record, None);
        state.count_dropped(serial.is_none().into());
        serial.map(BulletId)
    }

    /// Lets `edit` change the bullet of that handle. Returns whether there is one.
    pub fn edit_bullet(&mut self, id: BulletId, edit: impl FnOnce(&mut Bullet<'a>)) -> bool {
        let mut state = self.write();
        state.bullets.find(id.0).map(|index| edit_bullet(&mut state, index, edit)).is_some()
    }

    /// Lets `edit` steer or remove each bullet, oldest first.
    pub fn edit_bullets(&mut self, mut edit: impl FnMut(&mut Bullet<'a>)) {
        let mut state = self.write();
        (0..state.bullets.end()).for_each(|index| edit_bullet(&mut state, index, &mut edit));
    }
}

#[inline]
fn edit_bullet<'a>(
    state: &mut StateMut<'_, 'a, '_>,
    index: usize,
    edit: impl FnOnce(&mut Bullet<'a>),
) {
    let Some(old @ BulletRecord { serial, tag, .. }) = state.bullets.live(index) else { return };
    let mut bullet = Bullet::of(state, old);
    let before = bullet.extra;
    edit(&mut bullet);
    // It may have been overwritten with another, even of another battle.
    let record = BulletRecord { serial, tag, ..bullet.record };
    state.bullets.set(index, record);
    if bullet.is_removed {
        return state.bullets.spend(index);
    }
    if record.position != old.position {
        state.straighten(&record);
        if state.rules.bullet_kinds[tag.kind()].laser.is_anchored {
            state.set_extra(
                index,
                Extra { anchor: before.anchor + (record.position - old.position), ..before },
            );
        }
    }
    if bullet.next_kind.is_some() || bullet.extra != before {
        apply_rare_changes(state, index, &bullet, before);
    }
}

fn apply_rare_changes(
    state: &mut StateMut<'_, '_, '_>,
    index: usize,
    bullet: &Bullet<'_>,
    before: Extra,
) {
    if let Some(name) = bullet.next_kind {
        match state.rules.bullet_index(name) {
            Some(kind) => state.change_bullet_kind(index, kind),
            None => state.count_refused(1),
        }
    }
    let Some(record) = state.bullets.live(index) else { return };
    let (kind, mut extra) = (&state.rules.bullet_kinds[record.tag.kind()], state.extra(&record));
    let Extra { upgrade, lengthened, .. } = bullet.extra;
    if kind.is_upgradable {
        extra.upgrade = upgrade;
    } else if upgrade != before.upgrade && upgrade != Upgrade::NONE {
        state.count_refused(1);
    }
    if kind.is_beam() && bullet.next_kind.is_none() {
        extra.lengthened = lengthened;
    }
    state.set_extra(index, extra);
}
