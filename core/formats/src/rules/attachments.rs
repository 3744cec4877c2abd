//! The textures, BulletML and effects of a rules file, each read once and all within one limit.
//!
//! This comes before the keys are checked. What does not have its form is passed over here, and refused there.

use std::sync::Arc;

use crate::bulletml::PatternFile;
use crate::effect::{EffectFile, load_pictures};
use crate::error::{Error, Fault, Warning, quoted};
use crate::image::{Find, Picture, Shelf};
use crate::input::MAX_FILE_BYTES;
use crate::text::{Entry, Kind, Table, Value};

const MOST_EFFECTS: usize = 64;
const MOST_TEXTURED_COATS: usize = 1_024;

#[derive(Default)]
pub(super) struct Attachments {
    pub(super) pictures: Vec<Arc<Picture>>,
    /// What the file calls each of the `effects`.
    pub(super) effect_names: Vec<String>,
    pub(super) effects: Vec<EffectFile>,
    /// Each with its path, as the file writes it.
    pub(super) programs: Vec<(String, PatternFile)>,
}

struct Loader<'a> {
    name: &'a str,
    text: &'a Arc<str>,
    shelf: Shelf<'a>,
    /// The bytes of the files that have been read.
    file_bytes: usize,
    loaded: Attachments,
}

/// The tables of the kinds in a `section`.
pub(super) fn tables<'a>(document: &'a Table, section: &str) -> impl Iterator<Item = &'a Table> {
    let entries =
        document.get(section).and_then(Value::as_table).into_iter().flat_map(|table| &table.0);
    entries.filter_map(|entry| entry.value.as_table())
}

/// Every coat of the file.
fn coats(document: &mut Table) -> Vec<&mut Table> {
    let mut coats = Vec::new();
    for Entry { key, value, .. } in &mut document.0 {
        match (&**key, &mut value.kind) {
            ("bullet" | "actor", Kind::Table(_)) => {
                let kinds = value.tables_mut().into_iter().flat_map(|kinds| &mut kinds.0);
                let kinds = kinds.flat_map(|kind| kind.value.tables_mut());
                coats.extend(
                    kinds.filter_map(|kind| kind.get_mut("coats")).flat_map(Value::tables_mut),
                );
            }
            ("tile_coats", _) => coats.extend(value.tables_mut()),
            _ => {}
        }
    }
    coats
}

impl Attachments {
    /// Reads all that `document` names, and puts the pictures into it.
    pub(super) fn load(
        name: &str,
        text: &Arc<str>,
        document: &mut Table,
        find: Find<'_>,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Error> {
        let shelf = Shelf::new(find);
        let mut loader = Loader { name, text, shelf, file_bytes: 0, loaded: Self::default() };
        let mut coats = coats(document);
        coats.retain(|coat| coat.get("texture").is_some());
        if let Some(coat) = coats.get(MOST_TEXTURED_COATS) {
            let message =
                format!("has more coats with a `texture` than the limit of {MOST_TEXTURED_COATS}");
            return Err(loader.error(Fault::new(coat.0[0].at, message)));
        }
        let pictures = load_pictures(coats, &mut loader.shelf, warnings)
            .map_err(|fault| loader.error(fault))?;
        loader.loaded.pictures = pictures;

        let inline =
            document.get("effect").and_then(Value::as_table).into_iter().flat_map(|table| &table.0);
        for entry in inline {
            let table = entry
                .value
                .as_table()
                .ok_or_else(|| loader.error(entry.fault(entry.value.expected("a table"))))?;
            loader.make_room_for_effect(&entry.value)?;
            loader.shelf.start_file("");
            let effect =
                EffectFile::within(name, text, (table.clone(), entry.at), &mut loader.shelf)?;
            loader.add_effect(&entry.key, effect);
        }
        for kind in tables(document, "bullet").chain(tables(document, "actor")) {
            for entry in kind.0.iter().filter(|entry| entry.key.ends_with("_effect")) {
                loader.load_effect(&entry.value)?;
            }
        }
        for path in tables(document, "actor")
            .filter_map(|actor| actor.get("script")?.as_table()?.get("file"))
        {
            loader.load_program(path)?;
        }
        Ok(loader.loaded)
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let effects = self.effects.iter().flat_map(EffectFile::warnings);
        effects.chain(self.programs.iter().flat_map(|(_, file)| file.warnings())).cloned()
    }
}

impl Loader<'_> {
    fn error(&self, fault: Fault) -> Error {
        fault.in_file(self.name, self.text)
    }

    /// The contents of the file at `path`, which `value` names, and what errors in it call it.
    fn read(&mut self, path: &str, value: &Value) -> Result<(Vec<u8>, String), Error> {
        let bytes = self.shelf.file(path, value.at).map_err(|fault| self.error(fault))?;
        self.file_bytes += bytes.len();
        if self.file_bytes > MAX_FILE_BYTES {
            let message =
                "the effects and scripts that it names go over the limit of 16 MiB together";
            return Err(self.error(Fault::new(value.at, message)));
        }
        let path: String = path
            .chars()
            .map(|letter| if letter.is_control() { '\u{fffd}' } else { letter })
            .collect();
        Ok((bytes, std::path::Path::new(self.name).with_file_name(path).display().to_string()))
    }

    fn load_program(&mut self, value: &Value) -> Result<(), Error> {
        let is_new = |path: &&str| self.loaded.programs.iter().all(|(known, _)| known != path);
        let Some(path) = value.as_text().filter(is_new) else { return Ok(()) };
        let (bytes, name) = self.read(path, value)?;
        self.loaded.programs.push((path.into(), PatternFile::parse(&name, &bytes)?));
        Ok(())
    }

    fn load_effect(&mut self, value: &Value) -> Result<(), Error> {
        let known = &self.loaded.effect_names;
        let Some(path) = value.as_text().filter(|path| known.iter().all(|known| known != path))
        else {
            return Ok(());
        };
        if !path.contains('.') {
            let fault = if known.is_empty() {
                let message = format!(
                    "unknown effect {}; describe it under `[effect.NAME]`, or give a file's path",
                    quoted(path)
                );
                Fault::new(value.at, message)
            } else {
                Fault::unknown(value.at, "effect", path, known.iter().map(String::as_str))
            };
            return Err(self.error(fault));
        }
        self.make_room_for_effect(value)?;
        let (bytes, name) = self.read(path, value)?;
        self.shelf.start_file(&path[..path.rfind(['/', '\\']).map_or(0, |at| at + 1)]);
        let effect = EffectFile::parse_on(&name, &bytes, &mut self.shelf)?;
        self.add_effect(path, effect);
        Ok(())
    }

    fn make_room_for_effect(&self, value: &Value) -> Result<(), Error> {
        if self.loaded.effects.len() < MOST_EFFECTS {
            return Ok(());
        }
        Err(self.error(Fault::new(
            value.at,
            format!("has more effects than the limit of {MOST_EFFECTS}"),
        )))
    }

    fn add_effect(&mut self, name: &str, effect: EffectFile) {
        self.loaded.effect_names.push(name.into());
        self.loaded.effects.push(effect);
    }
}
