//! How fast time runs for each team.

use bytemuck::{Pod, Zeroable};

use crate::combat::rules::Team;
use crate::math::{Fx, Vec2};

/// The time of a bullet or an actor in one step. Its motion is scaled in every step, so that it stays
/// smooth. Its age, steering and guns go on by a whole tick whenever the scaled steps add up to one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tempo {
    pub(crate) scale: Fx,
    pub(crate) ticks: bool,
    /// The part of a tick that has added up since the last.
    pub(crate) carry: Fx,
}

impl Tempo {
    pub(crate) const FULL: Self = Self { scale: Fx::ONE, ticks: true, carry: Fx::ZERO };

    #[inline]
    pub(crate) fn of(self, way: Vec2) -> Vec2 {
        if self.scale == Fx::ONE { way } else { way * self.scale }
    }
}

/// All zeros while no team is slowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Clocks {
    /// A bit for each team that is slowed, and for each that has no tick in this step.
    slowed: u32,
    waiting: u32,
    scales: [Fx; 8],
    carries: [Fx; 8],
}

fn members(teams: u32) -> impl Iterator<Item = usize> {
    (0..8).filter(move |number| teams & 1 << number != 0)
}

impl Clocks {
    pub(crate) fn set_scale(&mut self, teams: Team, scale: Fx) {
        for team in members(teams.0.into()) {
            if scale < Fx::ONE {
                (self.slowed, self.scales[team]) = (self.slowed | 1 << team, scale.max(Fx::ZERO));
            } else {
                (self.slowed, self.waiting) =
                    (self.slowed & !(1 << team), self.waiting & !(1 << team));
                (self.scales[team], self.carries[team]) = (Fx::ZERO, Fx::ZERO);
            }
        }
    }

    /// Begins a step.
    pub(crate) fn advance(&mut self) {
        self.waiting = 0;
        for team in members(self.slowed) {
            self.carries[team] += self.scales[team];
            if self.carries[team] < Fx::ONE {
                self.waiting |= 1 << team;
            } else {
                self.carries[team] -= Fx::ONE;
            }
        }
    }

    pub(crate) fn slowed(&self) -> Team {
        Team(self.slowed as u8)
    }

    /// That of the slowest of `teams`.
    #[inline]
    pub(crate) fn tempo(&self, teams: Team) -> Tempo {
        if !self.slowed().has(teams) {
            return Tempo::FULL;
        }
        let slowest =
            members(self.slowed & u32::from(teams.0)).min_by_key(|&team| self.scales[team]);
        slowest.map_or(Tempo::FULL, |team| Tempo {
            scale: self.scales[team],
            ticks: self.waiting & 1 << team == 0,
            carry: self.carries[team],
        })
    }
}
