//! Putting bullets into the pool, with the side records that their kinds need.

use bytemuck::Zeroable;

use super::bullets::{BulletRecord, Tag};
use super::handles::Serial;
use super::side_pool::{Extra, Side};
use super::state::{State, StateMut};
use super::units::in_range;
use crate::combat::rules::{Form, Upgrade};
use crate::math::{Fx, Vec2};
use crate::store::Block;

impl<B: Block> State<'_, '_, B> {
    #[inline]
    pub(crate) fn extra(&self, record: &BulletRecord) -> Extra {
        if !self.bullet_plans[record.tag.kind()].may_have_extra() {
            return Extra::zeroed();
        }
        self.bullets.side(Side::Extra).get(record.serial).map_or(Extra::zeroed(), |extra| extra[0])
    }

    /// Like [`extra`](Self::extra), for a walk from the oldest bullet to the youngest with a `cursor` from 0.
    #[inline]
    pub(crate) fn next_extra(&self, record: &BulletRecord, cursor: &mut usize) -> Extra {
        if !self.bullet_plans[record.tag.kind()].may_have_extra() {
            return Extra::zeroed();
        }
        self.bullets
            .side(Side::Extra)
            .seek(record.serial, cursor)
            .map_or(Extra::zeroed(), |extra| extra[0])
    }

    /// The places behind the head of a curved laser, and none of any other bullet.
    pub(crate) fn path(&self, record: &BulletRecord) -> &[Vec2] {
        let len = self.bullet_plans[record.tag.kind()].path_len as usize;
        self.bullets.side(Side::Path).get(record.serial).map_or(&[], |path| &path[..len])
    }

    /// How long a beam is, before anything cuts it short.
    pub(crate) fn beam_length(&self, record: &BulletRecord, extra: &Extra) -> Fx {
        let (kind, age) = (&self.rules.bullet_kinds[record.tag.kind()], record.tag.age());
        let Form::Beam { length, .. } = kind.form else { return Fx::ZERO };
        let (plan, length) = (&self.bullet_plans[record.tag.kind()], length + extra.lengthened);
        match kind.laser.growth {
            Some(speed) if !plan.is_warning(age) => {
                let grown = i64::from(speed.to_bits()) * i64::from(age - plan.warning_ticks);
                length.min(Fx::from_bits(crate::math::saturate(
                    grown / i64::from(self.rules.tick_rate),
                )))
            }
            _ => length,
        }
    }

    /// How far a beam got in the last step.
    pub(crate) fn beam_reach(&self, record: &BulletRecord, extra: &Extra) -> Fx {
        (self.beam_length(record, extra) - extra.shortened).max(Fx::ZERO)
    }

    fn owners_upgrade(&self, record: &BulletRecord) -> Upgrade {
        self.actor(record.owner).map_or(Upgrade::NONE, |owner| owner.extra.upgrade)
    }

    /// The upgrade that a bullet passes on: its own, or if its kind takes none, its owner's.
    pub(crate) fn inherited_upgrade(&self, record: &BulletRecord) -> Upgrade {
        let is_upgradable = self.rules.bullet_kinds[record.tag.kind()].is_upgradable;
        if is_upgradable { self.extra(record).upgrade } else { self.owners_upgrade(record) }
    }

    /// The side pools in which a bullet of the kind at that index has a record from the start.
    fn sides_of(&self, kind: usize, upgrade: Upgrade) -> [bool; 4] {
        let (kind, plan) = (&self.rules.bullet_kinds[kind], &self.bullet_plans[kind]);
        let pierce = upgrade.own_pierce().filter(|_| kind.is_upgradable).unwrap_or(kind.pierce);
        [pierce > 1, kind.needs_extra(), plan.interval_ticks > 0, plan.path_len > 0]
    }
}

