//! Spawning actors, finding them and changing them. A change returns whether the actor was still there.

use pyrotick::combat::{Actor, ActorId, Blast, FlatActor, Power, Upgrade};
use pyrotick::{Angle, Fx};
use wasm_bindgen::prelude::*;

use super::{Game, among, fill, query, teams};
use crate::steering::color;

impl Game {
    fn edit(&mut self, actor: u32, edit: &dyn Fn(&mut Actor<'_>)) -> bool {
        self.battle_mut().edit_actor(ActorId::from_bits(actor), edit)
    }
}

#[wasm_bindgen]
impl Game {
    pub fn spawn(&mut self, kind: usize, x: f64, y: f64) -> u32 {
        let mut battle = self.battle_mut();
        battle.spawn(&battle.rules().actor_kinds()[kind], (x, y)).map_or(0, ActorId::to_bits)
    }

    #[wasm_bindgen(js_name = actorCount)]
    pub fn actor_count(&self) -> usize {
        self.battle().actors().len()
    }

    /// Lists that actor, if it is there.
    pub fn actor(&mut self, actor: u32) -> *const u32 {
        let found = self.loaded.battle().actor(ActorId::from_bits(actor));
        fill(&mut self.records, found.into_iter().map(FlatActor::from))
    }

    /// Lists the living actors of some teams that touch an `area`, oldest first.
    pub fn actors(&mut self, of_teams: u8, area: &[f64]) -> *const u32 {
        let (battle, records) = (among(self.loaded.battle(), &self.tiles), &mut self.records);
        let is_asked = |it: &Actor<'_>| it.is_alive() && teams(of_teams).has(it.kind().team());
        match query(of_teams, area) {
            Some(query) => fill(records, battle.actors_answering(&query).map(FlatActor::from)),
            None => fill(records, battle.actors().filter(is_asked).map(FlatActor::from)),
        }
    }

    pub fn nearest(&self, of_teams: u8, x: f64, y: f64) -> u32 {
        self.battle().nearest_actor(teams(of_teams), (x, y)).map_or(0, |it| it.id().to_bits())
    }

    /// The first actor on a ray and the place where that meets it, or nothing.
    #[wasm_bindgen(js_name = castRay)]
    pub fn cast_ray(&self, of_teams: u8, x1: f64, y1: f64, x2: f64, y2: f64) -> Vec<f64> {
        let hit = self.battle().cast_ray(teams(of_teams), (x1, y1), (x2, y2));
        hit.map_or(Vec::new(), |hit| {
            vec![hit.actor.id().to_bits().into(), hit.position.x.to_f64(), hit.position.y.to_f64()]
        })
    }

    /// The `numbers` are its x and y, its radius, its falloff and its knock-back.
    pub fn blast(
        &mut self,
        of_teams: u8,
        numbers: &[f64],
        damage: u32,
        by: u32,
    ) -> Result<usize, JsError> {
        let [x, y, radius, falloff, knockback] = [0, 1, 2, 3, 4].map(|at| Fx::new(numbers[at]));
        let blast = Blast::exact(radius, damage, falloff, knockback);
        blast.validate().map_err(|error| JsError::new(&format!("the blast's {error}")))?;
        Ok(self.battle_mut().blast(&blast, teams(of_teams), (x, y), ActorId::from_bits(by)))
    }

    /// Calls one method of `Actor`, by its place in the list of `js/combat/actor.js`.
    #[wasm_bindgen(js_name = editActor)]
    pub fn edit_actor(&mut self, actor: u32, method: u8, first: f64, second: f64) -> bool {
        self.edit(actor, &|actor| match method {
            0 => actor.move_to((first, second)),
            1 => actor.teleport((first, second)),
            2 => actor.set_velocity((first, second)),
            3 => actor.knock_back((first, second)),
            4 => actor.set_facing(Angle::degrees(first)),
            5 => actor.set_scale(first),
            6 => actor.set_tint(color(first as u32)),
            7 => actor.set_health(first as u32),
            8 => actor.set_data(first as u32),
            9 => actor.make_invulnerable(first),
            10 => actor.grant(Power::new(first as u32), second),
            _ => actor.remove(),
        })
    }

    pub fn hurt(&mut self, actor: u32, damage: u32, by: u32) -> bool {
        self.battle_mut().hurt(ActorId::from_bits(actor), damage, ActorId::from_bits(by))
    }

    /// Makes it one of another kind, whose guns start anew.
    #[wasm_bindgen(js_name = setKind)]
    pub fn set_kind(&mut self, actor: u32, kind: usize) -> bool {
        let (mut battle, actor) = (self.battle_mut(), ActorId::from_bits(actor));
        battle.change_kind(actor, &battle.rules().actor_kinds()[kind])
            && battle.edit_actor(actor, Actor::restart_guns)
    }

    #[wasm_bindgen(js_name = setUpgrade)]
    pub fn set_upgrade(
        &mut self,
        actor: u32,
        damage: Option<u32>,
        pierce: Option<u32>,
        scale: f64,
        tint: u32,
    ) -> bool {
        let upgrade = Upgrade::NONE.scale(scale).tint(color(tint));
        let upgrade = damage.map_or(upgrade, |damage| upgrade.damage(damage));
        let upgrade = pierce.map_or(upgrade, |pierce| upgrade.pierce(pierce));
        self.edit(actor, &|actor| actor.set_upgrade(upgrade))
    }
}
