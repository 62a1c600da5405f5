//! Burrow's pictures, and how they are placed.

use ledgehop_gfx::{Canvas, Image, Sprite, SpriteSheet};

const PIXELS_PER_TILE: f32 = 16.0;

pub(super) struct Sheets {
    pub(super) diggers: SpriteSheet,
    pub(super) creatures: SpriteSheet,
    pub(super) boss: SpriteSheet,
    pub(super) things: SpriteSheet,
    pub(super) large: SpriteSheet,
    /// The back wall of each zone.
    pub(super) walls: [Image; 3],
}

fn file(name: &str) -> &'static [u8] {
    ledgehop_assets::file(format!("burrow/{name}").as_ref()).unwrap_or_default()
}

impl Sheets {
    pub(super) fn load() -> Self {
        let sheet = |name| {
            SpriteSheet::from_aseprite(file(&format!("{name}.png")), file(&format!("{name}.json")))
        };
        let wall = |name| Image::load(file(&format!("back-{name}.png")));
        Self {
            diggers: sheet("diggers"),
            creatures: sheet("creatures"),
            boss: sheet("boss"),
            things: sheet("things"),
            large: sheet("large"),
            walls: ["roots", "crystals", "embers"].map(wall),
        }
    }

    /// One of the small things that has no animation, or its first frame.
    pub(super) fn thing(&self, name: &str) -> Sprite<'_> {
        self.things.animate(name, 0.0)
    }
}

pub(super) fn size_in_tiles(sprite: &Sprite) -> [f32; 2] {
    sprite.size().map(|pixels| pixels / PIXELS_PER_TILE)
}

/// Draws a sprite at its own size.
pub(super) fn centred(sprite: Sprite, centre: [f32; 2], canvas: &Canvas) {
    canvas.sprite(sprite, centre, size_in_tiles(&sprite));
}

/// Draws a sprite at its own size, with the middle of its bottom edge at `feet`.
pub(super) fn standing(sprite: Sprite, [x, y]: [f32; 2], canvas: &Canvas) {
    centred(sprite, [x, y - size_in_tiles(&sprite)[1] / 2.0], canvas);
}
