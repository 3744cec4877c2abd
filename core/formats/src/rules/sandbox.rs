//! Rules as a viewer plays them, with an actor that stands for the pointer.

use bumpalo::Bump;
use pyrotick::combat::{ActorKind, Hitbox, Team};

use super::{Basis, Definitions, RulesFile};
use crate::code::Code;
use crate::error::{Error, Fault};
use crate::text::{Entry, Table, Value};

/// The kind that is added where the file has none to play.
const POINTER: &str = "(the pointer)";

fn names<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    table.items(key).iter().filter_map(Value::as_text)
}

/// Whether the guns or the script of one actor aim at a team of `target`'s that is not their own.
fn aims_at(shooter: &Table, target: &Table) -> bool {
    let mut teams =
        names(target, "team").filter(|team| names(shooter, "team").all(|own| own != *team));
    let weapons = ["guns", "script"].map(|key| shooter.items(key));
    teams.any(|team| {
        weapons.iter().flat_map(|all| all.iter().filter_map(Value::as_table)).any(|weapon| {
            match weapon.get("aimed") {
                None => weapon.get("file").is_some(),
                Some(_) => names(weapon, "aimed").any(|aimed| aimed == team),
            }
        })
    })
}

/// The kind that a file names as its `player`, or else the first that another aims at.
pub(super) fn player(document: &Table) -> Option<&str> {
    let actors = document.get("actor").and_then(Value::as_table);
    let entries = || actors.into_iter().flat_map(|actors| &actors.0);
    let kinds =
        || entries().filter_map(|Entry { key, value, .. }| Some((&**key, value.as_table()?)));
    let mut targets = kinds().filter(|(_, kind)| kind.get("picked_up_by").is_none());
    let aimed_at = targets.find(|(_, target)| kinds().any(|(_, shooter)| aims_at(shooter, target)));
    document.get("player").and_then(Value::as_text).or(aimed_at.map(|(name, _)| name))
}

pub(super) fn definitions<'a>(
    file: &'a RulesFile,
    bullets: Option<u32>,
    arena: &'a Bump,
) -> Result<Definitions<'a>, Fault> {
    let own = file.definitions().clone();
    let mut rules = bullets.map_or(own.rules.value, |count| own.rules.value.bullets(count));
    if own.player.is_none() {
        // Bullets hit all other teams, even where the file names only their own.
        let teams =
            (0..=rules.team_names().len() as u32).map(Team::new).fold(Team::NONE, Team::union);
        let pointer = ActorKind::named(POINTER, teams).hitbox(Hitbox::circle(2.0)).graze(14.0);
        rules = rules.recast(arena.alloc_slice_copy(&[rules.actor_kinds(), &[pointer]].concat()));
    }
    let no_room =
        |_| Fault::new(None, "has no room for a kind that follows the pointer; name a `player`");
    rules.validate().map_err(no_room)?;
    Ok(Definitions { rules: Code::unwritten(rules), ..own })
}

impl RulesFile {
    /// These rules with room for so many `bullets`, and the name of the kind that follows the pointer.
    ///
    /// # Errors
    ///
    /// There is no room for that kind.
    #[doc(hidden)]
    pub fn for_sandbox(&self, bullets: Option<u32>) -> Result<(Self, String), Error> {
        let basis = Basis::Sandbox(self.clone(), bullets);
        let attachments = self.0.built.borrow_owner().attachments.clone();
        let file = Self::new(self.name(), self.0.text.clone(), basis, attachments, Vec::new())?;
        Ok((file, self.definitions().player.unwrap_or(POINTER).into()))
    }
}
