//! What bullets and actors do to the actors that they touch.

mod contacts;
mod damage;
mod shots;
mod sweep;

pub(crate) use self::contacts::meet_others;
pub(crate) use self::damage::strike;
pub(crate) use self::shots::collide_bullet;
pub(crate) use self::sweep::footprint;
