//! From elements to instructions.
//!
//! Code lies in the order of the file, and only a child of the root ends in a return. So a reference
//! to a label farther in runs on through its siblings, as it does in libbulletml.

use std::collections::{HashMap, HashSet, VecDeque};

use pyrotick::script::bytecode::{MAX_PARAMS, Mode, Op, Operator};
use roxmltree::NodeId;

use super::assembler::{Assembler, Entry};
use super::formula::Formula;
use super::tree::{Tree, name};
use crate::error::Fault;
use crate::text::xml::Xml;

type Node<'a> = roxmltree::Node<'a, 'a>;
type Outcome = Result<(), Fault>;

pub(super) struct Compiled {
    pub(super) bytecode: Vec<u8>,
    pub(super) warnings: Vec<Fault>,
    pub(super) bullet_labels: Vec<String>,
    pub(super) is_horizontal: bool,
}

struct Compiler<'a> {
    tree: Tree<'a, 'a>,
    code: Assembler,
    is_horizontal: bool,
    /// The number of each `<bullet>`, which wraps.
    definitions: HashMap<NodeId, u8>,
    /// The actions of each bullet that has been met, which are compiled apart.
    scripts: VecDeque<Vec<Node<'a>>>,
    /// Each reference with what it names, and the labelled elements that have code.
    references: Vec<(Node<'a>, NodeId)>,
    compiled: HashSet<NodeId>,
    has_top: bool,
}

pub(super) fn compile(xml: &Xml<'_>) -> Result<Compiled, Fault> {
    let root = xml.root();
    let bullets = || root.descendants().filter(|&node| name(node) == "bullet");
    let mut compiler = Compiler {
        tree: Tree::new(xml)?,
        code: Assembler::default(),
        is_horizontal: root.attributes().any(|attribute| attribute.value() == "horizontal"),
        definitions: bullets().map(|node| node.id()).zip((0..=u8::MAX).cycle()).collect(),
        scripts: VecDeque::new(),
        references: Vec::new(),
        compiled: HashSet::new(),
        has_top: false,
    };
    compiler.root(root)?;
    let Compiler { mut tree, code, is_horizontal, .. } = compiler;
    tree.warnings.sort_by_key(|warning| warning.at);
    let labels = bullets().take(256).map(|node| node.attribute("label").unwrap_or_default().into());
    let bullet_labels = labels.collect();
    Ok(Compiled { bytecode: code.finish(), warnings: tree.warnings, bullet_labels, is_horizontal })
}

fn is_top(node: Node<'_>) -> bool {
    name(node) == "action" && node.attribute("label").is_some_and(|label| label.starts_with("top"))
}

impl<'a> Compiler<'a> {
    fn root(&mut self, root: Node<'a>) -> Outcome {
        for child in self.tree.children(root) {
            if matches!(name(child), "action" | "bullet" | "fire") {
                self.command(child)?;
                if !is_top(child) {
                    self.code.close(Op::Return);
                }
            } else {
                self.tree.ignore(child);
            }
        }
        while let Some(actions) = self.scripts.pop_front() {
            self.script(&actions)?;
        }
        let is_lost = |(_, target): &&(_, NodeId)| !self.compiled.contains(target);
        if let Some((reference, _)) = self.references.iter().find(is_lost) {
            return Err(self
                .tree
                .fault(*reference, "names an element that is misplaced, or hidden by text"));
        }
        if !self.has_top {
            let message = "has no top action, so nothing happens; add an <action label=\"top\">";
            self.tree.warnings.push(self.tree.fault(root, message));
            self.code.op(Op::End);
        }
        Ok(())
    }

