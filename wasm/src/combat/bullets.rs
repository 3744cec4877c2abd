//! Firing bullets, finding them and changing them.

use pyrotick::Angle;
use pyrotick::combat::{ActorId, Bullet, BulletId, FlatBullet, Muzzle};
use wasm_bindgen::prelude::*;

use super::{Game, among, fill, query, teams};

#[wasm_bindgen]
impl Game {
    /// Fires a volley, or what is due at any `tick`, and returns how many bullets that made. The `muzzle` is its
    /// x, y and angle, of which any may be NaN to take its owner's.
    pub fn fire(
        &mut self,
        pattern: usize,
        owner: u32,
        muzzle: &[f64],
        data: u32,
        tick: Option<u32>,
    ) -> u32 {
        let mut from = Muzzle::of(ActorId::from_bits(owner)).data(data);
        if !muzzle[0].is_nan() {
            from = from.at((muzzle[0], muzzle[1]));
        }
        if !muzzle[2].is_nan() {
            from = from.facing(Angle::degrees(muzzle[2]));
        }
        let mut battle = self.battle_mut();
        let (_, pattern) = &battle.rules().named_patterns()[pattern];
        match tick {
            Some(tick) => battle.fire_timed(pattern, from, tick).fired,
            None => battle.fire(pattern, from).fired,
        }
    }

    pub fn shoot(&mut self, kind: usize, x: f64, y: f64, vx: f64, vy: f64) -> u32 {
        let mut battle = self.battle_mut();
        let shot = battle.shoot(&battle.rules().bullet_kinds()[kind], (x, y), (vx, vy));
        shot.map_or(0, BulletId::to_bits)
    }

    #[wasm_bindgen(js_name = bulletCount)]
    pub fn bullet_count(&self) -> usize {
        self.battle().bullet_count()
    }

    /// Lists the bullets of some teams that touch an `area`, oldest first.
    pub fn bullets(&mut self, of_teams: u8, area: &[f64]) -> *const u32 {
        let (battle, records) = (among(self.loaded.battle(), &self.tiles), &mut self.records);
        let is_asked = |bullet: &Bullet<'_>| teams(of_teams).has(bullet.kind().team());
        match query(of_teams, area) {
            Some(query) => fill(records, battle.bullets_answering(&query).map(FlatBullet::from)),
            None => fill(records, battle.bullets().filter(is_asked).map(FlatBullet::from)),
        }
    }

    #[wasm_bindgen(js_name = setBulletVelocity)]
    pub fn set_bullet_velocity(&mut self, bullet: u32, vx: f64, vy: f64) -> bool {
        self.battle_mut().edit_bullet(BulletId::from_bits(bullet), |it| it.set_velocity((vx, vy)))
    }

    #[wasm_bindgen(js_name = removeBullet)]
    pub fn remove_bullet(&mut self, bullet: u32) -> bool {
        self.battle_mut().edit_bullet(BulletId::from_bits(bullet), Bullet::remove)
    }

    /// Removes the bullets of some teams in a circle, or everywhere if its `radius` is negative.
    pub fn cancel(&mut self, of_teams: u8, x: f64, y: f64, radius: f64) -> usize {
        match radius < 0.0 {
            true => self.battle_mut().cancel(teams(of_teams), drop),
            false => self.battle_mut().cancel_in_circle(teams(of_teams), (x, y), radius, drop),
        }
    }
}
