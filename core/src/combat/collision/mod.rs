//! What bullets and actors do to the actors that they touch.

mod contacts;
mod damage;
mod lasers;
mod shots;
mod sweep;

pub(crate) use self::contacts::meet_others;
pub(crate) use self::damage::{blast_hurt, deal};
pub(crate) use self::lasers::{Ribbon, beam_solid, burn_beam, burn_ribbon, first_in_beam};
pub(crate) use self::shots::{collide_bullet, collide_leg};
pub(crate) use self::sweep::{Leg, Sweep, bounds_of, footprint};
