//! One tick of all scripts: who runs, and what that does to the battle's bullets.

use core::ops::Range;

use super::bytecode::Cursor;
use super::glide::{Glide, Walk, glide, refresh_velocities};
use super::interpreter::{Interpreter, Pause, Turn};
use super::pool::{Cue, Pool, Shooter, count};
use super::thread::{Course, DIRECTION, SPEED, Thread, has_come, moved};
use super::{Number, Repertoire, Script};
use crate::combat::{BulletRecord, Serial, StateMut, Team, in_range, step};
use crate::math::Vec2;

/// What a script may still run when others have used up the budget of the tick.
const RATION: i32 = 64;

/// The body that a thread fires from.
#[derive(Clone, Copy)]
struct Origin {
    position: Vec2,
    owner: Serial,
    data: u32,
}

pub(super) struct Runner<'a, 'r, 'k, 'b> {
    pool: Pool<&'a mut [u32]>,
    battle: &'a mut StateMut<'r, 'k, 'b>,
    repertoire: &'a dyn Repertoire,
    /// The last that was asked for, and its number.
    script: Option<(u16, Script<'a>)>,
    budget: i32,
    /// What is left for all scripts together.
    reserve: i32,
}

fn carried(position: Vec2, [x, y]: [i64; 2]) -> Vec2 {
    in_range(Vec2 { x: moved(position.x, x), y: moved(position.y, y) })
}

impl<'a, 'r, 'k, 'b> Runner<'a, 'r, 'k, 'b> {
    /// Runs one tick of the scripts and of the battle.
    pub(super) fn step(
        pool: Pool<&'a mut [u32]>,
        battle: &'a mut StateMut<'r, 'k, 'b>,
        repertoire: &'a dyn Repertoire,
        budget: u32,
    ) {
        step::begin_step(battle);
        battle.bullets.release();
        let (bullets, cues) = (battle.bullets.end(), pool.header.cues as usize);
        let budget = budget as i32;
        let mut runner =
            Self { pool, battle, repertoire, script: None, budget, reserve: 2 * budget };
        let (read, kept) = runner.run_shooters();
        let kept = runner.run_bullets(read..cues, kept);

        let Self { mut pool, battle, .. } = runner;
        pool.close(kept..cues);
        pool.header.tick = pool.header.tick.wrapping_add(1);
        let peak = &mut pool.header.tally.peak_bullets;
        *peak = (*peak).max(battle.bullets.taken() as u32);
        step::end_step(battle, bullets);
    }

    /// Returns how many cues they had, and how many of those are kept.
    fn run_shooters(&mut self) -> (usize, usize) {
        let (mut read, mut kept, mut shooters) = (0, 0, 0);
        for index in 0..self.pool.header.shooters as usize {
            let mut shooter = self.pool.shooters[index];
            let cues = read..read + shooter.threads as usize;
            let stays = self.run_shooter(&mut shooter, cues.clone());
            (read, shooter.threads) = (cues.end, 0);
            for at in cues {
                let cue = self.pool.cues[at];
                let thread = &self.pool.threads[cue.slot as usize];
                let is_over = thread.flags & (Thread::DONE | Thread::TWEENING) == Thread::DONE
                    && has_come(thread.clock, self.pool.header.tick);
                if stays && !is_over {
                    self.pool.cues[kept] = cue;
                    (kept, shooter.threads) = (kept + 1, shooter.threads + 1);
                } else {
                    self.pool.free(cue);
                }
            }
            self.pool.shooters[shooters] = shooter;
            shooters += usize::from(shooter.threads > 0);
        }
        self.pool.header.shooters = shooters as u32;
        (read, kept)
    }

