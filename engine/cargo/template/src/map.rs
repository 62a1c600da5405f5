//! What the objects in a map mean. The importer guesses nothing, so this file decides it all.

use ledgehop_core::physics::{Mover, MoverKind, Rect, TILE, Track, Vec2, units_per_tick};
use ledgehop_core::{Content, LoadError, Tick};
use ledgehop_level::{Importer, Level, Words, embed};
use serde::Deserialize;

const LIFT_SIZE: Vec2 = Vec2::new(3 * TILE, TILE / 2);
const LIFT_REST_TICKS: u32 = 40;

/// An object's class in Tiled picks the variant, and its properties fill the fields.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Class {
    Spawn,
    Gem,
    /// It chases players who are within `range` tiles of where it is placed.
    Enemy {
        range: f32,
    },
    /// A polyline, which the lift follows at `speed` tiles a second.
    Lift {
        speed: f32,
    },
}

/// Where an enemy starts, and how far from there it chases.
pub(crate) struct EnemyPost {
    pub(crate) id: u32,
    pub(crate) feet: Vec2,
    pub(crate) range: i32,
}

#[derive(Default)]
pub(crate) struct Objects {
    pub(crate) spawns: Vec<Vec2>,
    pub(crate) gems: Vec<Vec2>,
    pub(crate) enemies: Vec<EnemyPost>,
    lifts: Vec<(u32, Track)>,
}

/// Imports a built-in level by its name, or any other by its path.
pub(crate) fn read(name: &str) -> Result<Content, LoadError> {
    let import = match name {
        "vault" => embed!(
            words: Words::NONE,
            "../assets/vault.tmx", "../assets/tiles.tsx", "../assets/tiles.png"
        ),
        "tower" => embed!(
            words: Words::NONE,
            "../assets/tower.tmx", "../assets/tiles.tsx", "../assets/tiles.png"
        ),
        path => Importer::new(Words::NONE).import(path.as_ref()),
    };
    Ok(import?.into_content())
}

impl Objects {
    pub(crate) fn of(level: &Level) -> Result<Self, LoadError> {
        let mut all = Self::default();
        for object in level.objects::<Class>()? {
            let (id, feet) = (object.id.0, object.rect.feet());
            match object.data {
                Class::Spawn => all.spawns.push(feet),
                Class::Gem => all.gems.push(object.rect.centre()),
                Class::Enemy { range } => {
                    all.enemies.push(EnemyPost { id, feet, range: (range * TILE as f32) as i32 });
                }
                Class::Lift { speed } => {
                    if object.points.len() < 2 {
                        return Err(format!("lift {} must be a polyline", object.editor_id).into());
                    }
                    let speed = units_per_tick(speed);
                    all.lifts.push((id, Track::new(&object.points, speed, LIFT_REST_TICKS)));
                }
            }
        }
        if all.spawns.is_empty() || all.gems.is_empty() {
            return Err("the level needs an object of class spawn, and one of class gem".into());
        }
        Ok(all)
    }

    /// A lift's place depends only on the tick, so it needs no state.
    pub(crate) fn lifts(&self, tick: Tick) -> Vec<Mover> {
        let mover = |(id, track): &(u32, Track)| {
            let moved = track.at(tick) - track.at(tick.saturating_sub(1));
            Mover::new(*id, MoverKind::OneWay, Rect::around(track.at(tick), LIFT_SIZE), moved)
        };
        self.lifts.iter().map(mover).collect()
    }
}
