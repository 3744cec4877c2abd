//! From the text of a formula to its steps.

use pyrotick::script::Number;
use pyrotick::script::bytecode::{MORE, Operator, operand};

use crate::error::{Fault, quoted};

const MAX_NESTING: usize = 128;

/// A formula, or a part of one.
pub(super) enum Formula {
    /// Worked out here and in doubles, so that it is just what libbulletml has.
    Constant(f64),
    Variable(u8),
    Steps(Steps),
}

pub(super) struct Steps {
    bytes: Vec<u8>,
    /// Where the last step begins.
    last: usize,
    /// The most values that it sets aside.
    aside: usize,
}

impl Steps {
    fn push(&mut self, operator: Operator, operand: u8, literal: &[u8]) {
        self.last = self.bytes.len();
        self.bytes.push(MORE | (operator as u8) << 4 | operand);
        self.bytes.extend(literal);
    }

    fn then(mut self, operator: Operator, other: Formula) -> Self {
        match other {
            Formula::Variable(variable) => self.push(operator, variable, &[]),
            Formula::Constant(value) => {
                let bits = Number::new(value).to_bits();
                match (i8::try_from(bits >> 32), i32::try_from(bits >> 16)) {
                    (Ok(whole), _) if bits as u32 == 0 => {
                        self.push(operator, operand::SMALL, &whole.to_le_bytes());
                    }
                    (_, Ok(coarse)) if bits as u16 == 0 => {
                        self.push(operator, operand::MEDIUM, &coarse.to_le_bytes());
                    }
                    _ => self.push(operator, operand::LARGE, &bits.to_le_bytes()),
                }
            }
            Formula::Steps(other) => {
                self.aside = self.aside.max(other.aside + 1);
                self.bytes.extend(other.bytes);
                self.push(operator, operand::ASIDE, &[]);
            }
        }
        self
    }
}