    /// Runs its threads and moves it. Returns whether it is still there.
    fn run_shooter(&mut self, shooter: &mut Shooter, cues: Range<usize>) -> bool {
        let Shooter { mut position, owner, data, .. } = *shooter;
        let (mut is_held, mut team) = (false, None);
        if owner != Serial::NOBODY {
            let body = self.battle.find_actor(owner).map(|index| self.battle.bodies[index]);
            let Some(body) = body.ok().filter(|body| body.is_alive()) else { return false };
            (is_held, team) = (!body.is_active(), Some(self.battle.kind_of(&body).team));
            if shooter.is_carried != 0 {
                position = in_range(position + body.position);
            }
        }
        let (now, mut stays, mut way) = (self.pool.header.tick, true, [0; 2]);
        for at in cues {
            let slot = self.pool.cues[at].slot as usize;
            if self.battle.annex.clocks.slowed() != Team::NONE && !self.shooter_ticks(team, slot) {
                self.pool.threads[slot].postpone();
                continue;
            }
            let thread = &mut self.pool.threads[slot];
            if is_held {
                thread.clock = now.wrapping_add(1);
                continue;
            }
            thread.course = shooter.course;
            thread.apply_tweens(now);
            (shooter.course, way) = (thread.course, thread.setting.motion(&thread.course).velocity);
            if thread.is_due(now) {
                stays &= self.run_commands(slot, Origin { position, owner, data });
            }
        }
        shooter.position = carried(shooter.position, way);
        stays
    }

    /// A shooter keeps the time of its `owner`'s team, or with none that of its first kind of bullet.
    fn shooter_ticks(&self, owner: Option<Team>, slot: usize) -> bool {
        let script = || self.repertoire.script(self.pool.threads[slot].script.into());
        let team = owner.or_else(|| Some(script()?.kinds.first()?.team));
        team.is_none_or(|team| self.battle.tempo(team).ticks)
    }

    /// Walks the `cues` and the bullets side by side, moves the cues that stay down to `kept`, and
    /// returns where those end.
    fn run_bullets(&mut self, cues: Range<usize>, kept: usize) -> usize {
        let now = self.pool.header.tick;
        let is_any_slowed = self.battle.annex.clocks.slowed() != Team::NONE;
        let mut walk = Walk { read: cues.start, kept, bullet: 0, first_stale: None };
        while walk.read < cues.end {
            let mut cue = self.pool.cues[walk.read];
            let found = self.battle.bullets.seek(cue.bullet, walk.bullet);
            let (Ok(index) | Err(index)) = found;
            walk.bullet = index;
            let waits = is_any_slowed && found.is_ok() && {
                let kind = &self.battle.rules.bullet_kinds[self.battle.bullets.tag(index).kind()];
                !self.battle.tempo(kind.team).ticks
            };
            if waits {
                self.pool.threads[cue.slot as usize].postpone();
                cue.due = cue.due.wrapping_add(1);
            } else if found.is_ok() && !has_come(cue.due, now) {
                // A glide knows no teams, so it goes a bullet at a time while their times differ.
                let end = if is_any_slowed { walk.read + 1 } else { cues.end };
                glide(&mut self.pool.cues[..end], self.battle.bullets.steering(), &mut walk, now);
                continue;
            }
            (walk.read, walk.bullet) = (walk.read + 1, index + usize::from(found.is_ok()));
            if waits || (found.is_ok() && self.run_bullet(&mut cue, index, now)) {
                self.pool.cues[walk.kept] = cue;
                walk.kept += 1;
            } else {
                self.pool.free(cue);
            }
        }
        if let Some(first) = walk.first_stale {
            refresh_velocities(self.battle.bullets.steering(), first);
        }
        walk.kept
    }

    /// Runs the thread of the bullet at `index`, and returns whether that is still needed.
    fn run_bullet(&mut self, cue: &mut Cue, index: usize, now: u32) -> bool {
        let (slot, mut record) = (cue.slot as usize, self.battle.bullets.get(index));
        let thread = &mut self.pool.threads[slot];
        thread.adopt(record.heading, record.speed);
        let steers = thread.has(Thread::STEERING);
        thread.apply_tweens(now);
        let BulletRecord { position, owner, data, .. } = record;
        if thread.is_due(now) && !self.run_commands(slot, Origin { position, owner, data }) {
            self.battle.bullets.spend(index);
            return false;
        }
        let thread = &mut self.pool.threads[slot];
        if steers {
            let motion = thread.setting.motion(&thread.course);
            let beyond = thread.give(motion, &mut record);
            record.position = carried(position, beyond);
            self.battle.bullets.set(index, record);
        }
        (cue.due, cue.glide) = Glide::plan(thread, now);
        !thread.is_spent()
    }

