//! XML as people's files have it, within our limits.

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::error::{Fault, Offset};

const MAX_DEPTH: usize = 128;
/// The parser compares each attribute of an element with every other.
const MAX_ATTRIBUTES: usize = 128;
/// About as many as a file of the largest size has if it is not just padding.
const MAX_NODES: u32 = 1 << 20;

/// A parsed file.
pub(crate) struct Xml<'a> {
    tree: Document<'a>,
    /// The blank bytes in front, which the parser does not allow.
    skipped: usize,
}

impl<'a> Xml<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, Fault> {
        check_limits(text)?;
        let skipped = text.len() - text.trim_start().len();
        let body = text[skipped..].trim_end_matches('\0');
        let options =
            ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
        let tree = Document::parse_with_options(body, options);
        Ok(Self { tree: tree.map_err(|error| explain(&error, body, skipped))?, skipped })
    }

    pub(crate) fn root(&self) -> Node<'_, 'a> {
        self.tree.root_element()
    }

    /// Where `node` starts in the text.
    pub(crate) fn at(&self, node: Node<'_, '_>) -> Offset {
        Some(self.skipped + node.range().start)
    }

    /// Where a `range` that the parser gave lies in the text.
    #[cfg(feature = "particle-designer")]
    pub(crate) fn span(&self, range: std::ops::Range<usize>) -> std::ops::Range<usize> {
        self.skipped + range.start..self.skipped + range.end
    }
}

/// The elements directly in `node`.
#[cfg(feature = "particle-designer")]
pub(crate) fn elements<'a, 'b>(node: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(Node::is_element)
}

/// The text directly in `node`, without comments or blanks around it.
#[cfg(feature = "particle-designer")]
pub(crate) fn text(node: Node<'_, '_>) -> String {
    let pieces = node.children().filter(Node::is_text).filter_map(|piece| piece.text());
    pieces.collect::<String>().trim().into()
}

fn explain(error: &Error, body: &str, skipped: usize) -> Fault {
    let end = Some(skipped + body.trim_end().len());
    let place = error.pos();
    let line_start: usize =
        body.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
    let column = body[line_start..].char_indices().nth(place.col as usize - 1);
    let at = column.map(|(column, _)| skipped + line_start + column).or(end);
    let has_no_end = !body.trim_end().ends_with('>');
    match error {
        Error::NodesLimitReached => {
            Fault::new(None, format!("has more XML nodes than the limit of {MAX_NODES}"))
        }
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode => cut_off(end),
        Error::UnknownToken(_) if !has_no_end => {
            Fault::new(at, "this is not valid XML: this text is out of place")
        }
        _ if has_no_end && body[line_start..].lines().count() <= 1 => cut_off(end),
        _ => {
            let cause = error.to_string().replace(&format!(" at {place}"), "");
            let cause: String = cause.replace(char::is_control, " ").chars().take(200).collect();
            Fault::new(at, format!("this is not valid XML: {cause}"))
        }
    }
}

fn cut_off(at: Offset) -> Fault {
    Fault::new(at, "the XML is cut off here, so this is not a whole file; save or copy it again")
}

/// Refuses what would cost the parser, which recurses, far more than the file's length.
fn check_limits(text: &str) -> Result<(), Fault> {
    const SKIPPED: [(&str, &str); 3] = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(start) = text[at..].find('<').map(|gap| at + gap) {
        let tag = &text[start..];
        let refuse = |message: String| Err(Fault::new(Some(start), message));
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| tag.starts_with(open)) {
            at = tag[open.len()..].find(close).map_or(text.len(), |end| start + open.len() + end);
            continue;
        }
        if tag.starts_with("<!ENTITY") {
            return refuse(
                "XML entities of a file's own are not read; write their text out".into(),
            );
        }
        let (len, attributes) = measure(tag);
        at = start + len;
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if attributes > MAX_ATTRIBUTES {
            return refuse(format!("has more attributes than the limit of {MAX_ATTRIBUTES}"));
        } else if depth == MAX_DEPTH {
            return refuse(format!("is nested deeper than the limit of {MAX_DEPTH} for XML"));
        } else if !tag.starts_with("<!") && !tag[..len].ends_with('/') {
            depth += 1;
        }
    }
    Ok(())
}

/// The length of the tag that `text` starts with, up to its `>`, and how many values it has.
fn measure(text: &str) -> (usize, usize) {
    let (mut quote, mut values) = (None, 0);
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match (quote, byte) {
            (None, b'>' | b'<') => return (at, values),
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            (Some(open), _) if byte == open => quote = None,
            _ => {}
        }
    }
    (text.len(), values)
}
