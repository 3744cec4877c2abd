//! What the elements of a file say, and which of them libbulletml would run.

use std::collections::HashMap;

use pyrotick::script::bytecode::Mode;
use roxmltree::Node;

use super::formula::Formula;
use crate::error::{Fault, quoted};
use crate::text::xml::Xml;

#[rustfmt::skip]
const ELEMENTS: [&str; 20] = [
    "bulletml", "action", "actionRef", "bullet", "bulletRef", "fire", "fireRef", "changeDirection",
    "changeSpeed", "accel", "wait", "vanish", "repeat", "direction", "speed", "horizontal",
    "vertical", "term", "times", "param",
];

const MODES: [(&str, Mode); 4] = [
    ("aim", Mode::Aim),
    ("absolute", Mode::Absolute),
    ("relative", Mode::Relative),
    ("sequence", Mode::Sequence),
];

/// Finding a warning's line takes a pass over the file.
const MAX_WARNINGS: usize = 20;

/// Whether `tag` starts with the name of one of BulletML's elements.
pub(super) fn is_element(name: &str) -> bool {
    ELEMENTS.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn is_stray_text(node: &Node<'_, '_>) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}

pub(super) struct Tree<'a, 'x> {
    xml: &'a Xml<'x>,
    /// By element and label. The last of two wins.
    labelled: HashMap<(&'a str, &'a str), Node<'a, 'x>>,
    pub(super) warnings: Vec<Fault>,
}

impl<'a, 'x> Tree<'a, 'x> {
    /// Checks the name of every element.
    pub(super) fn new(xml: &'a Xml<'x>) -> Result<Self, Fault> {
        let mut tree = Self { xml, labelled: HashMap::new(), warnings: Vec::new() };
        for node in xml.root().descendants().filter(Node::is_element) {
            if !ELEMENTS.contains(&name(node)) {
                return Err(Fault::unknown(xml.at(node), "element", name(node), ELEMENTS));
            }
            if let Some(label) = node.attribute("label") {
                tree.labelled.insert((name(node), label), node);
            }
        }
        if name(xml.root()) != "bulletml" {
            return Err(tree.fault(xml.root(), "must be inside a <bulletml> element"));
        }
        Ok(tree)
    }

    /// A fault that starts with the name of the element.
    pub(super) fn fault(&self, node: Node<'_, '_>, message: &str) -> Fault {
        Fault::new(self.xml.at(node), format!("<{}> {message}", name(node)))
    }

    pub(super) fn warn(&mut self, fault: Fault) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(fault);
        }
    }

    pub(super) fn ignore(&mut self, node: Node<'_, '_>) {
        let parent = node.parent_element().map(name).unwrap_or_default();
        self.warn(self.fault(node, &format!("does nothing at this place in <{parent}>")));
    }

    /// The elements in `node`. Any text ends them.
    pub(super) fn children(&mut self, node: Node<'a, 'x>) -> Vec<Node<'a, 'x>> {
        if let Some(stray) = node.children().find(is_stray_text) {
            let text = stray.text().unwrap_or_default();
            let at = self.xml.at(stray).map(|at| at + text.len() - text.trim_start().len());
            let (text, name) = (quoted(text.trim()), name(node));
            let message = format!("the text {text} hides the rest of this <{name}>; remove it");
            self.warn(Fault::new(at, message));
        }
        node.children().take_while(|child| !is_stray_text(child)).filter(Node::is_element).collect()
    }

    /// The first of `children` with each of these names. The others are ignored.
    pub(super) fn pick<const N: usize>(
        &mut self,
        children: Vec<Node<'a, 'x>>,
        names: [&str; N],
    ) -> [Option<Node<'a, 'x>>; N] {
        let mut picked = [None; N];
        for child in children {
            match names.iter().position(|wanted| *wanted == name(child)) {
                Some(index) if picked[index].is_none() => picked[index] = Some(child),
                _ => self.ignore(child),
            }
        }
        picked
    }

    pub(super) fn needed(
        &self,
        child: Option<Node<'a, 'x>>,
        parent: Node<'_, '_>,
        wanted: &str,
    ) -> Result<Node<'a, 'x>, Fault> {
        child.ok_or_else(|| self.fault(parent, &format!("needs {wanted} inside it")))
    }

    /// The element that a reference names.
    pub(super) fn target(&self, reference: Node<'a, 'x>) -> Result<Node<'a, 'x>, Fault> {
        let kind = name(reference).trim_end_matches("Ref");
        let label = reference.attribute("label");
        let label = label.ok_or_else(|| self.fault(reference, "needs a `label`"))?;
        self.labelled.get(&(kind, label)).copied().ok_or_else(|| {
            let labels = self.labelled.keys().filter(|(other, _)| *other == kind);
            let is_fit_to_show = |label: &&str| quoted(label).trim_matches('`') == *label;
            let mut known: Vec<_> =
                labels.map(|(_, label)| *label).filter(is_fit_to_show).collect();
            known.sort_unstable();
            known.truncate(100);
            let (at, what) = (self.xml.at(reference), format!("{kind} label"));
            if known.is_empty() {
                Fault::new(at, format!("unknown {what} {}; give a <{kind}> that", quoted(label)))
            } else {
                Fault::unknown(at, &what, label, known)
            }
        })
    }

    pub(super) fn mode(&self, node: Node<'_, '_>) -> Result<Mode, Fault> {
        let Some(word) = node.attribute("type") else { return Ok(Mode::Aim) };
        let mode = MODES.iter().find(|(known, _)| *known == word).map(|(_, mode)| *mode);
        mode.ok_or_else(|| Fault::unknown(self.xml.at(node), "type", word, MODES.map(|it| it.0)))
    }

    /// The value of `node`, around any comments.
    pub(super) fn formula(&self, node: Node<'_, '_>) -> Result<Formula, Fault> {
        if let Some(child) = node.first_element_child() {
            return Err(self.fault(child, "cannot be inside a value"));
        }
        let pieces = || {
            let texts = node.children().filter(Node::is_text);
            texts.map(|piece| (piece, piece.text().unwrap_or_default()))
        };
        let text: String = pieces().map(|(_, text)| text).collect();
        if text.trim().is_empty() {
            return Err(self.fault(node, "is empty; give it a number or a formula"));
        }
        Formula::parse(&text).map_err(|fault| {
            let mut left = fault.at.unwrap_or(0);
            let is_at_end = left >= text.trim_end().len();
            let at = pieces().find_map(|(piece, text)| {
                let is_here = left < text.len() + usize::from(is_at_end);
                let at = self.xml.at(piece).map(|start| start + left);
                left = left.saturating_sub(text.len());
                at.filter(|_| is_here)
            });
            Fault { at: at.or(self.xml.at(node)), ..fault }
        })
    }
}
