//! What players build in traps. Like platforms and enemies, pieces move by the clock alone.

use ledgehop_core::physics::{
    Character, Footing, Mover, MoverKind, Rect, Surface, TILE, Terrain, Vec2,
};
use ledgehop_core::{PlayerId, Tick};
use serde::{Deserialize, Serialize};

use super::course::{Course, spring_pad};
use super::ground;
use super::object_id::ObjectId;

pub(super) const MOST_PIECES: usize = 64;
const SPRING_SPEED: i32 = 160;
const BELT_SPEED: i32 = 76;
const GLUE_SPEED: i32 = 6;
const WIND_TILES: i32 = 5;
const WIND_SPEED: i32 = 72;
const DART_SPEED: i32 = 40;
const VOLLEY_TICKS: Tick = 150;
const DART_TILES: u8 = 14;
/// The length of a burner's cycle. It is lit for the last third.
const BURNER_TICKS: Tick = 180;
/// A lift or a saw goes this far each way from its place.
const SWING: i32 = 2 * TILE;
/// How long a lift or a saw takes for a round trip.
const SWING_TICKS: Tick = 200;

/// A kind of piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PieceKind {
    /// A one-way platform.
    #[default]
    Plank,
    /// Three solid blocks, lying or standing.
    Wall,
    /// A platform that goes up and down, or across.
    Lift,
    /// Throws players upward.
    Spring,
    /// Blows players upward.
    Fan,
    /// Carries players one way.
    Belt,
    /// Slows players.
    Glue,
    /// Hurts on every side.
    Spikes,
    /// Hurts, and goes across or up and down.
    Saw,
    /// Shoots darts.
    Cannon,
    /// Sends up a flame now and then.
    Burner,
    /// Clears the pieces and the breakable ground that it covers.
    Dynamite,
}

impl PieceKind {
    pub(super) const HELPS: [Self; 5] =
        [Self::Plank, Self::Wall, Self::Lift, Self::Spring, Self::Fan];
    pub(super) const HINDERS: [Self; 6] =
        [Self::Belt, Self::Glue, Self::Spikes, Self::Saw, Self::Cannon, Self::Burner];

    /// Whether the dash button turns it.
    pub fn turns(self) -> bool {
        matches!(self, Self::Wall | Self::Lift | Self::Belt | Self::Saw | Self::Cannon)
    }

    /// Whether it can hurt.
    pub fn is_trap(self) -> bool {
        matches!(self, Self::Spikes | Self::Saw | Self::Cannon | Self::Burner)
    }
}

/// A piece in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Piece {
    /// What it is.
    pub kind: PieceKind,
    /// The column and row of its top left tile.
    pub cell: [i16; 2],
    /// Whether it stands, goes the other way or faces left.
    pub is_turned: bool,
    /// Who placed it.
    pub owner: PlayerId,
    /// How many tiles a cannon's darts fly before they meet a wall.
    pub(super) range: u8,
}

impl Piece {
    /// The tiles that it is placed on.
    pub fn home(&self) -> Rect {
        let size = match self.kind {
            PieceKind::Wall if self.is_turned => [1, 3],
            PieceKind::Plank | PieceKind::Wall | PieceKind::Belt => [3, 1],
            PieceKind::Lift | PieceKind::Glue => [2, 1],
            PieceKind::Dynamite => [3, 3],
            _ => [1, 1],
        };
        Rect::new(Vec2::from(self.cell.map(i32::from)) * TILE, Vec2::from(size) * TILE)
    }

    /// -1 for left, or 1 for right.
    pub fn side(&self) -> i32 {
        if self.is_turned { -1 } else { 1 }
    }

    /// How far it goes to either side of its home.
    pub fn swing(&self) -> Vec2 {
        match (self.kind, self.is_turned) {
            (PieceKind::Lift, false) | (PieceKind::Saw, true) => Vec2::new(0, SWING),
            (PieceKind::Lift, true) | (PieceKind::Saw, false) => Vec2::new(SWING, 0),
            _ => Vec2::ZERO,
        }
    }

