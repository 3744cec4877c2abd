//! Rules files: teams, kinds and patterns, with the textures, BulletML and effects that they name.

mod attachments;
mod battle;
mod compiled;
mod idle_keys;
mod sandbox;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use bumpalo::Bump;
use pyrotick::Color;
use pyrotick::combat::{AsRules, Rules};
use pyrotick::script::{Repertoire, Room, Script};
use self_cell::{MutBorrow, self_cell};

use self::attachments::Attachments;
pub use self::battle::LoadedBattle;
use crate::code::{Code, Rust};
use crate::compiled::{Loaded, Ptk};
use crate::effect::{EffectFile, check_version};
use crate::error::{Error, Fault, Warning};
use crate::image::{Attachment, Find};
use crate::input;
use crate::keys::Setting;
use crate::keys::rules::{self, FILE, Names, RULES_VERSION};
use crate::text::{Table, Value, toml};

/// The keys by which a rules file is told from an effect.
const OWN_KEYS: [&str; 4] = ["teams", "bullet", "actor", "pattern"];

/// What the rules borrow.
struct Parts {
    basis: Basis,
    attachments: Arc<Attachments>,
    arena: MutBorrow<Bump>,
}

/// What the rules are made from.
enum Basis {
    Document(Value),
    Compiled(Arc<Loaded>),
    /// Other rules as a viewer plays them, perhaps with room for another number of bullets.
    Sandbox(RulesFile, Option<u32>),
}

#[derive(Clone)]
struct Definitions<'a> {
    description: &'a str,
    /// The kind that a viewer lets a person play.
    player: Option<&'a str>,
    rules: Code<Rules<'a>>,
    scripts: Vec<Code<Script<'a>>>,
    room: Code<Room>,
    background: Code<Color>,
}

self_cell!(
    struct Built {
        owner: Parts,
        #[covariant]
        dependent: Definitions,
    }
);

/// Valid rules that were read from a file, with all that it names. Give them to a [`LoadedBattle`], which
/// also runs their scripts and effects, or to an [`OwnedBattle`](pyrotick::combat::OwnedBattle).
///
/// Clones share one copy, which is freed with the last of them. It is `Send + Sync + 'static`.
#[derive(Clone)]
pub struct RulesFile(Arc<Contents>);

struct Contents {
    name: String,
    text: Arc<str>,
    warnings: Vec<Warning>,
    built: Built,
}

