//! Compiled files, which are used where they lie.

use core::fmt::{self, Write};

use pyrotick::combat::{AsRules, Rules};
use pyrotick::compiled::{Compiled, CompiledRules, Features, LoadError};
use pyrotick::particles::LayerCounts;
use pyrotick::script::{Program, Repertoire, Room, Script};
use pyrotick::{Color, Effect};

use super::Memory;
use crate::platform::{Changes, Source};
use crate::status::{Failure, Outcome};

pub(crate) type LoadedEffect = &'static Effect<'static>;
pub(crate) type LoadedScript = Program<'static>;

#[derive(Clone, Debug)]
pub(crate) struct LoadedRules(&'static CompiledRules<'static>);

impl AsRules for LoadedRules {
    fn as_rules(&self) -> Rules<'_> {
        self.0.rules
    }
}

impl Repertoire for LoadedRules {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        self.0.script(number)
    }
}

fn bad_file(name: &str, error: LoadError) -> Failure {
    failure!(PYRO_BAD_FILE, "{name}: {error}")
}

impl Source<'_> {
    fn compiled(&self) -> Outcome<Compiled<'static>> {
        let no_disk =
            || failure!(PYRO_INVALID, "{}: bare metal reads no files; give its `bytes`", self.name);
        Compiled::new(self.bytes.ok_or_else(no_disk)?).map_err(|it| bad_file(self.name, it))
    }

    fn check_unchanged(&self) -> Outcome {
        (self.changes == Changes::default()).then_some(()).ok_or_else(|| {
            failure!(
                PYRO_INVALID,
                "{}: bare metal cannot change an effect; convert it so",
                self.name
            )
        })
    }

    pub(crate) fn built_in(&self) -> Outcome<LoadedEffect> {
        self.check_unchanged()?;
        let found = pyrotick_scenes::EFFECTS.iter().find(|it| it.name == self.name);
        let unknown = || failure!(PYRO_BAD_FILE, "{}: is no built-in effect", self.name);
        found.map(|it| it.effect).ok_or_else(unknown)
    }

    pub(crate) fn open_effect(&self) -> Outcome<Compiled<'static>> {
        self.check_unchanged().and_then(|()| self.compiled())
    }

    pub(crate) fn open_rules(&self) -> Outcome<Compiled<'static>> {
        self.compiled()
    }

    pub(crate) fn open_script(&self) -> Outcome<LoadedScript> {
        let pattern = self.compiled()?.pattern();
        pattern.map(|pattern| pattern.program).map_err(|error| bad_file(self.name, error))
    }
}

impl Memory {
    fn keep<T>(&mut self, name: &str, loaded: Result<T, LoadError>) -> Outcome<&'static T> {
        match loaded {
            Ok(loaded) => Ok(self.boxed(loaded)?),
            Err(LoadError::TooLarge(_)) => Err(self.too_small()),
            Err(error) => Err(bad_file(name, error)),
        }
    }

    pub(crate) fn load_effect(
        &mut self,
        name: &str,
        file: Compiled<'static>,
    ) -> Outcome<LoadedEffect> {
        let loaded = file.effect_in(&Features::ALL, self);
        self.keep(name, loaded)
    }

    pub(crate) fn load_rules(
        &mut self,
        name: &str,
        file: Compiled<'static>,
    ) -> Outcome<LoadedRules> {
        let loaded = file.rules_in(self);
        self.keep(name, loaded).map(LoadedRules)
    }
}

pub(crate) fn unknown_name<'a>(
    name: &str,
    called: &str,
    _: impl Iterator<Item = &'a str>,
) -> Failure {
    failure!(PYRO_INVALID, "unknown {called} `{name}`")
}

pub(crate) fn effects_of(rules: &LoadedRules) -> impl Iterator<Item = (&str, LoadedEffect)> {
    rules.0.effects.iter().map(|(name, effect)| (*name, effect))
}

pub(crate) fn room_of(rules: &LoadedRules) -> Room {
    rules.0.room
}

pub(crate) fn background_of(rules: &LoadedRules) -> Color {
    rules.0.background
}

pub(crate) fn program_of(script: &LoadedScript) -> Program<'_> {
    *script
}

/// The command has warned of a file when it compiled that.
pub(crate) fn warn_of_rules(_: &mut dyn Write, _: &LoadedRules) -> fmt::Result {
    Ok(())
}

pub(crate) fn warn_of_script(_: &mut dyn Write, _: &LoadedScript) -> fmt::Result {
    Ok(())
}

pub(crate) fn warn_of_effect(
    text: &mut dyn Write,
    number: usize,
    _: &LoadedEffect,
    counts: impl Iterator<Item = LayerCounts>,
) -> fmt::Result {
    (1..).zip(counts).filter(|(_, counts)| counts.dropped > 0).try_for_each(|(layer, counts)| {
        let dropped = counts.dropped;
        writeln!(
            text,
            "effect {number}: layer {layer} has lost {dropped} particles; raise its `capacity`"
        )
    })
}
