//! The commands of one thread in one tick, as libbulletml runs them.

use super::Number;
use super::bytecode::{Cursor, MAX_ASIDE, MAX_PARAMS, MORE, Mode, Op, Operator, TOP, operand};
use super::pool::{Header, count};
use super::thread::{DIRECTION, DRIFT, SPEED, Thread, has_come};
use crate::combat::{StateMut, Team};
use crate::math::{Fx, Vec2};

/// An instruction that has begun is finished, unless its formulas take this much fuel that is not
/// there: one of them can be as long as a file.
const OVERDRAFT: i32 = 1_024;

/// What lasts from one shot to the next while a thread has its turn.
pub(super) struct Turn {
    pub(super) position: Vec2,
    pub(super) aimed_at: Team,
    /// Found when it is first needed.
    pub(super) aim: Option<Number>,
    /// Instructions and steps of formulas.
    pub(super) fuel: i32,
    pub(super) has_vanished: bool,
}

/// Why the interpreter has stopped.
pub(super) enum Pause {
    /// The thread's turn is over.
    Over,
    /// It fires a bullet of that definition, with its last direction and speed, and a script that
    /// starts at that offset.
    Shot {
        definition: u8,
        script: Option<u32>,
    },
    OutOfFuel,
    /// It was cut off within an instruction, and cannot go on.
    Overdrawn,
    StackIsFull,
}

/// A thread and all that it can touch.
pub(super) struct Interpreter<'a, 'r, 'k, 'b> {
    pub(super) code: Cursor<'a>,
    pub(super) thread: &'a mut Thread,
    pub(super) stack: &'a mut [Number],
    pub(super) turn: &'a mut Turn,
    pub(super) header: &'a mut Header,
    pub(super) battle: &'a mut StateMut<'r, 'k, 'b>,
}

/// A cell that holds an offset in the code, and a count of turns or the bounds of parameters.
fn link(offset: usize, other: u32) -> Number {
    Number::from_bits(i64::from(other) << 32 | offset as i64)
}

fn unlink(cell: Number) -> (usize, u32) {
    (cell.to_bits() as u32 as usize, (cell.to_bits() >> 32) as u32)
}

impl Interpreter<'_, '_, '_, '_> {
    #[inline]
    pub(super) fn run(mut self) -> Pause {
        let pause = loop {
            // What only closes an element runs on behind a wait, so that an action which ends in
            // one is over in this tick and the next is not held up.
            let is_command = !matches!(Op::of(self.code.peek()), Op::End | Op::Return | Op::Loop);
            if is_command && !has_come(self.thread.clock, self.header.tick) {
                break Pause::Over;
            }
            if self.turn.fuel <= 0 {
                break Pause::OutOfFuel;
            }
            self.turn.fuel -= 1;
            let pause = self.instruction();
            if self.turn.fuel < -OVERDRAFT {
                // It may have started one from half a formula.
                self.thread.flags &= !Thread::TWEENING;
                break Pause::Overdrawn;
            }
            if let Some(pause) = pause {
                break pause;
            }
        };
        self.thread.next = self.code.at as u32;
        pause
    }

    #[inline(always)]
    fn instruction(&mut self) -> Option<Pause> {
        let byte = self.code.byte();
        let modes @ [mode, _] = Mode::of(byte);
        match Op::of(byte) {
            Op::Return if self.thread.base > 0 => self.go_back(),
            Op::End | Op::Return => return Some(self.end_action()),
            Op::Loop => self.loop_back(),
            Op::Then => self.thread.sequel = self.entry(),
            Op::Wait => {
                let ticks = self.formula().count().max(0);
                self.thread.clock = self.thread.clock.wrapping_add_signed(ticks);
            }
            Op::Repeat => {
                let times = self.formula().count().max(1);
                return self.push(&[link(self.code.at, times as u32)]);
            }
            op @ (Op::Call | Op::TailCall) => return self.call(op, mode),
            Op::Fire => self.thread.flags &= !(3 * Thread::IS_CHOSEN),
            Op::Speed => {
                let speed = self.speed(mode);
                self.choose(SPEED, speed);
            }
            Op::Direction => {
                let direction = self.direction(mode);
                self.choose(DIRECTION, direction);
            }
            Op::Shoot => return Some(self.shoot()),
            Op::Vanish => self.turn.has_vanished = true,
            Op::ChangeDirection => self.change_direction(mode),
            Op::ChangeSpeed => self.change_speed(mode),
            Op::Accelerate => self.accelerate(modes),
        }
        None
    }

