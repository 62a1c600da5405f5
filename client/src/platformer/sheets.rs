//! The platformer's sprite sheets, and where things are on them.

use ledgehop_core::PlayerId;
use ledgehop_game::platformer::{Face, Icon, ItemKind};
use ledgehop_gfx::{Canvas, Color, Image, Sprite};

use crate::files::art;

/// One for each creature, in the order of the avatars.
pub(super) const CREATURE_COLORS: [Color; 8] = [
    Color::rgb(0xF05A5A),
    Color::rgb(0x50AAFA),
    Color::rgb(0xFACD46),
    Color::rgb(0xBE78F5),
    Color::rgb(0x78D264),
    Color::rgb(0xE8E8F0),
    Color::rgb(0xFF9EC4),
    Color::rgb(0x5ADCD2),
];

// Columns of the sheet of characters.
pub(super) const STANDING: u32 = 0;
pub(super) const RUNNING: u32 = 5;
pub(super) const SHOVING: u32 = 20;
pub(super) const CHEERING: u32 = 19;
pub(super) const STUNNED: u32 = 22;

// Cells of the party sheet.
pub(super) const CROWN: [u32; 2] = [5, 4];
const TROPHY: [u32; 2] = [6, 4];
pub(super) const HAND: [u32; 2] = [7, 4];
pub(super) const MEDAL: [u32; 2] = [4, 5];
const SKULL: [u32; 2] = [5, 5];
pub(super) const CRACKS: [[u32; 2]; 2] = [[0, 8], [1, 8]];
pub(super) const BRIDGE_PLANK: [u32; 2] = [2, 8];
pub(super) const POST: [u32; 2] = [3, 8];
pub(super) const BOLT: [u32; 2] = [4, 8];

pub(super) struct Sheets {
    characters: Image,
    pub(super) objects: Image,
    party: Image,
}

impl Sheets {
    pub(super) fn load() -> Self {
        let [characters, objects, party] =
            ["characters", "objects", "party"].map(|name| Image::load(art(name)));
        Self { characters, objects, party }
    }

    /// The second to pick a creature is washed with their own colour.
    pub(super) fn player(
        &self,
        id: PlayerId,
        column: u32,
        opacity: f32,
        canvas: &Canvas,
    ) -> Sprite<'_> {
        let color = canvas.color_of(id);
        let is_plain = CREATURE_COLORS.contains(&color) || color == Color::MUTED;
        let tint = if is_plain { Color::WHITE } else { color };
        self.characters
            .cell([24, 24], column, canvas.avatar_of(id).into())
            .tint(tint.faded(opacity))
    }

    /// A creature in one tile, for where a player starts.
    pub(super) fn portrait(&self) -> Sprite<'_> {
        self.characters.part([4.0, 6.0, 16.0, 16.0])
    }

    pub(super) fn object(&self, [column, row]: [u32; 2]) -> Sprite<'_> {
        self.objects.cell([16, 16], column, row)
    }

    /// The exit, in one of its three frames.
    pub(super) fn doorway(&self, frame: u32) -> Sprite<'_> {
        self.objects.part([32.0 * frame as f32, 112.0, 32.0, 32.0])
    }

    /// A flag is two tiles high.
    pub(super) fn flag(&self, column: u32) -> Sprite<'_> {
        self.objects.part([column as f32 * 16.0, 80.0, 16.0, 32.0])
    }

    pub(super) fn party(&self, [column, row]: [u32; 2]) -> Sprite<'_> {
        self.party.cell([16, 16], column, row)
    }

    pub(super) fn icon(&self, icon: Icon) -> Sprite<'_> {
        match icon {
            Icon::Coin => self.object([0, 0]),
            Icon::Flag => self.object([7, 4]),
            Icon::Flame => self.object([1, 4]),
            Icon::Heart => self.object([6, 0]),
            Icon::EmptyHeart => self.object([7, 0]),
            Icon::Skull => self.party(SKULL),
            Icon::Trophy => self.party(TROPHY),
            Icon::Crown => self.party(CROWN),
        }
    }

    pub(super) fn item(&self, kind: ItemKind) -> Sprite<'_> {
        let column = match kind {
            ItemKind::Bomb => 0,
            ItemKind::Ball => 2,
            ItemKind::Peel => 3,
            ItemKind::Snowball => 4,
        };
        self.party([column, 0])
    }

    pub(super) fn face(&self, face: Face) -> Sprite<'_> {
        self.party([face as u32, 5])
    }

    /// `share` is how much of it has passed.
    pub(super) fn blast(&self, share: f64) -> Sprite<'_> {
        self.party.cell([32, 32], ((share * 4.0) as u32).min(3), 3)
    }
}

/// Faster changes than this a second count as flashing.
const STEADY_PER_S: f64 = 3.0;

/// 0 or 1, swapping this many times a second, or slowly for a player who wants less flashing.
pub(super) fn flicker(per_s: f64, canvas: &Canvas) -> u32 {
    let per_s = if canvas.reduces_motion() { per_s.min(STEADY_PER_S) } else { per_s };
    (canvas.time() * per_s) as u32 % 2
}
