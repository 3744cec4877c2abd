//! BulletML: a pattern alone, and the scripts of rules.

use super::Records;
use super::prelude::*;
use crate::combat::{BulletKind, Team};
use crate::particles::limits::{FRAME, PLACE};
use crate::script::{Program, Room, Script, limits};

pub(super) const RECORDS: Records = &[
    ("BulletML pattern", CompiledPattern::FIELDS),
    ("script", StoredScript::FIELDS),
    ("room", Room::FIELDS),
];

/// A BulletML pattern, from a [`Compiled`](crate::compiled::Compiled) file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CompiledPattern<'a> {
    /// Its bytecode.
    pub program: Program<'a>,
    /// Whether it is made for a game that scrolls sideways.
    pub is_horizontal: bool,
    /// The picture that it is made for, if it says.
    pub frame: Option<[u32; 2]>,
    /// The shooter's place in that, if it says.
    pub origin: Option<Vec2>,
    /// The label of each `<bullet>` element, each of which ends in a NUL.
    pub bullet_labels: &'a str,
}

impl<'a> CompiledPattern<'a> {
    /// A pattern that says nothing of itself.
    #[doc(hidden)]
    pub const fn new(program: Program<'a>) -> Self {
        Self { program, is_horizontal: false, frame: None, origin: None, bullet_labels: "" }
    }
}

record! {
    it: CompiledPattern<'a> = Self::new(Program::BLANK);
    1 => it.program, ANY;
    2 => it.is_horizontal, ANY;
    3 => it.frame, count(FRAME);
    4 => it.origin, fixed(PLACE);
    5 => it.bullet_labels, ANY;
}

impl<'a> Value<'a> for Program<'a> {
    const BLANK: Self = Self::EMPTY;

    fn read<S>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        *self = Self::new(reader.bytes()?).map_err(|error| match error {
            crate::script::ProgramError::OtherVersion(_) => Fault::Unknown,
            _ => Fault::Malformed,
        })?;
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        writer.bytes(self.as_bytes());
    }
}

/// Kinds of the rules, which are stored as the hashes of their names.
#[derive(Clone, Copy, PartialEq)]
struct Fired<'a>(&'a [BulletKind<'a>]);

impl<'a> Value<'a> for Fired<'a> {
    const BLANK: Self = Self(&[]);

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, allowed: &Allowed) -> Read {
        let len = reader.len(allowed)?;
        let kinds = reader.list(len, BulletKind::BLANK)?;
        for kind in &mut *kinds {
            let hash: u64 = next(reader, &ANY)?;
            let listed = reader.bullet_kinds.iter().find(|kind| kind.name.hash == hash);
            *kind = *listed.ok_or(Fault::Malformed)?;
        }
        self.0 = kinds;
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        writer.needs.add(BulletKind::SORT, self.0.len());
        writer.index(self.0.len());
        self.0.iter().for_each(|kind| kind.name.hash.write(writer, &ANY));
    }
}

#[derive(Clone, Copy)]
struct StoredScript<'a> {
    program: Program<'a>,
    kinds: Fired<'a>,
    aimed_at: Team,
    scale: Fx,
}

record! {
    it: StoredScript<'a> =
        Self { program: Program::BLANK, kinds: Fired::BLANK, aimed_at: Team::NONE, scale: Fx::ONE };
    1 => it.program, ANY;
    2 => it.kinds, ANY.list(limits::KINDS);
    3 => it.aimed_at, ANY;
    4 => it.scale, fixed(limits::SCALE);
    then { require(!it.kinds.0.is_empty())?; }
}

stored_as!(
    Script<'a>: StoredScript<'a> = Self::new(Program::BLANK, &[]),
    |Script { program, kinds, aimed_at, scale, .. }| {
        StoredScript { program, kinds: Fired(kinds), aimed_at, scale }
    },
    |stored: StoredScript<'a>| {
        let mut script = Self::new(stored.program, stored.kinds.0).aimed(stored.aimed_at);
        script.scale = stored.scale;
        script
    }
);

record! {
    it: Room = Self::new();
    1 => it.scripts, count(limits::SCRIPTS);
    2 => it.shooters, count(limits::SHOOTERS);
    3 => it.depth, count(limits::DEPTH);
    4 => it.budget, count(limits::BUDGET);
}
