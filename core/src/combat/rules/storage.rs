//! Rules that are not constants.

use super::{ActorKind, BulletKind, Rules};
use crate::error::{Error, Problem};

/// Something that lends [`Rules`], for an [`OwnedBattle`](crate::combat::OwnedBattle): a loaded file, a
/// [`RulesVec`], or plain rules.
///
/// It must lend the same rules every time.
pub trait AsRules {
    /// The rules.
    fn as_rules(&self) -> Rules<'_>;
}

impl AsRules for Rules<'_> {
    fn as_rules(&self) -> Rules<'_> {
        *self
    }
}

impl<T: AsRules + ?Sized> AsRules for &T {
    fn as_rules(&self) -> Rules<'_> {
        T::as_rules(self)
    }
}

/// Rules that are put together at run time with no heap, in room for so many `BULLETS` and `ACTORS`.
///
/// It owns the kinds. Their names, guns, coats and phases are borrowed: from constants, or from a
/// `heapless::String` or `Vec` of yours.
///
/// ```
/// use pyrotick::combat::*;
///
/// fn level(number: u32) -> Result<RulesVec<'static, 4, 4>, pyrotick::Error> {
///     const GUNS: &[Pattern] = &[Pattern::named("orb").ring(8).every(1.0)];
///     let mut rules = RulesVec::new(Rules::new(&[], &[]).bullets(64).actors(4).events(8))?;
///     rules.push_bullet(BulletKind::new("orb", Team::new(1)).damage(number))?;
///     rules.push_actor(ActorKind::new("turret", Team::new(1)).health(10 * number).guns(GUNS))?;
///     Ok(rules)
/// }
///
/// let mut game = OwnedBattle::new(level(3)?, [0; 2_000])?;
/// let mut battle = game.get_mut();
/// battle.spawn_named("turret", (400, 300));
/// battle.step();
/// assert_eq!(battle.bullet_count(), 8);
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RulesVec<'a, const BULLETS: usize, const ACTORS: usize> {
    bullet_kinds: heapless::Vec<BulletKind<'a>, BULLETS>,
    actor_kinds: heapless::Vec<ActorKind<'a>, ACTORS>,
    /// All else, with what has been worked out from the kinds above.
    settings: Rules<'a>,
}

const fn no_room(name: &'static str) -> Error {
    Error::Setting {
        layer: None,
        name,
        problem: Problem::OutOfRange("within the room of the `RulesVec`"),
    }
}

impl<'a, const BULLETS: usize, const ACTORS: usize> RulesVec<'a, BULLETS, ACTORS> {
    /// Starts with the settings and the kinds of `rules`.
    ///
    /// # Errors
    ///
    /// There is no room for those kinds.
    pub fn new(rules: Rules<'a>) -> Result<Self, Error> {
        Ok(Self {
            bullet_kinds: rules.bullet_kinds.try_into().map_err(|_| no_room("new"))?,
            actor_kinds: rules.actor_kinds.try_into().map_err(|_| no_room("new"))?,
            settings: rules,
        })
    }

    /// Adds a kind of bullet. It can name kinds that come later, which starting a battle checks.
    ///
    /// # Errors
    ///
    /// There is no room for it, or one of its settings cannot be used.
    pub fn push_bullet(&mut self, kind: BulletKind<'a>) -> Result<(), Error> {
        kind.validate()?;
        self.bullet_kinds.push(kind).map_err(|_| no_room("push_bullet"))?;
        self.settings.survey = self.as_rules().surveyed().survey;
        Ok(())
    }

    /// Adds a kind of actor, as [`push_bullet`](Self::push_bullet) does one of bullet.
    ///
    /// # Errors
    ///
    /// There is no room for it, or one of its settings cannot be used.
    pub fn push_actor(&mut self, kind: ActorKind<'a>) -> Result<(), Error> {
        kind.validate()?;
        self.actor_kinds.push(kind).map_err(|_| no_room("push_actor"))?;
        self.settings.survey = self.as_rules().surveyed().survey;
        Ok(())
    }
}

impl<const BULLETS: usize, const ACTORS: usize> AsRules for RulesVec<'_, BULLETS, ACTORS> {
    fn as_rules(&self) -> Rules<'_> {
        Rules { bullet_kinds: &self.bullet_kinds, actor_kinds: &self.actor_kinds, ..self.settings }
    }
}
