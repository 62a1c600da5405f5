//! What an agent can tell apart.

use ledgehop_physics::{MoverKind, Surface};

/// What a tile or an object is to an agent. Each is a channel of the grid, and a colour in pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It blocks from every side.
    Solid,
    /// It can be stood on, and jumped through from below.
    OneWay,
    /// It hurts on touch.
    Hazard,
    /// It can be climbed.
    Ladder,
    /// It can be swum in.
    Water,
    /// It throws a player upward.
    Spring,
    /// It can be collected or picked up.
    Pickup,
    /// It is where the agent should go.
    Goal,
    /// A creature that hurts.
    Enemy,
    /// Another player.
    Player,
}

impl Kind {
    pub(crate) const COUNT: usize = 10;
    pub(crate) const NAMES: [&str; Self::COUNT] = [
        "solid", "one_way", "hazard", "ladder", "water", "spring", "pickup", "goal", "enemy",
        "player",
    ];
    /// Each surface with its kind. Where several share a cell, the first counts.
    pub(crate) const SURFACES: [(Surface, Self); 5] = [
        (Surface::Hazard, Self::Hazard),
        (Surface::Solid, Self::Solid),
        (Surface::OneWay, Self::OneWay),
        (Surface::Ladder, Self::Ladder),
        (Surface::Water, Self::Water),
    ];

    /// What a mover of this kind is to an agent.
    pub fn of_mover(kind: MoverKind) -> Self {
        match kind {
            MoverKind::OneWay => Self::OneWay,
            MoverKind::Handhold => Self::Ladder,
            _ => Self::Solid,
        }
    }

    pub(crate) fn colour(self) -> [u8; 3] {
        match self {
            Self::Solid => [110, 116, 130],
            Self::OneWay => [176, 128, 72],
            Self::Hazard => [232, 48, 48],
            Self::Ladder => [120, 84, 36],
            Self::Water => [40, 96, 208],
            Self::Spring => [64, 224, 224],
            Self::Pickup => [255, 220, 48],
            Self::Goal => [56, 216, 88],
            Self::Enemy => [216, 64, 224],
            Self::Player => [255, 148, 32],
        }
    }
}
