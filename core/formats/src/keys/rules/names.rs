//! What the names in a rules file stand for.

use pyrotick::combat::Team;

use crate::code::{Code, Rust};
use crate::error::{Fault, Offset};
use crate::keys::form::{Bounds, Form};
use crate::keys::{Read, Setting};

/// The name of a team, or a list of them.
pub(super) const TEAMS: Form = Form::Either(&[
    Form::Text,
    Form::List("teams", &Form::Text, Bounds { min: 0.0, max: 8.0, unit: "" }),
]);

/// Each list is in the order of the engine's numbers.
pub(crate) struct Names<'a> {
    pub(crate) teams: Vec<&'a str>,
    pub(crate) bullets: Vec<&'a str>,
    pub(crate) effects: &'a [String],
    /// Where each `script` is written.
    pub(crate) scripts: Vec<Offset>,
}

/// The index of the name that `setting` has, among the `known` names of that `kind` of thing.
pub(super) fn index_of(setting: Setting<'_>, kind: &str, known: &[&str]) -> Result<usize, Fault> {
    known.iter().position(|name| *name == setting.word()).ok_or_else(|| match known {
        [] => setting.named(Fault::new(
            setting.at(),
            format!("names a kind of {kind}, but the file has none"),
        )),
        _ => Fault::unknown(setting.at(), kind, setting.word(), known.iter().copied()),
    })
}

impl<'a> Names<'a> {
    pub(super) fn teams(&self, setting: Setting<'a>) -> Read<Team> {
        let mut bits = 0_u8;
        for name in setting.items() {
            bits |= 1 << index_of(name, "team", &self.teams)?;
        }
        let rust = Rust::new(|| match bits.count_ones() {
            1 => format!("Team::new({})", bits.trailing_zeros()),
            _ => format!("Team::from_bits({bits:#010b})"),
        });
        Ok(Code { value: Team::from_bits(bits), rust })
    }

    /// The teams of a kind, which has to have one.
    pub(super) fn owner(&self, setting: Setting<'a>) -> Read<Team> {
        match self.teams(setting)? {
            teams if teams.value == Team::NONE => {
                Err(setting.named(Fault::new(setting.at(), "must name a team")))
            }
            teams => Ok(teams),
        }
    }

    pub(super) fn bullet(&self, setting: Setting<'a>) -> Read<&'a str> {
        index_of(setting, "bullet", &self.bullets).map(|_| setting.text())
    }

    /// Every effect that is named has been loaded by now.
    pub(super) fn effect(&self, setting: Setting<'a>) -> Code<u32> {
        (self.effects.iter().take_while(|name| *name != setting.word()).count() as u32).into()
    }

    pub(super) fn script(&self, setting: Setting<'a>) -> Code<u16> {
        Code::literal(self.scripts.iter().take_while(|at| **at != setting.at()).count() as u16)
    }
}
