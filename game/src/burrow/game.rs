//! Burrow's map, loaded and ready to play.

use ledgehop_level::Level;

use super::cave::{Cave, Landmarks};
use super::enemy::EnemyMovement;
use super::player_step::DiggerMovement;
use super::rooms::Rooms;
use super::run::Run;

/// The rules of Burrow, with the rooms that its caves are made of.
pub struct Burrow {
    /// The map that holds the rooms, and their art.
    pub level: Level,
    pub(super) rooms: Rooms,
    pub(super) diggers: DiggerMovement,
    pub(super) enemies: EnemyMovement,
}

impl Burrow {
    /// Whether a digger who only runs, jumps, climbs and swims can get from the entrance of `cave` to
    /// its crystal, and from there to its exit or its queen.
    pub fn can_be_completed(&self, cave: &Cave) -> bool {
        let Landmarks { entrance, exit, .. } = *cave.landmarks;
        let lair = cave.queen.as_ref().map(|queen| queen.body.position);
        let Some(end) = exit.or(lair) else { return false };
        let crystal = cave.crystal().unwrap_or(entrance);
        let legs = [(entrance, crystal), (crystal, end)];
        legs.into_iter()
            .all(|(from, to)| self.diggers.navigator.route(&cave.terrain, from, to).is_ok())
    }

    /// The cave that `run` has got to, as it is before anyone has entered it.
    pub fn cave_of(&self, run: &Run) -> Cave {
        Cave::new(&self.rooms, run)
    }
}