    /// Where it is at a [course time](super::State::course_time).
    pub fn rect(&self, time: Tick) -> Rect {
        let quarter = SWING_TICKS as i32 / 4;
        let phase = (time.wrapping_add(quarter as Tick) % SWING_TICKS) as i32;
        self.home().moved(self.swing() * (quarter - (phase - 2 * quarter).abs()) / quarter)
    }

    /// Where a fan blows.
    pub fn wind(&self) -> Option<Rect> {
        let column = Rect::standing(self.top(), Vec2::new(TILE, WIND_TILES * TILE));
        (self.kind == PieceKind::Fan).then_some(column)
    }

    fn top(&self) -> Vec2 {
        Vec2::new(self.home().centre().x, self.home().min.y)
    }

    /// What hurts at a course time: itself, its dart or its flame.
    pub fn danger(&self, time: Tick) -> Option<Rect> {
        match self.kind {
            PieceKind::Spikes | PieceKind::Saw => Some(self.rect(time).grown(-TILE / 8)),
            PieceKind::Cannon => {
                let flown = (time % VOLLEY_TICKS) as i32 * DART_SPEED;
                let centre = self.home().centre() + Vec2::new(self.side() * (TILE / 2 + flown), 0);
                let dart = Rect::around(centre, Vec2::new(TILE / 2, TILE / 4));
                (flown < i32::from(self.range) * TILE).then_some(dart)
            }
            PieceKind::Burner => {
                let flame = Rect::standing(self.top(), Vec2::new(TILE * 3 / 4, 2 * TILE));
                (time % BURNER_TICKS >= BURNER_TICKS * 2 / 3).then_some(flame)
            }
            _ => None,
        }
    }

    /// Whether it may be placed where it is, in `terrain` and among the pieces that have been `built`.
    pub fn fits(&self, course: &Course, terrain: &Terrain, built: &[Piece]) -> bool {
        let home = self.home();
        let is_clear = ground::has_room(terrain, home.grown(-1))
            && course.safe_zones().all(|zone| !zone.overlaps(home))
            && built.iter().all(|other| !other.home().overlaps(home));
        is_clear || self.kind == PieceKind::Dynamite
    }

    /// How many tiles darts would fly from it before they meet a wall.
    pub fn dart_range(&self, terrain: &Terrain) -> u8 {
        let is_open = |&tiles: &u8| {
            let centre = self.home().centre() + Vec2::new(self.side() * i32::from(tiles) * TILE, 0);
            !terrain.touches(Rect::around(centre, Vec2::new(2, 2)), Surface::Solid)
        };
        (1..=DART_TILES).take_while(is_open).last().unwrap_or(0)
    }

    /// What can be stood on, for the piece at `index`.
    pub fn mover(&self, index: usize, time: Tick) -> Option<Mover> {
        let kind = match self.kind {
            PieceKind::Plank | PieceKind::Lift => MoverKind::OneWay,
            PieceKind::Spring | PieceKind::Spikes | PieceKind::Saw | PieceKind::Dynamite => {
                return None;
            }
            _ => MoverKind::Solid,
        };
        let now = self.rect(time);
        let moved = now.min - self.rect(time.saturating_sub(1)).min;
        Some(Mover::new(ObjectId::Piece(index).id(), kind, now, moved))
    }

    /// Carries, slows, blows or throws `body`, which fills `rect`. True if it has sprung them.
    pub(super) fn affect(&self, index: usize, body: &mut Character, rect: Rect) -> bool {
        let is_on = body.footing == Footing::Mover(ObjectId::Piece(index).id());
        let velocity = &mut body.velocity;
        match self.kind {
            PieceKind::Belt if is_on => {
                velocity.x += (self.side() * BELT_SPEED - velocity.x).clamp(-12, 12);
            }
            PieceKind::Glue if is_on => velocity.x = velocity.x.clamp(-GLUE_SPEED, GLUE_SPEED),
            PieceKind::Fan if self.wind().is_some_and(|wind| wind.overlaps(rect)) => {
                velocity.y = (velocity.y - 16).max(-WIND_SPEED).min(velocity.y);
            }
            PieceKind::Spring if velocity.y >= 0 && spring_pad(self.home()).overlaps(rect) => {
                body.launch(SPRING_SPEED);
                return true;
            }
            _ => {}
        }
        false
    }
}
