//! What the toolbar offers.

use ledgehop_game::sketch::{Block, FixtureKind};
use ledgehop_gfx::Control;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Paint(Block),
    Place(FixtureKind),
    Erase,
    Move,
    Link,
    Path,
    Pan,
}

/// A button of the toolbar's, or its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Select(Tool),
    /// The next tool, or with -1 the one before.
    Cycle(isize),
    Undo,
    Redo,
    Zoom(i8),
    Stretch(i8),
    Play,
    /// Turns the toolbar's page.
    MoreTools,
}

impl Tool {
    pub(super) fn all() -> Vec<Self> {
        let blocks =
            Block::ALL.iter().copied().filter(|&block| block != Block::Air).map(Self::Paint);
        let others = [Self::Erase, Self::Move, Self::Link, Self::Path, Self::Pan];
        blocks.chain(FixtureKind::all().map(Self::Place)).chain(others).collect()
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Paint(block) => format!("{block:?}"),
            Self::Place(kind) => format!("{kind:?}"),
            other => format!("{other:?}"),
        }
    }

    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Paint(Block::Slope) => "paint it beside a step",
            Self::Paint(Block::Wall) => "paint scenery behind the players",
            Self::Paint(_) => "drag to paint",
            Self::Place(FixtureKind::Lift | FixtureKind::Enemy) => "place one, then give it a Path",
            Self::Place(FixtureKind::Plate | FixtureKind::Door) => {
                "plates open the doors of their colour"
            }
            Self::Place(FixtureKind::Sign) => "place one, then write on it in the menu",
            Self::Place(_) => "place one",
            Self::Erase => "drag over things or ground",
            Self::Move => "drag a thing",
            Self::Link => "pick a plate, then its door",
            Self::Path => "pick a lift or an enemy, then each stop. Pick it again to start over",
            Self::Pan => "drag to look around",
        }
    }
}

impl Action {
    pub(super) fn of(control: Control) -> Option<Self> {
        Some(match control {
            Control::Q | Control::LeftBumper => Self::Cycle(-1),
            Control::E | Control::RightBumper => Self::Cycle(1),
            Control::G => Self::Select(Tool::Paint(Block::Ground)),
            Control::M => Self::Select(Tool::Move),
            Control::L => Self::Select(Tool::Link),
            Control::P => Self::Select(Tool::Path),
            Control::Z | Control::PadWest => Self::Undo,
            Control::Y => Self::Redo,
            Control::Minus => Self::Zoom(-1),
            Control::Equal => Self::Zoom(1),
            Control::LeftBracket => Self::Stretch(-1),
            Control::RightBracket => Self::Stretch(1),
            Control::B | Control::RightStickPress => Self::Play,
            _ => return None,
        })
    }
}