    fn entry(&mut self) -> u32 {
        let index = self.code.index();
        self.code.entry(index) & !TOP
    }
}

/// # Flow
impl Interpreter<'_, '_, '_, '_> {
    #[inline]
    fn push(&mut self, cells: &[Number]) -> Option<Pause> {
        let top = usize::from(self.thread.top);
        let Some(free) = self.stack.get_mut(top..top + cells.len()) else {
            return Some(Pause::StackIsFull);
        };
        free.copy_from_slice(cells);
        self.thread.top += cells.len() as u16;
        let peak = &mut self.header.tally.peak_depth;
        *peak = (*peak).max(self.thread.top.into());
        None
    }

    fn call(&mut self, op: Op, mode: Mode) -> Option<Pause> {
        let target = self.entry();
        let mut params = [Number::ZERO; MAX_PARAMS];
        let params = &mut params[..usize::from(self.code.byte()).min(MAX_PARAMS)];
        params.fill_with(|| self.formula());
        let Thread { base, repeats, .. } = *self.thread;
        if op == Op::TailCall {
            self.thread.top = if mode == Mode::Aim { base } else { 0 };
        } else if let full @ Some(_) =
            self.push(&[link(self.code.at, u32::from(base) << 16 | u32::from(repeats))])
        {
            return full;
        }
        (self.code.at, self.thread.base) = (target as usize, self.thread.top);
        self.thread.repeats = self.thread.top + params.len() as u16;
        self.push(params)
    }

    fn go_back(&mut self) {
        self.thread.top = self.thread.base - 1;
        let (offset, params) = unlink(self.stack[usize::from(self.thread.top)]);
        (self.code.at, self.thread.base, self.thread.repeats) =
            (offset, (params >> 16) as u16, params as u16);
    }

    fn loop_back(&mut self) {
        // A reference to a label inside a repeat has come in without one.
        if self.thread.top == self.thread.repeats {
            return;
        }
        let cell = &mut self.stack[usize::from(self.thread.top) - 1];
        match unlink(*cell) {
            (start, times @ 2..) => (*cell, self.code.at) = (link(start, times - 1), start),
            _ => self.thread.top -= 1,
        }
    }

    /// At most one action begins in a tick, and the clock is not told of the gap.
    fn end_action(&mut self) -> Pause {
        self.thread.top = self.thread.repeats;
        match core::mem::take(&mut self.thread.sequel) {
            0 => self.thread.flags |= Thread::DONE,
            sequel => self.code.at = sequel as usize,
        }
        Pause::Over
    }
}

/// # Shots and changes
impl Interpreter<'_, '_, '_, '_> {
    fn aim(&mut self) -> Number {
        let Turn { position, aimed_at, .. } = *self.turn;
        *self.turn.aim.get_or_insert_with(|| {
            let target = self.battle.nearest_actor(position, aimed_at, false);
            match target.map(|index| self.battle.bodies[index].position - position) {
                None => Number::HALF_TURN,
                Some(way) if way == Vec2::ZERO => Number::ZERO,
                Some(way) => Number::degrees_of(way.angle() - self.thread.setting.zero),
            }
        })
    }

    fn direction(&mut self, mode: Mode) -> Number {
        let value = self.formula();
        let has_last = self.thread.has(Thread::HAS_LAST << DIRECTION);
        match mode {
            Mode::Aim => self.aim() + value,
            Mode::Absolute => value,
            Mode::Relative => self.thread.course[DIRECTION] + value,
            Mode::Sequence if has_last => self.thread.last[DIRECTION] + value,
            Mode::Sequence => self.aim(),
        }
        .wrapped()
    }

    fn speed(&mut self, mode: Mode) -> Number {
        let value = self.formula();
        let has_last = self.thread.has(Thread::HAS_LAST << SPEED);
        match mode {
            Mode::Aim | Mode::Absolute => value,
            Mode::Relative => self.thread.course[SPEED] + value,
            Mode::Sequence if has_last => self.thread.last[SPEED] + value,
            Mode::Sequence => Number::ONE,
        }
    }

    /// Sets the direction or the speed of the next shot.
    fn choose(&mut self, part: usize, value: Number) {
        self.thread.last[part] = value;
        self.thread.flags |= (Thread::HAS_LAST | Thread::IS_CHOSEN) << part;
    }

