//! Rules as a viewer plays them, with an actor that stands for the pointer.

use super::RulesFile;
use crate::error::Error;
use crate::text::{Entry, Kind, Table, Value};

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

impl RulesFile {
    /// These rules with room for so many `bullets`, and the name of the kind that follows the pointer.
    ///
    /// # Errors
    ///
    /// There is no room for that kind.
    #[doc(hidden)]
    pub fn for_sandbox(&self, bullets: Option<u32>) -> Result<(Self, String), Error> {
        let parts = self.0.built.borrow_owner();
        let mut document = parts.document.as_table().cloned().unwrap_or_default();
        let mut actors = self.get("actor").and_then(Value::as_table).cloned().unwrap_or_default();
        let kinds = || {
            actors.0.iter().filter_map(|Entry { key, value, .. }| Some((&**key, value.as_table()?)))
        };
        let mut targets = kinds().filter(|(_, kind)| kind.get("picked_up_by").is_none());
        let aimed_at =
            targets.find(|(_, target)| kinds().any(|(_, shooter)| aims_at(shooter, target)));
        let player = self.get("player").and_then(Value::as_text).or(aimed_at.map(|(name, _)| name));
        let player = player.unwrap_or(POINTER).to_owned();
        if player == POINTER {
            // Bullets hit all other teams, even where the file names only their own.
            let mut teams = document.items("teams").to_vec();
            teams.extend((teams.len() < 8).then(|| POINTER.into()));
            let mut pointer = Table::default();
            pointer.set("team", Kind::List(teams.clone()));
            document.set("teams", Kind::List(teams));
            pointer.set("hitbox", 2.0);
            pointer.set("graze", 14.0);
            actors.set(POINTER, pointer);
            document.set("actor", actors);
        }
        if let Some(count) = bullets {
            document.set("bullets", f64::from(count));
        }
        let file = Self::new(
            self.name(),
            self.0.text.clone(),
            document,
            parts.attachments.clone(),
            Vec::new(),
        )?;
        Ok((file, player))
    }
}
