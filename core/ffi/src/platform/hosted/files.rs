//! Files of every format. They are read before a world is locked, so that a caller's reader may use the library.

use std::borrow::Cow;
use std::ffi::CString;
use std::fmt::{self, Write};
use std::path::Path;

use pyrotick::particles::LayerCounts;
use pyrotick::script::{Program, Room};
use pyrotick::{Color, Fx};
use pyrotick_formats::frontend::{MAX_FILE_BYTES, read_file};
use pyrotick_formats::{Attachment, EffectFile, Error, Fit, PatternFile, RulesFile};
use pyrotick_scenes::{FIRMWARE_TOML, TOML};

use super::Memory;
use crate::platform::{Reader, Source};
use crate::status::{Failure, Outcome};

pub(crate) type LoadedEffect = EffectFile;
pub(crate) type LoadedRules = RulesFile;
pub(crate) type LoadedScript = PatternFile;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        failure!(PYRO_BAD_FILE, "{error}")
    }
}

impl Source<'_> {
    fn contents(&self, expected: &str) -> Outcome<Cow<'_, [u8]>> {
        let missing = || Error::new(self.name, "cannot be read: there is no such file");
        let bytes = match (self.bytes, self.reader) {
            (Some(bytes), _) => Cow::from(bytes),
            (None, Some(reader)) => ask(reader, self.name).ok_or_else(missing)?.into(),
            (None, None) => read_file(Path::new(self.name))?.into(),
        };
        let held = match () {
            () if PatternFile::is_meant(&bytes) => "BulletML",
            () if RulesFile::is_meant(&bytes) => "rules",
            () => expected,
        };
        if held != expected {
            return Err(Error::new(self.name, format!("holds {held}, and not {expected}")).into());
        }
        Ok(bytes)
    }

    /// A file that this one names. It comes from where this one did, so bytes alone reach no disk.
    fn attachment(&self, name: &str) -> Result<Option<Attachment>, Error> {
        match self.reader {
            Some(reader) => Ok(ask(reader, &beside(self.name, name)).map(Attachment::File)),
            None if self.bytes.is_some() => Ok(None),
            None => Attachment::open(&Attachment::path(Path::new(self.name), name)),
        }
    }

    fn fitted(&self, file: &EffectFile) -> Outcome<EffectFile> {
        let (changes, mut fit) = (self.changes, Fit::default());
        [fit.emitters, fit.capacity, fit.spare] =
            [changes.emitters, changes.capacity, changes.spare]
                .map(|count| (count > 0).then_some(count));
        fit.scale = (changes.scale != Fx::ZERO).then(|| changes.scale.to_f64());
        (fit.adjustable, fit.flip_y) = (changes.is_adjustable, changes.flips_y);
        Ok(file.fitted(&fit)?)
    }

    pub(crate) fn built_in(&self) -> Outcome<EffectFile> {
        let all = || TOML.iter().chain(FIRMWARE_TOML);
        let unknown = || Error::unknown(self.name, "effect", all().map(|(name, _)| *name));
        let (_, text) = all().find(|(name, _)| *name == self.name).ok_or_else(unknown)?;
        self.fitted(&EffectFile::parse(self.name, text.as_bytes())?)
    }

    pub(crate) fn open_effect(&self) -> Outcome<EffectFile> {
        let (bytes, find) = (self.contents("an effect")?, &mut |name: &str| self.attachment(name));
        self.fitted(&EffectFile::parse_with(self.name, &bytes, find)?)
    }

    pub(crate) fn open_rules(&self) -> Outcome<RulesFile> {
        let (bytes, find) = (self.contents("rules")?, &mut |name: &str| self.attachment(name));
        Ok(RulesFile::parse_with(self.name, &bytes, find)?)
    }

    pub(crate) fn open_script(&self) -> Outcome<PatternFile> {
        Ok(PatternFile::parse(self.name, &self.contents("BulletML")?)?)
    }
}

/// A copy of a file, of which no more is taken than shows that it is over the limit.
fn ask(reader: Reader<'_>, path: &str) -> Option<Vec<u8>> {
    let bytes = reader(&CString::new(path).ok()?)?;
    Some(bytes[..bytes.len().min(MAX_FILE_BYTES + 1)].into())
}

/// The path of what the file at `path` calls `name`. Archives know no `..`, so that is worked out here.
fn beside(path: &str, name: &str) -> String {
    let mut parts = Vec::from_iter(path.split(['/', '\\']));
    parts.pop();
    if name.starts_with(['/', '\\']) {
        parts.clear();
    }
    for part in name.split(['/', '\\']).filter(|part| *part != ".") {
        match parts.last() {
            Some(&last) if part == ".." && !["", ".", ".."].contains(&last) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl Memory {
    pub(crate) fn load_effect(&mut self, _: &str, file: EffectFile) -> Outcome<LoadedEffect> {
        Ok(file)
    }

    pub(crate) fn load_rules(&mut self, _: &str, file: RulesFile) -> Outcome<LoadedRules> {
        Ok(file)
    }
}

pub(crate) fn unknown_name<'a>(
    name: &str,
    called: &str,
    known: impl Iterator<Item = &'a str>,
) -> Failure {
    failure!(PYRO_INVALID, "{}", Error::unknown(name, called, known).message())
}

pub(crate) fn effects_of(rules: &RulesFile) -> impl Iterator<Item = (&str, LoadedEffect)> {
    rules.effect_names().iter().map(String::as_str).zip(rules.effects().iter().cloned())
}

pub(crate) fn room_of(rules: &RulesFile) -> Room {
    rules.room()
}

pub(crate) fn background_of(rules: &RulesFile) -> Color {
    rules.background()
}

pub(crate) fn program_of(script: &PatternFile) -> Program<'_> {
    script.program()
}

fn write_lines(text: &mut dyn Write, warnings: &[Error]) -> fmt::Result {
    warnings.iter().try_for_each(|warning| writeln!(text, "{warning}"))
}

/// Those of its effects are left to [`warn_of_effect`].
pub(crate) fn warn_of_rules(text: &mut dyn Write, rules: &RulesFile) -> fmt::Result {
    let mut warnings = rules.warnings().to_vec();
    warnings.retain(|it| rules.effects().iter().all(|effect| !effect.warnings().contains(it)));
    write_lines(text, &warnings)
}

pub(crate) fn warn_of_script(text: &mut dyn Write, script: &PatternFile) -> fmt::Result {
    write_lines(text, script.warnings())
}

pub(crate) fn warn_of_effect(
    text: &mut dyn Write,
    _number: usize,
    file: &EffectFile,
    counts: impl Iterator<Item = LayerCounts>,
) -> fmt::Result {
    write_lines(text, file.warnings())?;
    write_lines(text, &file.drop_warnings(counts))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_found_from_the_folder_of_its_file() {
        for (path, name, expected) in [
            ("fire.toml", "art.png", "art.png"),
            ("fx/fire.toml", "./art\\a.png", "fx/art/a.png"),
            ("fx\\hot/fire.toml", "../../art.png", "art.png"),
            ("../fire.toml", "../art.png", "../../art.png"),
            ("/fx/fire.toml", "/art.png", "/art.png"),
        ] {
            assert_eq!(super::beside(path, name), expected);
        }
    }
}