    fn script(&mut self, actions: &[Node<'a>]) -> Outcome {
        for (index, &action) in actions.iter().enumerate() {
            self.code.start(Entry::Script(action.id()));
            let next = actions.get(index + 1);
            if let Some(next) = next {
                self.code.op(Op::Then);
                self.code.name(Entry::Script(next.id()), 0);
            }
            self.command(action)?;
            // The next action needs the bullet's parameters, which a tail call would write over.
            if next.is_some() { self.code.op(Op::End) } else { self.code.close(Op::End) }
        }
        Ok(())
    }

    fn command(&mut self, node: Node<'a>) -> Outcome {
        if matches!(name(node), "action" | "bullet" | "fire") && node.has_attribute("label") {
            self.code.start(Entry::Element(node.id()));
            self.compiled.insert(node.id());
        }
        match name(node) {
            "action" => self.action(node),
            "actionRef" | "bulletRef" | "fireRef" => self.reference(node),
            "fire" => self.fire(node),
            "bullet" => self.bullet(node),
            "repeat" => self.repeat(node),
            "changeDirection" => self.change(node, Op::ChangeDirection, "direction"),
            "changeSpeed" => self.change(node, Op::ChangeSpeed, "speed"),
            "accel" => self.accelerate(node),
            "wait" => {
                self.code.op(Op::Wait);
                self.count(node)
            }
            "vanish" => {
                self.code.op(Op::Vanish);
                Ok(())
            }
            _ => Err(self.tree.fault(node, "is not a command, so it cannot stand here")),
        }
    }

    fn action(&mut self, node: Node<'a>) -> Outcome {
        if is_top(node) {
            self.code.start(Entry::Top(node.id()));
            self.has_top = true;
        }
        let children = self.tree.children(node);
        if children.is_empty() {
            // Even this has to be due before the action that holds it can end.
            self.code.op(Op::Wait);
            self.formula(Formula::Constant(0.0));
        }
        children.into_iter().try_for_each(|child| self.command(child))?;
        if is_top(node) {
            self.code.close(Op::End);
        }
        Ok(())
    }

    fn reference(&mut self, node: Node<'a>) -> Outcome {
        let target = self.tree.target(node)?.id();
        self.references.push((node, target));
        let mut params = Vec::new();
        for child in self.tree.children(node) {
            let param = (name(child) == "param").then(|| self.tree.formula(child)).transpose()?;
            match param {
                Some(param) if params.len() < MAX_PARAMS => params.push(param),
                _ => self.tree.ignore(child),
            }
        }
        self.code.op(Op::Call);
        self.code.name(Entry::Element(target), 0);
        self.code.bytes(&[params.len() as u8]);
        params.into_iter().for_each(|param| self.formula(param));
        Ok(())
    }

    fn fire(&mut self, node: Node<'a>) -> Outcome {
        let children = self.tree.children(node);
        let [speed, direction, bullet, reference] =
            self.tree.pick(children, ["speed", "direction", "bullet", "bulletRef"]);
        if let (Some(_), Some(reference)) = (bullet, reference) {
            self.tree.ignore(reference);
        }
        self.code.op(Op::Fire);
        self.course(speed, direction)?;
        self.command(self.tree.needed(bullet.or(reference), node, "a <bullet> or a <bulletRef>")?)
    }

    fn bullet(&mut self, node: Node<'a>) -> Outcome {
        let children = self.tree.children(node).into_iter();
        let (mut actions, others): (Vec<_>, _) =
            children.partition(|&child| matches!(name(child), "action" | "actionRef"));
        actions.sort_by_key(|&action| name(action) == "actionRef");
        let [speed, direction] = self.tree.pick(others, ["speed", "direction"]);
        self.course(speed, direction)?;
        self.code.op(Op::Shoot);
        self.code.bytes(&[self.definitions[&node.id()]]);
        match actions.first() {
            Some(first) => self.code.name(Entry::Script(first.id()), 1),
            None => self.code.bytes(&[0]),
        }
        self.scripts.push_back(actions);
        Ok(())
    }

    fn course(&mut self, speed: Option<Node<'a>>, direction: Option<Node<'a>>) -> Outcome {
        for (op, node) in [(Op::Speed, speed), (Op::Direction, direction)] {
            if let Some(node) = node {
                let (mode, value) = self.value(node)?;
                self.code.op_with(op, mode, Mode::Aim);
                self.formula(value);
            }
        }
        Ok(())
    }

    /// The body is the first action, or else the first reference to one, and all that follows it.
    fn repeat(&mut self, node: Node<'a>) -> Outcome {
        let mut before = self.tree.children(node);
        let first = |wanted| before.iter().position(|&child| name(child) == wanted);
        let start = first("action").or(first("actionRef")).unwrap_or(before.len());
        let mut body = before.split_off(start);
        before.extend(body.extract_if(.., |child| name(*child) == "times"));
        self.tree.needed(body.first().copied(), node, "an <action> or an <actionRef>")?;
        let [times] = self.tree.pick(before, ["times"]);
        self.code.op(Op::Repeat);
        self.count(self.tree.needed(times, node, "<times>")?)?;
        body.into_iter().try_for_each(|child| self.command(child))?;
        self.code.op(Op::Loop);
        Ok(())
    }

    fn change(&mut self, node: Node<'a>, op: Op, part: &str) -> Outcome {
        let children = self.tree.children(node);
        let [term, value] = self.tree.pick(children, ["term", part]);
        let (mode, value) = self.value(self.tree.needed(value, node, &format!("a <{part}>"))?)?;
        self.code.op_with(op, mode, Mode::Aim);
        self.count(self.tree.needed(term, node, "a <term>")?)?;
        self.formula(value);
        Ok(())
    }

    fn accelerate(&mut self, node: Node<'a>) -> Outcome {
        let children = self.tree.children(node);
        let [term, x, y] = self.tree.pick(children, ["term", "horizontal", "vertical"]);
        let axis = |node: Option<_>| node.map(|node| self.value(node)).transpose();
        let mut axes = [axis(x)?, axis(y)?];
        if self.is_horizontal {
            let [horizontal, vertical] = axes;
            axes = [vertical, horizontal.map(|(mode, value)| (mode, value.negated()))];
        }
        // Here the mode of aiming says that an axis is left alone.
        let [x, y] = axes.each_ref().map(|axis| match axis {
            None => Mode::Aim,
            Some((Mode::Aim, _)) => Mode::Absolute,
            Some((mode, _)) => *mode,
        });
        self.code.op_with(Op::Accelerate, x, y);
        self.count(self.tree.needed(term, node, "a <term>")?)?;
        axes.into_iter().flatten().for_each(|(_, value)| self.formula(value));
        Ok(())
    }

    fn value(&self, node: Node<'a>) -> Result<(Mode, Formula), Fault> {
        let (mode, value) = (self.tree.mode(node)?, self.tree.formula(node)?);
        let is_turned = self.is_horizontal && mode == Mode::Absolute && name(node) == "direction";
        let turned = |value: Formula| value.with(Operator::Subtract, Formula::Constant(90.0));
        Ok((mode, if is_turned { turned(value) } else { value }))
    }

    fn count(&mut self, node: Node<'a>) -> Outcome {
        self.formula(self.tree.formula(node)?.truncated());
        Ok(())
    }

    fn formula(&mut self, formula: Formula) {
        self.code.bytes(&formula.into_bytes());
    }
}
