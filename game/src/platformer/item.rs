//! Something to pick up and throw.

use ledgehop_core::physics::{Character, Controller, Rect, TILE, Tuning, Vec2};
use ledgehop_core::{PlayerId, Rng, Thing, Tick};
use serde::{Deserialize, Serialize};

/// Something to pick up and throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    /// Goes off after a second, or on whoever it hits.
    #[default]
    Bomb,
    /// Knocks someone a long way, and can be thrown again.
    Ball,
    /// Lies in wait, and sends whoever steps on it sliding.
    Peel,
    /// Freezes whoever it hits.
    Snowball,
}

/// An item that nobody holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    /// Names its body.
    pub id: u32,
    /// What it is.
    pub kind: ItemKind,
    /// Where it is and how it moves.
    pub body: Character,
    /// Who threw it, and when. If this is `None`, it can be picked up.
    pub thrown: Option<(PlayerId, Tick)>,
    /// When a bomb went off. It stays for a moment, so that the blast is predicted and replayed too.
    pub burst_at: Option<Tick>,
}

impl Thing for Item {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Item {
    /// The box that it fills.
    pub fn rect(&self) -> Rect {
        Rect::standing(self.body.position, Vec2::new(TILE * 5 / 8, TILE * 5 / 8))
    }
}

impl ItemKind {
    pub(super) fn any(rng: &mut Rng) -> Self {
        let kinds = [Self::Bomb, Self::Bomb, Self::Ball, Self::Peel, Self::Snowball];
        kinds[rng.range(0..kinds.len() as i32) as usize]
    }

    /// Three in four are bombs.
    pub(super) fn mostly_bombs(rng: &mut Rng) -> Self {
        if rng.chance(0.6) { Self::Bomb } else { Self::any(rng) }
    }

    pub(super) fn throwing_speed(self) -> i32 {
        match self {
            Self::Peel => 56,
            Self::Bomb => 84,
            Self::Ball | Self::Snowball => 124,
        }
    }
}

/// Items move as small characters who never steer.
pub(super) fn controller() -> Controller {
    let tuning = Tuning {
        width: 0.625,
        height: 0.625,
        run_acceleration: 45.0,
        air_control: 0.0,
        gravity: 56.25,
        corner_correction: 0.0,
        ..Tuning::default()
    };
    Controller::new(&tuning)
}
