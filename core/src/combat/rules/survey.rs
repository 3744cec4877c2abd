//! What follows from all the kinds together. It is worked out when rules are made, so that firmware
//! carries no code for it.

use super::laser::Form;
use super::name::hash_of;
use super::{ActorKind, BulletKind, Pattern, Rules, limits};
use crate::error::{Error, Problem};
use crate::limits::{FirstProblem, either};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Survey {
    pub(crate) error: Option<Error>,
    /// Whether any kind of bullet needs each of the side pools.
    pub(crate) pierces: bool,
    pub(crate) has_extras: bool,
    pub(crate) has_beams: bool,
    pub(crate) has_intervals: bool,
    /// The longest tail of a curved laser, if there is one.
    pub(crate) tail_micros: Option<u32>,
    pub(crate) phases: usize,
}

impl Survey {
    pub(super) const EMPTY: Self = Self {
        error: None,
        pierces: false,
        has_extras: false,
        has_beams: false,
        has_intervals: false,
        tail_micros: None,
        phases: 0,
    };

    const fn note(&mut self, error: Option<Error>) {
        if self.error.is_none() {
            self.error = error;
        }
    }

    const fn take_in(&mut self, kind: &BulletKind<'_>) {
        self.pierces |= kind.pierce > 1 || kind.is_upgradable || kind.split.is_some();
        self.has_extras |= kind.needs_extra();
        self.has_beams |= kind.is_beam();
        self.has_intervals |= kind.laser.interval_micros.is_some();
        self.phases += kind.phases.len();
        if let Form::Ribbon { tail_micros } = kind.form
            && !matches!(self.tail_micros, Some(longest) if longest > tail_micros)
        {
            self.tail_micros = Some(tail_micros);
        }
    }
}

impl Rules<'_> {
    pub(crate) const fn surveyed(mut self) -> Self {
        let (mut survey, mut problem) = (Survey::EMPTY, FirstProblem::NONE);
        let counts = either(
            limits::KINDS.check_len(self.bullet_kinds.len()),
            limits::KINDS.check_len(self.actor_kinds.len()),
        );
        problem.note("new", counts);
        survey.note(problem.error(None));
        let mut index = 0;
        while counts.is_none() && index < self.bullet_kinds.len() {
            let kind = &self.bullet_kinds[index];
            survey.note(self.problem_of_bullet(kind, index).error_of(kind.name.lasting));
            survey.take_in(kind);
            index += 1;
        }
        index = 0;
        while counts.is_none() && index < self.actor_kinds.len() {
            let kind = &self.actor_kinds[index];
            survey.note(self.problem_of_actor(kind, index).error_of(kind.name.lasting));
            index += 1;
        }
        let mut patterns = self.patterns;
        while let [(name, pattern), rest @ ..] = patterns {
            self.check_pattern(pattern, "patterns", &mut problem);
            if super::find_pattern(rest, hash_of(name)).is_some() {
                problem.note("patterns", Some(Problem::Taken));
            }
            patterns = rest;
        }
        survey.note(problem.error(None));
        self.survey = survey;
        self
    }

    const fn problem_of_bullet(&self, kind: &BulletKind<'_>, index: usize) -> FirstProblem {
        let mut problem = kind.problem();
        if !matches!(self.bullet_index(kind.name.hash), Some(first) if first == index) {
            problem.note("name", Some(Problem::Taken));
        }
        if let Some(pattern) = kind.split {
            self.check_pattern(pattern, "splits", &mut problem);
        }
        if let [.., last] = kind.phases
            && let Some(next) = last.becomes
            && self.bullet_index(next).is_none()
        {
            problem.note("becomes", Some(Problem::Unlisted));
        }
        problem
    }

    const fn problem_of_actor(&self, kind: &ActorKind<'_>, index: usize) -> FirstProblem {
        let (mut problem, mut guns) = (kind.problem(), kind.guns);
        if !matches!(self.actor_index(kind.name.hash), Some(first) if first == index) {
            problem.note("name", Some(Problem::Taken));
        }
        while let [gun, rest @ ..] = guns {
            self.check_pattern(gun, "guns", &mut problem);
            guns = rest;
        }
        problem
    }

    const fn check_pattern(
        &self,
        pattern: &Pattern<'_>,
        name: &'static str,
        problem: &mut FirstProblem,
    ) {
        problem.adopt(pattern.first_problem);
        if self.bullet_index(pattern.kind).is_none() {
            problem.note(name, Some(Problem::Unlisted));
        }
    }
}