impl StateMut<'_, '_, '_> {
    /// A bullet of the kind at that index, at rest.
    pub(crate) fn new_bullet(&self, kind: usize, position: Vec2) -> BulletRecord {
        BulletRecord {
            position: in_range(position),
            tag: self.new_tag(kind),
            ..BulletRecord::zeroed()
        }
    }

    fn new_tag(&self, kind: usize) -> Tag {
        Tag(kind as u32
            | if self.bullet_plans[kind].needs_steering() { Tag::NEEDS_STEERING } else { 0 })
    }

    /// Adds a bullet and gives it its number, if there is room or a release makes some. It has the
    /// `upgrade` if its kind takes one, or with none that of its owner.
    #[inline]
    pub(crate) fn load(
        &mut self,
        record: BulletRecord,
        upgrade: Option<Upgrade>,
    ) -> Option<Serial> {
        self.append(record, upgrade).or_else(|| {
            self.bullets.release();
            self.append(record, upgrade)
        })
    }

    /// Like [`load`](Self::load), but it never packs, so every bullet keeps its index.
    #[inline]
    pub(crate) fn append(
        &mut self,
        record: BulletRecord,
        upgrade: Option<Upgrade>,
    ) -> Option<Serial> {
        let kind = record.tag.kind();
        if self.bullet_plans[kind].may_have_extra() || self.rules.bullet_kinds[kind].pierce > 1 {
            return self.append_with_sides(record, upgrade);
        }
        self.bullets.append(record)
    }

    fn append_with_sides(
        &mut self,
        record: BulletRecord,
        upgrade: Option<Upgrade>,
    ) -> Option<Serial> {
        let upgrade = upgrade.unwrap_or_else(|| self.owners_upgrade(&record));
        let sides = self.sides_of(record.tag.kind(), upgrade);
        if Side::ALL.iter().any(|&side| sides[side as usize] && self.bullets.is_side_full(side)) {
            return None;
        }
        let serial = self.bullets.append(record)?;
        self.equip(&BulletRecord { serial, ..record }, upgrade).then_some(serial)
    }

    /// Starts the side records that a bullet needs. Returns whether there was room.
    fn equip(&mut self, record: &BulletRecord, upgrade: Upgrade) -> bool {
        let kind = &self.rules.bullet_kinds[record.tag.kind()];
        let sides = self.sides_of(record.tag.kind(), upgrade);
        if !Side::ALL
            .iter()
            .all(|&side| !sides[side as usize] || self.bullets.reset(side, record.serial))
        {
            return false;
        }
        let mut extra = Extra {
            upgrade: if kind.is_upgradable { upgrade } else { Upgrade::NONE },
            ..Extra::zeroed()
        };
        if kind.laser.is_anchored
            && let Some(owner) = self.actor(record.owner)
        {
            (extra.anchor, extra.owner_facing) =
                (record.position - self.firing_position(owner), owner.extra.facing);
        }
        if let Some([place]) = self.bullets.side_mut(Side::Extra).get_mut(record.serial) {
            *place = extra;
        }
        self.straighten(record);
        true
    }

    /// Gathers all of a curved laser at its head.
    pub(crate) fn straighten(&mut self, record: &BulletRecord) {
        self.bullets
            .side_mut(Side::Path)
            .get_mut(record.serial)
            .unwrap_or_default()
            .fill(record.position);
    }

    /// Makes the bullet at `index` a new one of that `kind`, with its number, course, owner, data and upgrade.
    pub(crate) fn change_bullet_kind(&mut self, index: usize, kind: usize) {
        let old = self.bullets.get(index);
        let upgrade = self.inherited_upgrade(&old);
        let mut record =
            BulletRecord { tag: Tag(self.new_tag(kind).0 | old.tag.0 & Tag::GRAZED), ..old };
        let is_held =
            self.rules.bullet_kinds[old.tag.kind()].is_beam() && self.extra(&old).is_loose == 0;
        if is_held {
            // Its velocity may have been its owner's.
            record.set_course(record.heading, record.speed);
        }
        self.bullets.set(index, record);
        if !self.equip(&record, upgrade) {
            self.drop_bullet(index);
        } else if self.rules.bullet_kinds[kind].is_beam() && !is_held {
            self.set_loose(index);
        }
    }

    /// Lets the beam at `index` go its own way, whatever its owner does.
    pub(crate) fn set_loose(&mut self, index: usize) {
        self.set_extra(index, Extra { is_loose: 1, ..self.extra(&self.bullets.get(index)) });
    }

    /// Keeps a new `bullet` from hitting `actor`, if there is room to note that.
    pub(crate) fn spare(&mut self, bullet: Serial, actor: Serial) {
        if self.bullets.reset(Side::Pierced, bullet)
            && let Some([.., last]) = self.bullets.side_mut(Side::Pierced).get_mut(bullet)
        {
            *last = actor;
        }
    }

    /// Keeps `extra` for the live bullet at `index`. With no room for that, the bullet is dropped.
    pub(crate) fn set_extra(&mut self, index: usize, extra: Extra) {
        let BulletRecord { serial, .. } = self.bullets.get(index);
        let lacks = |state: &Self, side| state.bullets.side(side).get::<u32>(serial).is_none();
        let needs = [
            (Side::Extra, extra != Extra::zeroed()),
            (Side::Pierced, extra.upgrade.own_pierce() > Some(1)),
        ];
        for (side, is_needed) in needs {
            if is_needed && lacks(self, side) && !self.bullets.reset(side, serial) {
                return self.drop_bullet(index);
            }
        }
        if let Some([place]) = self.bullets.side_mut(Side::Extra).get_mut(serial) {
            *place = extra;
        }
    }

    fn drop_bullet(&mut self, index: usize) {
        self.bullets.spend(index);
        self.count_dropped(1);
    }
}
