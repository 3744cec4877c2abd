//! What one shot has of its own. Each part is kept so that zeros change nothing.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::math::Fx;
use crate::simd::One;
use crate::sprite::{Color, color};

/// A factor of size from 0 to 16, less one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Scale(Fx);

impl Scale {
    pub(crate) const ONE: Self = Self(Fx::ZERO);

    pub(crate) fn new(factor: Fx) -> Self {
        Self(factor.clamp(0, 16) - Fx::ONE)
    }

    pub(crate) fn get(self) -> Fx {
        self.0 + Fx::ONE
    }
}

/// A colour to multiply by, with its bits inverted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tint(i32);

impl Tint {
    pub(crate) const fn new(color: Color) -> Self {
        Self(!color.packed())
    }

    pub(crate) const fn get(self) -> Color {
        Color::from_packed(!self.0)
    }

    pub(crate) fn apply(self, color: Color) -> Color {
        Color::from_packed(color::tint(One(color.packed()), One(!self.0)).0)
    }
}

/// A shot's own damage, scale, tint and pierce, for kinds that are
/// [`upgradable`](crate::combat::BulletKind::upgradable).
///
/// Give it to an [actor](crate::combat::Actor::set_upgrade) for all that it fires, to a
/// [muzzle](crate::combat::Muzzle::upgraded) for one volley, or to a
/// [bullet](crate::combat::Bullet::set_upgrade) in flight.
///
/// ```
/// # use pyrotick::combat::*;
/// const BOLT: BulletKind = BulletKind::new("bolt", Team::new(0)).damage(5).upgradable();
/// # const RULES: Rules = Rules::new(&[BOLT], &[]);
/// # let mut battle = Battle::new(RULES, vec![0; RULES.words()])?;
/// let charged = Upgrade::NONE.damage(50).scale(2).pierce(3);
/// battle.fire(&Pattern::of(&BOLT).speed(600.0), Muzzle::new((10, 10)).upgraded(charged));
/// assert_eq!(battle.bullets().next().unwrap().damage(), 50);
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[must_use]
pub struct Upgrade {
    /// One more than the damage.
    damage: u32,
    pierce: u32,
    pub(crate) scale: Scale,
    pub(crate) tint: Tint,
}

impl Upgrade {
    /// All is as the kind has it.
    pub const NONE: Self = Self { damage: 0, pierce: 0, scale: Scale::ONE, tint: Tint(0) };

    /// Does this much damage in place of the kind's, before any bonus. Its blast keeps its own.
    pub const fn damage(mut self, base: u32) -> Self {
        self.damage = base.saturating_add(1);
        self
    }

    /// Hits this many targets in place of the kind's number: at least 1, and at most 16.
    pub fn pierce(mut self, targets: u32) -> Self {
        self.pierce = targets.clamp(1, 16);
        self
    }

    /// Multiplies its hitbox, its coats and its blast's radius by this, from 0 to 16. A laser gets wider
    /// and no longer.
    pub fn scale(mut self, factor: impl Into<Fx>) -> Self {
        self.scale = Scale::new(factor.into());
        self
    }

    /// Multiplies the colours of its coats by this.
    pub const fn tint(mut self, color: Color) -> Self {
        self.tint = Tint::new(color);
        self
    }

    /// The damage that it was given.
    pub const fn own_damage(&self) -> Option<u32> {
        self.damage.checked_sub(1)
    }

    /// The number of targets that it was given.
    pub const fn own_pierce(&self) -> Option<u32> {
        if self.pierce == 0 { None } else { Some(self.pierce) }
    }

    /// Its scale, which is 1 unless it was given one.
    pub fn own_scale(&self) -> Fx {
        self.scale.get()
    }

    /// Its tint, which is white unless it was given one.
    pub const fn own_tint(&self) -> Color {
        self.tint.get()
    }

    /// This upgrade within its limits, as it may have been cast from any words.
    pub(crate) fn limited(self) -> Self {
        Self { pierce: self.pierce.min(16), scale: Scale::new(self.scale.get()), ..self }
    }
}

impl fmt::Debug for Upgrade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Upgrade")
            .field("damage", &self.own_damage())
            .field("pierce", &self.own_pierce())
            .field("scale", &self.own_scale())
            .field("tint", &self.own_tint())
            .finish()
    }
}