impl RulesFile {
    /// Reads the file at `path`, with the files that it names.
    ///
    /// # Errors
    ///
    /// One of them cannot be read, or is not valid.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let find = &mut |name: &str| Attachment::open(&Attachment::path(path, name));
        Self::parse_with(&path.display().to_string(), &input::read_file(path)?, find)
    }

    /// Whether these are the contents of a TOML file that describes teams, kinds or patterns, even a damaged one.
    pub fn is_meant(bytes: &[u8]) -> bool {
        let text = input::decode(bytes);
        let starts_with_own_key = |line: &str| {
            let line = line.trim_start_matches(|letter: char| {
                letter.is_whitespace() || "[\"'".contains(letter)
            });
            let rest = OWN_KEYS.iter().find_map(|key| line.strip_prefix(key));
            rest.is_some_and(|rest| rest.trim_start().starts_with(['=', '.', ']', '"', '\'']))
        };
        // Such a line could also be part of an effect's description.
        let has_own_key = |document: Table| OWN_KEYS.iter().any(|key| document.get(key).is_some());
        crate::text::first_element(&text).is_none()
            && text.lines().any(starts_with_own_key)
            && toml::parse(&text, &mut Vec::new()).ok().is_none_or(has_own_key)
    }

    /// Reads the contents of a file that names no others, such as a `.ptk`. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::parse_with(name, bytes, &mut |_| Ok(None))
    }

    /// Like [`parse`](Self::parse), and asks `find` for each texture, BulletML file and effect that it names.
    ///
    /// # Errors
    ///
    /// The first thing that is not valid.
    pub fn parse_with(name: &str, bytes: &[u8], find: Find<'_>) -> Result<Self, Error> {
        if Ptk::is_meant(name, bytes) {
            return Self::load(name, bytes);
        }
        input::check_size(name, bytes)?;
        input::read_spaced(name, &input::decode(bytes), &mut |text| {
            Self::read(name, text.into(), find)
        })
    }

    fn read(name: &str, text: Arc<str>, find: Find<'_>) -> Result<Self, Error> {
        let (place, mut faults) = (|fault: Fault| fault.in_file(name, &text), Vec::new());
        let mut document = toml::parse(&text, &mut faults).map_err(place)?;
        check_version(&document, RULES_VERSION).map_err(place)?;
        let attachments = Attachments::load(name, &text, &mut document, find, &mut faults)?;
        idle_keys::warn(&mut faults, &document);
        Fault::keep_first(&mut faults, MOST_WARNINGS);
        let warnings = faults.into_iter().map(place).chain(attachments.warnings()).collect();
        Self::new(
            name,
            text.clone(),
            Basis::Document(document.into()),
            attachments.into(),
            warnings,
        )
    }

    fn new(
        name: &str,
        text: Arc<str>,
        basis: Basis,
        attachments: Arc<Attachments>,
        warnings: Vec<Warning>,
    ) -> Result<Self, Error> {
        let parts = Parts { basis, attachments, arena: MutBorrow::new(Bump::new()) };
        let built = Built::try_new(parts, build).map_err(|fault| fault.in_file(name, &text))?;
        Ok(Self(Arc::new(Contents { name: name.into(), text, warnings, built })))
    }

    fn definitions(&self) -> &Definitions<'_> {
        self.0.built.borrow_dependent()
    }

    fn attachments(&self) -> &Attachments {
        &self.0.built.borrow_owner().attachments
    }

    /// Whether it was read from a `.ptk`. That has no keys to write as Rust, so what that gives only says so.
    pub fn is_compiled(&self) -> bool {
        matches!(self.0.built.borrow_owner().basis, Basis::Compiled(_))
    }

    /// The name that the file was read under.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file's text, or nothing for a `.ptk`.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The file's `description`, or nothing.
    pub fn description(&self) -> &str {
        self.definitions().description
    }

    /// The file's `background`.
    pub fn background(&self) -> Color {
        self.definitions().background.value
    }

    /// What it does without, or does otherwise than it says, and the same of the files that it names.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.warnings
    }

    /// Its effects, by the numbers that [`Battle::effects`](pyrotick::combat::Battle::effects) gives.
    pub fn effects(&self) -> &[EffectFile] {
        &self.attachments().effects
    }

    /// What the file calls each of its [`effects`](Self::effects).
    pub fn effect_names(&self) -> &[String] {
        &self.attachments().effect_names
    }

    /// The number of the effect that the file calls `name`.
    pub fn effect_number(&self, name: &str) -> Option<usize> {
        self.attachments().effect_names.iter().position(|known| known == name)
    }

    /// The room for its scripts, of which it is the [`Repertoire`].
    pub fn room(&self) -> Room {
        self.definitions().room.value
    }

    /// The source of a `pub mod` for a `no_std` program, with `name` in small letters as its name. It has the
    /// constants `RULES`, `SCRIPTS`, `ROOM`, `EFFECTS` and `BACKGROUND`, and one for the number of each effect.
    #[cfg(feature = "rust")]
    pub fn to_rust(&self, name: &str) -> String {
        use std::fmt::Write;

        use crate::code::{comment, constant_name, indent};

        if self.is_compiled() {
            return crate::compiled::NO_RUST.into();
        }
        let (Definitions { rules, scripts, room, background, .. }, attachments) =
            (self.definitions(), self.attachments());
        let list = |items: &mut dyn Iterator<Item = String>| {
            String::from_iter(items.map(|item| indent(&format!("\n{item},"))))
        };
        let mut body = format!(
            "#![allow(dead_code, long_running_const_eval, unreachable_pub, unused_imports)]\n\
             use ::pyrotick::{{combat::*, script::*, *}};\n{pictures}\
             /// The teams, kinds and patterns.\npub const RULES: Rules<'static> = {};\n\
             /// The BulletML of the actors.\npub const SCRIPTS: [Script<'static>; {}] = [{}\n];\n\
             /// The room for those.\npub const ROOM: Room = {};\n\
             /// The effects, by the numbers that a battle asks for.\npub const EFFECTS: [Effect<'static>; {}] = [{}\n];\n\
             /// What the battle is shown on.\npub const BACKGROUND: Color = {};",
            rules.rust.text(),
            scripts.len(),
            list(&mut scripts.iter().map(|script| script.rust.text().into())),
            room.rust.text(),
            attachments.effects.len(),
            list(
                &mut (0..attachments.effects.len()).map(|number| format!("parts::EFFECT_{number}"))
            ),
            background.rust.text(),
            pictures =
                String::from_iter(attachments.pictures.iter().map(|picture| picture.to_rust())),
        );
        let mut taken = Vec::new();
        for (number, name) in attachments.effect_names.iter().enumerate() {
            let mut constant = format!("{}_EFFECT", constant_name(name, "AN"));
            if taken.contains(&constant) {
                constant = format!("{constant}_{number}");
            }
            _ = write!(
                body,
                "\n/// The number of an effect.\npub const {constant}: usize = {number};"
            );
            taken.push(constant);
        }
        let effects = (0..)
            .zip(&attachments.effects)
            .map(|(number, file)| file.to_rust(&format!("EFFECT_{number}")));
        let programs = (0..)
            .zip(&attachments.programs)
            .map(|(number, (_, file))| file.to_rust(&format!("PROGRAM_{number}")));
        _ = write!(body, "\nmod parts {{\n{}}}", String::from_iter(effects.chain(programs)));
        // The ending keeps the name from being a keyword.
        format!(
            "{}/// Pyrotick rules, generated from format version {RULES_VERSION}.\npub mod {}_rules {{\n{body}\n}}\n",
            comment(self.description()),
            constant_name(name, "GAME").to_lowercase().trim_end_matches("_rules"),
        )
    }
}