    /// Runs the commands that are due of the thread in `slot`. Returns whether its body stays.
    #[inline(never)]
    fn run_commands(&mut self, slot: usize, origin: Origin) -> bool {
        let number = self.pool.threads[slot].script;
        if self.script.as_ref().is_none_or(|(last, _)| *last != number) {
            self.script = self.repertoire.script(number.into()).map(|script| (number, script));
        }
        let Some((_, Script { program, kinds, aimed_at, .. })) = self.script else { return false };
        let fuel = self.reserve.min(self.budget).max(RATION);
        let mut turn =
            Turn { position: origin.position, aimed_at, aim: None, fuel, has_vanished: false };
        loop {
            let Pool { header, threads, stacks, depth, .. } = &mut self.pool;
            let thread = &mut threads[slot];
            let interpreter = Interpreter {
                code: Cursor { code: program.as_bytes(), at: thread.next as usize },
                stack: &mut stacks[slot * *depth..][..*depth],
                thread,
                turn: &mut turn,
                header,
                battle: self.battle,
            };
            let stopped = match interpreter.run() {
                Pause::Shot { definition, script } => {
                    let kind = kinds.get(usize::from(definition) % kinds.len().max(1));
                    let kind = kind.and_then(|kind| self.battle.rules.bullet_index(kind.name.hash));
                    self.shoot(slot, origin, kind, script);
                    continue;
                }
                Pause::Over => break,
                Pause::OutOfFuel if fuel < self.budget => {
                    count(&mut header.tally.postponed);
                    break;
                }
                Pause::OutOfFuel | Pause::Overdrawn => &mut header.tally.runaways,
                Pause::StackIsFull => &mut header.tally.overflows,
            };
            count(stopped);
            threads[slot].flags |= Thread::DONE;
            break;
        }
        self.reserve = self.reserve.saturating_sub(fuel.saturating_sub(turn.fuel));
        !turn.has_vanished
    }

    fn drop_shot(&mut self) {
        self.battle.count_dropped(1);
        count(&mut self.pool.header.tally.dropped_bullets);
    }

    /// Fires the shot that the thread in `slot` has chosen, with the script at that offset.
    fn shoot(&mut self, slot: usize, origin: Origin, kind: Option<usize>, script: Option<u32>) {
        let Some(kind) = kind else { return self.drop_shot() };
        let Thread { setting, last, base, repeats, script: number, .. } = self.pool.threads[slot];
        let clock = self.pool.header.tick.wrapping_add(1);
        let mut child = Thread::new(number, setting, script.unwrap_or(0), clock);
        (child.course[DIRECTION], child.course[SPEED]) = (last[DIRECTION], last[SPEED]);
        (child.repeats, child.top) = (repeats - base, repeats - base);
        child.flags = if script.is_none() { Thread::DONE } else { 0 };
        let Origin { position, owner, data } = origin;
        let mut record = BulletRecord { owner, data, ..self.battle.new_bullet(kind, position) };
        child.give(setting.motion(&child.course), &mut record);

        if !child.is_spent() && self.pool.vacancies() == 0 {
            self.battle.count_dropped(1);
            return count(&mut self.pool.header.tally.dropped_scripts);
        }
        let Some(serial) = self.battle.append(record, None) else { return self.drop_shot() };
        if !child.is_spent() {
            let (child, depth) = (self.pool.push(serial, child), self.pool.depth);
            let params = slot * depth + usize::from(base)..slot * depth + usize::from(repeats);
            self.pool.stacks.copy_within(params, child * depth);
        }
    }
}

/// The course of a shooter that has just started: at rest, and facing down the screen.
pub(super) const AT_REST: Course = [Number::HALF_TURN, Number::ZERO, Number::ZERO, Number::ZERO];
