//! The formats of other programs, each rewritten in our keys.

#[cfg(feature = "particle-designer")]
pub(crate) mod particle_designer;

use crate::error::Fault;
use crate::image::Shelf;
use crate::text::{Table, first_element};

/// A format that is not ours. Adding one is a folder here, and a row of [`IMPORTERS`].
pub(crate) struct Importer {
    /// Whether a file is meant as this format, even if it is damaged. Only the contents count.
    recognizes: fn(&str) -> bool,
    /// The document of the effect. Its pictures go on the shelf, and its warnings into the list.
    pub(crate) import: fn(&str, &mut Shelf<'_>, &mut Vec<Fault>) -> Result<Table, Fault>,
    /// How many comments a file has, which its document lacks.
    pub(crate) count_comments: fn(&str) -> usize,
    /// Turns the motion of an imported layer upside down, where the format leaves open which way is up.
    pub(crate) flip_y: Option<fn(&mut Table)>,
}

/// The first that recognizes a file reads it. Those at the end only say why a file cannot be read.
const IMPORTERS: &[Importer] = &[
    #[cfg(feature = "particle-designer")]
    particle_designer::IMPORTER,
    Importer {
        recognizes: |text| text.starts_with("bplist0"),
        import: |_, _, _| {
            Err(Fault::new(
                None,
                "is a binary property list; make it XML with `plutil -convert xml1` first",
            ))
        },
        count_comments: |_| 0,
        flip_y: None,
    },
    Importer {
        recognizes: |text| first_element(text).is_some(),
        import: |text, _, _| Err(other_xml(text)),
        count_comments: |_| 0,
        flip_y: None,
    },
];

/// The importer of `text`. Any other file is taken for our own TOML.
pub(crate) fn importer_of(text: &str) -> Option<&'static Importer> {
    IMPORTERS.iter().find(|importer| (importer.recognizes)(text))
}

#[cfg(feature = "particle-designer")]
fn other_xml(text: &str) -> Fault {
    crate::text::xml::Xml::parse(text)
        .map_or_else(|fault| fault, |xml| particle_designer::foreign(&xml))
}

#[cfg(not(feature = "particle-designer"))]
fn other_xml(_: &str) -> Fault {
    Fault::new(None, "is XML; make it TOML with `pyrotick convert` first")
}
