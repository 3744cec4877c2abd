//! Collects instructions, and gives their entries numbers once all are there.

use std::collections::HashMap;

use pyrotick::script::bytecode::{MAGIC, Mode, Op, TOP, VERSION};
use roxmltree::NodeId;

/// A place that code can start at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Entry {
    /// An element with a label.
    Element(NodeId),
    Top(NodeId),
    /// An action of a bullet, with what leads on to the next one.
    Script(NodeId),
}

enum Note {
    Starts(Entry),
    /// An operand goes here: the number of the entry, plus this.
    Names(Entry, u32),
}

#[derive(Default)]
pub(super) struct Assembler {
    code: Vec<u8>,
    /// At offsets in the code, in order.
    notes: Vec<(usize, Note)>,
    /// Where the last instruction begins.
    last: Option<usize>,
}

impl Assembler {
    pub(super) fn op(&mut self, op: Op) {
        self.op_with(op, Mode::Aim, Mode::Aim);
    }

    pub(super) fn op_with(&mut self, op: Op, first: Mode, second: Mode) {
        self.last = Some(self.code.len());
        self.code.push(op.with(first, second));
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.code.extend(bytes);
    }

    pub(super) fn start(&mut self, entry: Entry) {
        self.notes.push((self.code.len(), Note::Starts(entry)));
    }

    pub(super) fn name(&mut self, entry: Entry, plus: u32) {
        self.notes.push((self.code.len(), Note::Names(entry, plus)));
    }

    /// Adds an `End` or a `Return`. A call just before it has nothing to come back for.
    pub(super) fn close(&mut self, op: Op) {
        if let Some(last) = self.last.filter(|&last| self.code[last] == Op::Call as u8) {
            let reach = if op == Op::End { Mode::Absolute } else { Mode::Aim };
            self.code[last] = Op::TailCall.with(reach, Mode::Aim);
        }
        self.op(op);
    }

    /// The whole program. Every entry that is named has been started.
    pub(super) fn finish(self) -> Vec<u8> {
        let starts = self.notes.iter().filter_map(|(_, note)| match note {
            Note::Starts(entry) => Some(*entry),
            Note::Names(..) => None,
        });
        let numbers: HashMap<Entry, u32> = starts.zip(0..).collect();
        let mut head = [&MAGIC[..], &[VERSION], &(numbers.len() as u32).to_le_bytes()].concat();
        let (head_len, mut code, mut copied) = (head.len() + 4 * numbers.len(), Vec::new(), 0);
        for (at, note) in self.notes {
            code.extend(&self.code[copied..at]);
            copied = at;
            match note {
                Note::Starts(entry) => {
                    let mark = if matches!(entry, Entry::Top(_)) { TOP } else { 0 };
                    head.extend(((head_len + code.len()) as u32 | mark).to_le_bytes());
                }
                Note::Names(entry, plus) => {
                    let mut number = numbers[&entry] + plus;
                    while number >= 128 {
                        code.push(number as u8 | 128);
                        number >>= 7;
                    }
                    code.push(number as u8);
                }
            }
        }
        [&head, &code, &self.code[copied..]].concat()
    }
}
