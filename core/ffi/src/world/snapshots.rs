//! A world's snapshot: three lengths, and then the snapshots of its battle, its scripts and its effects.

use pyrotick::SnapshotError;

use super::World;

impl World {
    /// The words of the battle, the words of the scripts, and the number of effects.
    fn lengths(&self) -> [usize; 3] {
        let [battle, scripts] = self.combat.as_ref().map_or([0; 2], |it| it.snapshot_lens());
        [battle, scripts, self.effects.members().len()]
    }

    pub(crate) fn snapshot_len(&self) -> usize {
        let [battle, scripts, _] = self.lengths();
        3 + battle + scripts + self.effects.snapshot_len()
    }

    pub(crate) fn save(&self, snapshot: &mut [u32]) -> Result<(), SnapshotError> {
        let (lengths, needed) = (self.lengths(), self.snapshot_len());
        if snapshot.len() < needed {
            return Err(SnapshotError::too_small(needed, snapshot.len()));
        }
        let (head, rest) = snapshot.split_at_mut(3);
        head.copy_from_slice(&lengths.map(|len| len as u32));
        let (battle, rest) = rest.split_at_mut(lengths[0]);
        let (scripts, effects) = rest.split_at_mut(lengths[1]);
        if let Some(combat) = &self.combat {
            combat.save([battle, scripts])?;
        }
        self.effects.save(effects).map(drop)
    }

    /// Restores all of its parts, or none.
    pub(crate) fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        let (lengths, rest) = snapshot.split_first_chunk().ok_or(SnapshotError::Damaged)?;
        let [battle_len, scripts_len, effect_count] = lengths.map(|len| len as usize);
        let (battle, rest) = rest.split_at_checked(battle_len).ok_or(SnapshotError::Damaged)?;
        let (scripts, effects) =
            rest.split_at_checked(scripts_len).ok_or(SnapshotError::Damaged)?;
        let has_battle = battle_len + scripts_len > 0;
        if effect_count != self.effects.members().len() || has_battle != self.combat.is_some() {
            return Err(SnapshotError::OtherShape);
        }
        self.combat.iter().try_for_each(|combat| combat.check_snapshot([battle, scripts]))?;
        self.effects.restore(effects)?;
        self.combat.iter_mut().try_for_each(|combat| combat.restore([battle, scripts]))
    }
}
