//! The formats of other programs, each rewritten in our keys.

#[cfg(feature = "libgdx")]
mod libgdx;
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

/// The first that recognizes a file reads it. The last only says why a file cannot be read.
const IMPORTERS: &[Importer] = &[
    #[cfg(feature = "libgdx")]
    libgdx::IMPORTER,
    #[cfg(feature = "particle-designer")]
    particle_designer::IMPORTER,
    Importer {
        recognizes: |text| {
            let is_libgdx =
                text.split_once('\n').is_some_and(|(_, rest)| rest.starts_with("- Delay -"));
            first_element(text).is_some() || text.starts_with("bplist0") || is_libgdx
        },
        import: |text, _, _| Err(unreadable(text)),
        count_comments: |_| 0,
        flip_y: None,
    },
];

/// The importer of `text`. Any other file is taken for our own TOML.
pub(crate) fn importer_of(text: &str) -> Option<&'static Importer> {
    IMPORTERS.iter().find(|importer| (importer.recognizes)(text))
}

/// What to say in place of a fault in the file of that `name`, if the name promises another format than the
/// `text` has.
#[cfg(feature = "libgdx")]
pub(crate) fn misnamed(name: &str, text: &str) -> Option<Fault> {
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    let is_named = ["p", "pfx", "party"].iter().any(|own| own.eq_ignore_ascii_case(extension));
    (is_named && !(libgdx::IMPORTER.recognizes)(text)).then(|| libgdx::foreign(text))
}

/// The error for other XML, and for the formats whose readers have been left out.
fn unreadable(text: &str) -> Fault {
    let is_xml = first_element(text).is_some();
    #[cfg(feature = "particle-designer")]
    if is_xml {
        return crate::text::xml::Xml::parse(text)
            .map_or_else(|fault| fault, |xml| particle_designer::foreign(&xml));
    }
    let kind = if is_xml { "XML" } else { "of another program" };
    Fault::new(None, format!("is {kind}; make it TOML with `pyrotick convert` first"))
}