    fn shoot(&mut self) -> Pause {
        if !self.thread.has(Thread::IS_CHOSEN << SPEED) {
            self.choose(SPEED, Number::ONE);
        }
        if !self.thread.has(Thread::IS_CHOSEN << DIRECTION) {
            let aim = self.aim();
            self.choose(DIRECTION, aim);
        }
        let (definition, entry) = (self.code.byte(), self.code.index().checked_sub(1));
        Pause::Shot { definition, script: entry.map(|index| self.code.entry(index) & !TOP) }
    }

    /// Where a `part` of the course ends if it changes by the next formula on each tick of `term`.
    fn after_steps(&mut self, part: usize, term: i32) -> Number {
        self.formula() * Number::from_int(term) + self.thread.course[part]
    }

    fn change_direction(&mut self, mode: Mode) {
        let (term, start) = (self.formula().count(), self.thread.course[DIRECTION]);
        let end = if mode == Mode::Sequence {
            self.after_steps(DIRECTION, term)
        } else {
            // The other way round is only tried once, and wins a tie.
            let way = self.direction(mode) - start;
            let other = if way > Number::ZERO { way - Number::TURN } else { way + Number::TURN };
            let is_shorter = way.to_bits().unsigned_abs() < other.to_bits().unsigned_abs();
            start + if is_shorter { way } else { other }
        };
        self.thread.start_tween(DIRECTION, end, term);
    }

    fn change_speed(&mut self, mode: Mode) {
        let term = self.formula().count();
        let end = if mode == Mode::Sequence {
            self.after_steps(SPEED, term)
        } else {
            self.thread.last[SPEED] = self.speed(mode);
            self.thread.flags |= Thread::HAS_LAST << SPEED;
            self.thread.last[SPEED]
        };
        self.thread.start_tween(SPEED, end, term);
    }

    fn accelerate(&mut self, modes: [Mode; 2]) {
        let term = self.formula().count();
        for (axis, mode) in DRIFT.into_iter().zip(modes) {
            let end = match mode {
                Mode::Aim => continue,
                Mode::Absolute => self.formula(),
                Mode::Relative => self.formula() + self.thread.course[axis],
                Mode::Sequence => self.after_steps(axis, term),
            };
            self.thread.start_tween(axis, end, term);
        }
    }
}

/// # Formulas
impl Interpreter<'_, '_, '_, '_> {
    fn formula(&mut self) -> Number {
        let step = self.code.byte();
        let first = self.operand(step);
        if step & MORE == 0 { first } else { self.further_steps(first) }
    }

    fn further_steps(&mut self, mut value: Number) -> Number {
        let (mut aside, mut set_aside) = ([Number::ZERO; MAX_ASIDE], 0_usize);
        loop {
            let step = self.code.byte();
            let other = if step & 15 == operand::ASIDE {
                set_aside = set_aside.saturating_sub(1);
                aside[set_aside % MAX_ASIDE]
            } else {
                self.operand(step)
            };
            let result = match Operator::of(step) {
                Operator::Load => {
                    aside[set_aside % MAX_ASIDE] = value;
                    set_aside += 1;
                    Some(other)
                }
                Operator::Add => Some(value + other),
                Operator::Subtract => Some(value - other),
                Operator::Multiply => Some(value * other),
                Operator::Divide => value.quotient(other),
                Operator::Remainder => value.remainder(other),
                Operator::DivideInto => other.quotient(value),
                Operator::RemainderOf => other.remainder(value),
            };
            value = result.unwrap_or_else(|| {
                count(&mut self.header.tally.divisions_by_zero);
                Number::ZERO
            });
            self.turn.fuel = self.turn.fuel.saturating_sub(1);
            if step & MORE == 0 || self.turn.fuel < -OVERDRAFT {
                return value;
            }
        }
    }

    #[inline(always)]
    fn operand(&mut self, step: u8) -> Number {
        match step & 15 {
            operand::SMALL => Number::from_int((self.code.byte() as i8).into()),
            operand::MEDIUM => Fx::from_bits(i32::from_le_bytes(self.code.bytes())).into(),
            operand::LARGE => Number::from_bits(i64::from_le_bytes(self.code.bytes())),
            operand::RANK => self.header.rank,
            operand::RAND if self.header.is_rand_pinned != 0 => self.header.pinned_rand,
            // Coarse enough that `n * $rand` never counts as `n`.
            operand::RAND => self.battle.header.random.between(0, 1).into(),
            number => {
                let params = &self.stack[self.thread.base.into()..self.thread.repeats.into()];
                match number.checked_sub(1) {
                    Some(index) => params.get(usize::from(index)).copied().unwrap_or(Number::ONE),
                    None => Number::from_int(params.is_empty().into()),
                }
            }
        }
    }
}
