//! The terrain sets of the themes' tilesets, which all have one layout.

use std::sync::LazyLock;

use ledgehop_core::physics::{TileId, Vec2};
use ledgehop_level::{Importer, Level, TileRef, Words};

pub(super) const TILE_PX: u32 = 16;
const TILESET_COLUMNS: u32 = 16;

#[derive(Clone, Copy)]
pub(super) enum ThemeTerrain {
    Ground,
    Ledge,
    Wall,
}

/// An empty level with a theme's tileset, and the tile of each [`ThemeTerrain`] in it.
static TILESET: LazyLock<(Level, [TileId; 3])> = LazyLock::new(|| {
    let map = br#"<map width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="tilesets/meadow.tsx"/></map>"#;
    let asset = |path| (path, ledgehop_assets::file(str::as_ref(path)).unwrap_or_default());
    let files = [("empty.tmx", &map[..]), asset("tilesets/meadow.tsx"), asset("art/meadow.png")];
    let import = Importer::new(Words::NONE).import_embedded(&files);
    let level = import.expect("the built-in tileset is sound").level;
    let terrain = level.terrain();
    let find = |name| terrain.tileset().find(name).expect("the built-in tileset has its terrains");
    (level, ["solid", "oneway", "masonry"].map(find))
});

/// The id of the tile for a cell. `is_joined` says whether it runs on into the cell at a step.
pub(super) fn auto_tile(
    terrain: ThemeTerrain,
    cell: Vec2,
    is_joined: &dyn Fn(Vec2) -> bool,
) -> Option<u32> {
    let (level, tiles) = &*TILESET;
    level.auto_tile(tiles[terrain as usize], cell, is_joined).map(|tile| id_of(tile, level))
}

/// The id that a picture of `level` has in its theme's tileset.
pub(super) fn id_of(tile: TileRef, level: &Level) -> u32 {
    let [left, top, ..] = level.art.tiles[tile.index()].source_px;
    top / TILE_PX * TILESET_COLUMNS + left / TILE_PX
}