impl Formula {
    /// Offsets in a fault count from the start of `text`.
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        let mut parser = Parser { text, at: 0 };
        let formula = parser.sum(0)?;
        match parser.peek() {
            None => Ok(formula),
            Some(_) => Err(parser.expected("`+`, `-`, `*`, `/` or `%`")),
        }
    }

    /// This formula where a whole number is wanted. The engine truncates any other by itself.
    pub(super) fn truncated(self) -> Self {
        if let Self::Constant(value) = self { Self::Constant(value.trunc()) } else { self }
    }

    pub(super) fn negated(self) -> Self {
        self.with(Operator::Multiply, Self::Constant(-1.0))
    }

    /// `self operator other`, for an operator that a formula can spell.
    pub(super) fn with(self, operator: Operator, other: Self) -> Self {
        use Operator::*;
        if let (&Self::Constant(a), &Self::Constant(b)) = (&self, &other) {
            match operator {
                Add => return Self::Constant(a + b),
                Subtract => return Self::Constant(a - b),
                Multiply => return Self::Constant(a * b),
                // A division by zero is left for the engine to count.
                Divide if b != 0.0 => return Self::Constant(a / b),
                Remainder if b != 0.0 => return Self::Constant(a % b),
                _ => {}
            }
        }
        let aside =
            |formula: &Self| if let Self::Steps(it) = formula { Some(it.aside) } else { None };
        let (left, right) = (aside(&self), aside(&other));
        // The deeper side runs first, so that few values wait. Of two sides with steps, the second
        // ends in the accumulator.
        let is_right_first = right > left;
        let is_right_held = right.is_some() && (left.is_none() || !is_right_first);
        let (operator, other) = match (operator, is_right_held) {
            (Subtract, true) => (Add, other.negated()),
            (Divide, true) => (DivideInto, other),
            (Remainder, true) => (RemainderOf, other),
            _ => (operator, other),
        };
        let (first, second) = if is_right_first { (other, self) } else { (self, other) };
        Self::Steps(first.into_steps().then(operator, second))
    }

    fn into_steps(self) -> Steps {
        match self {
            Self::Steps(steps) => steps,
            leaf => Steps { bytes: Vec::new(), last: 0, aside: 0 }.then(Operator::Load, leaf),
        }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        let Steps { mut bytes, last, .. } = self.into_steps();
        bytes[last] &= !MORE;
        bytes
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.text[self.at..].chars().next()
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let len = rest.find(|letter| !is_part(letter)).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    fn operator(&mut self, spellings: &[(char, Operator)]) -> Option<Operator> {
        let next = self.peek()?;
        let (_, operator) = spellings.iter().find(|(sign, _)| *sign == next)?;
        self.at += 1;
        Some(*operator)
    }

    fn expected(&mut self, wanted: &str) -> Fault {
        let (at, found) = match self.peek() {
            Some(letter) => (self.at, format!("has {}", quoted(&letter.to_string()))),
            None => (self.text.trim_end().len(), "ends".into()),
        };
        Fault::new(Some(at), format!("the formula {found} where it needs {wanted}"))
    }

    fn sum(&mut self, depth: usize) -> Result<Formula, Fault> {
        let mut sum = self.product(depth)?;
        while let Some(operator) = self.operator(SIGNS) {
            sum = sum.with(operator, self.product(depth)?);
        }
        Ok(sum)
    }

    fn product(&mut self, depth: usize) -> Result<Formula, Fault> {
        let mut product = self.signed(depth)?;
        while let Some(operator) = self.operator(FACTORS) {
            product = product.with(operator, self.signed(depth)?);
        }
        Ok(product)
    }

    fn signed(&mut self, depth: usize) -> Result<Formula, Fault> {
        let mut is_negative = false;
        while let Some(sign) = self.operator(SIGNS) {
            is_negative ^= sign == Operator::Subtract;
        }
        let value = match self.peek() {
            Some('(') => self.bracket(depth + 1),
            Some('$') => self.variable(),
            Some('0'..='9' | '.') => self.number(),
            _ => Err(self.expected("a number, a variable such as `$rank`, or `(`")),
        }?;
        Ok(if is_negative { value.negated() } else { value })
    }

    fn bracket(&mut self, depth: usize) -> Result<Formula, Fault> {
        if depth > MAX_NESTING {
            let message = format!("is nested deeper than the limit of {MAX_NESTING} for a formula");
            return Err(Fault::new(Some(self.at), message));
        }
        self.at += 1;
        let inner = self.sum(depth)?;
        if self.peek() != Some(')') {
            return Err(self.expected("an operator or `)`"));
        }
        self.at += 1;
        Ok(inner)
    }

    fn variable(&mut self) -> Result<Formula, Fault> {
        let start = self.at;
        self.at += 1;
        Ok(Formula::Variable(match self.take_while(char::is_alphanumeric).as_bytes() {
            b"rank" => operand::RANK,
            b"rand" => operand::RAND,
            [digit @ b'0'..=b'9'] => digit - b'0',
            _ => {
                let word = quoted(&self.text[start..self.at]);
                let message = format!("unknown variable {word}; use $rank, $rand, or $1 to $9");
                return Err(Fault::new(Some(start), message));
            }
        }))
    }

    fn number(&mut self) -> Result<Formula, Fault> {
        let start = self.at;
        self.take_while(|letter| letter.is_ascii_digit() || letter == '.');
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
            self.text.as_bytes()[self.at..]
        {
            self.at += 2;
            self.take_while(|letter| letter.is_ascii_digit());
        }
        let word = &self.text[start..self.at];
        let not_a_number = |_| Fault::new(Some(start), format!("{} is not a number", quoted(word)));
        word.parse().map(Formula::Constant).map_err(not_a_number)
    }
}

const SIGNS: &[(char, Operator)] = &[('+', Operator::Add), ('-', Operator::Subtract)];
const FACTORS: &[(char, Operator)] =
    &[('*', Operator::Multiply), ('/', Operator::Divide), ('%', Operator::Remainder)];