/// Each costs a search of the text for its line.
const MOST_WARNINGS: usize = 50;

fn build(parts: &Parts) -> Result<Definitions<'_>, Fault> {
    let (document, arena) = match &parts.basis {
        Basis::Document(document) => (document, parts.arena.borrow_mut()),
        Basis::Compiled(loaded) => return Ok(compiled::definitions(loaded)),
        Basis::Sandbox(file, bullets) => {
            return sandbox::definitions(file, *bullets, parts.arena.borrow_mut());
        }
    };
    let file = Setting::of(&FILE, document, arena).checked_part()?;
    let actors = file.field("actor").named_parts();
    let scripts = Vec::from_iter(actors.filter_map(|(_, actor)| actor.given("script")));
    let names = Names {
        teams: file.field("teams").items().map(Setting::word).collect(),
        bullets: file.field("bullet").named_parts().map(|(name, _)| name).collect(),
        effects: &parts.attachments.effect_names,
        scripts: scripts.iter().map(|script| script.at()).collect(),
    };
    let rules = rules::rules(file, &names)?;
    let scripts = scripts.into_iter().map(|script| {
        let programs = &parts.attachments.programs;
        let number =
            programs.iter().take_while(|(name, _)| name != script.field("file").word()).count();
        let rust = Rust::new(|| format!("parts::PROGRAM_{number}"));
        rules::script(
            script,
            Code { value: programs[number].1.program(), rust },
            &rules.value,
            &names,
        )
    });
    let scripts = scripts.collect::<Result<_, _>>()?;
    Ok(Definitions {
        description: file.given("description").map_or("", Setting::word),
        player: document.as_table().and_then(sandbox::player),
        rules,
        scripts,
        room: rules::room(file, &names),
        background: file.field("background").color(),
    })
}

impl AsRules for RulesFile {
    fn as_rules(&self) -> Rules<'_> {
        self.definitions().rules.value
    }
}

impl Repertoire for RulesFile {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        self.definitions().scripts.get(number).map(|script| script.value)
    }
}

impl fmt::Debug for RulesFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("RulesFile").field(&self.name()).finish()
    }
}
