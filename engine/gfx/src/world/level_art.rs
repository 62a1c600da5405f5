//! Draws a level with its own art.

use std::f32::consts::FRAC_PI_2;

use ledgehop_core::physics::{Rect, Terrain, Vec2};
use ledgehop_level::{Art, CellArt, Layer, LayerContent, Level, TerrainArt, Tile, TileRef};

use super::{Canvas, LevelArt};
use crate::draw::Color;

/// Whatever a server sends, no frame draws more pieces of one depth than this.
const MOST_PIECES: usize = 200_000;
const SKY: Color = Color::rgb(0x6A9BD1);

/// Which of a level's layers to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// The background colour, and the layers that go behind the players.
    Back,
    /// The layers whose names start with "foreground".
    Front,
}

impl Canvas<'_> {
    /// Draws a level's layers at one depth. Its images are loaded when the level changes.
    pub fn level(&self, art: &Art, depth: Depth) {
        self.level_art.borrow_mut().get(art, self.config).draw(art, depth, self);
    }

    /// Like [`level`](Self::level), with the terrain as it now is. `terrain` is the level's own after
    /// any changes, or one that was generated from it.
    ///
    /// Changed cells and their neighbours are auto-tiled, and the others keep the author's art. A
    /// generated terrain is auto-tiled throughout, over the level's backdrops.
    pub fn terrain(&self, level: &Level, terrain: &Terrain, depth: Depth) {
        let mut loaded = self.level_art.borrow_mut();
        loaded.get(&level.art, self.config).draw_terrain(level, terrain, depth, self);
    }

    /// Draws one of that level's tiles, such as an entity's own picture.
    pub fn level_tile(&self, art: &Art, tile: TileRef, centre: [f32; 2], size: [f32; 2]) {
        self.level_art.borrow_mut().get(art, self.config).draw_tile(art, tile, centre, size, self);
    }
}

impl LevelArt {
    /// Draws the layers at one depth.
    pub fn draw(&self, art: &Art, depth: Depth, canvas: &Canvas) {
        self.draw_depth(art, None, depth, canvas);
    }

    /// Draws the layers at one depth, with the terrain as it now is. See [`Canvas::terrain`].
    fn draw_terrain(&self, level: &Level, terrain: &Terrain, depth: Depth, canvas: &Canvas) {
        self.draw_depth(&level.art, Some(TerrainArt::new(level, terrain)), depth, canvas);
    }

    fn draw_depth(&self, art: &Art, terrain: Option<TerrainArt>, depth: Depth, canvas: &Canvas) {
        if depth == Depth::Back {
            let opaque = |[red, green, blue, _]: [u8; 4]| Color([red, green, blue, 255]);
            canvas.clear(art.background.map_or(SKY, opaque));
        }
        let is_front = |layer: &Layer| {
            layer.name.get(..10).is_some_and(|start| start.eq_ignore_ascii_case("foreground"))
        };
        let mut pieces_left = MOST_PIECES;
        // A map that shows no terrain has it drawn after its last layer.
        for index in 0..=art.layers.len() {
            let layer = art.layers.get(index);
            if layer.is_some_and(is_front) != (depth == Depth::Front) {
                continue;
            }
            if let Some(layer) = layer.filter(|_| terrain.is_none_or(|it| it.shows_layer(index))) {
                let keeps = |cell| terrain.is_none_or(|it| it.keeps_tile(index, cell));
                self.draw_layer(art, layer, &keeps, canvas, &mut pieces_left);
            }
            if let Some(terrain) = terrain.filter(|it| it.has_cell_art(index)) {
                self.draw_cells(art, terrain, index, canvas, &mut pieces_left);
            }
        }
    }

    /// Draws the cells in view whose art in a layer is not the author's.
    fn draw_cells(
        &self,
        art: &Art,
        terrain: TerrainArt,
        layer: usize,
        canvas: &Canvas,
        pieces_left: &mut usize,
    ) {
        let tint = art.layers.get(layer).map_or(Color::WHITE, |layer| Color(layer.tint));
        let [near, far] = canvas.visible();
        let view = Rect {
            min: Vec2::from_tiles(near[0] - self.overhang, near[1] - self.overhang),
            max: Vec2::from_tiles(far[0] + self.overhang, far[1] + self.overhang),
        };
        for cell in terrain.cells_under(view).take(*pieces_left) {
            *pieces_left -= 1;
            let [x, y] = [cell.x as f32, cell.y as f32];
            match terrain.cell_art(layer, cell) {
                Some(CellArt::Tile(tile)) => {
                    let (centre, size) = place_in_cell(art, Some(tile), [x, y + 1.0]);
                    self.put(art, tile, (centre, size, 0.0), tint, canvas);
                }
                Some(CellArt::Colour(rgba)) => {
                    canvas.rect([x + 0.5, y + 0.5], [1.0; 2], Color(rgba))
                }
                None => {}
            }
        }
    }

    /// Draws one of the level's tiles, such as an entity's own picture.
    pub fn draw_tile(
        &self,
        art: &Art,
        tile: TileRef,
        centre: [f32; 2],
        size: [f32; 2],
        canvas: &Canvas,
    ) {
        self.put(art, tile, (centre, size, 0.0), Color::WHITE, canvas);
    }

    /// `keeps` says whether the tile in a cell of the level is drawn.
    fn draw_layer(
        &self,
        art: &Art,
        layer: &Layer,
        keeps: &dyn Fn(Vec2) -> bool,
        canvas: &Canvas,
        pieces_left: &mut usize,
    ) {
        let drift = |axis: usize| {
            (canvas.camera.centre[axis] - layer.parallax_origin[axis])
                * (1.0 - layer.parallax[axis])
        };
        let origin = [0, 1].map(|axis| layer.offset[axis] + drift(axis));
        let [near, far] = canvas.visible();
        // The cells of this size that reach into view.
        let span = |axis: usize, cell: f32, margin: f32| {
            ((near[axis] - origin[axis] - margin) / cell).floor() as i64
                ..((far[axis] - origin[axis] + margin) / cell).ceil() as i64
        };
        // False once the frame has had all the pieces that it may.
        let mut put = |tile, [x, y]: [f32; 2], size, angle, opacity| {
            if *pieces_left == 0 {
                return false;
            }
            *pieces_left -= 1;
            if let Some(tile) = tile {
                let tint = Color(layer.tint).faded(opacity);
                self.put(art, tile, ([origin[0] + x, origin[1] + y], size, angle), tint, canvas);
            }
            true
        };
        let is_kept =
            |[x, y]: [f32; 2]| keeps(Vec2::from_tiles(origin[0] + x, origin[1] + y).cell());
        let find = |tile: TileRef| art.tiles.get(tile.index());
        match &layer.content {
            LayerContent::Grid { columns, cell_size, cells } => {
                let width = i64::from(*columns).max(1);
                let inside =
                    |range: std::ops::Range<i64>, count| range.start.max(0)..range.end.min(count);
                let across = span(0, cell_size[0], self.overhang - 1.0);
                let down = span(1, cell_size[1], self.overhang - 1.0);
                let across = inside(across, width);
                let down = inside(down, cells.len() as i64 / width);
                let visible = down.flat_map(|row| across.clone().map(move |column| (column, row)));
                for (column, row) in visible {
                    let foot = [column as f32 * cell_size[0], (row + 1) as f32 * cell_size[1]];
                    let middle = [foot[0] + cell_size[0] / 2.0, foot[1] - cell_size[1] / 2.0];
                    let tile = cells[(row * width + column) as usize].filter(|_| is_kept(middle));
                    let (centre, size) = place_in_cell(art, tile, foot);
                    if !put(tile, centre, size, 0.0, 1.0) {
                        return;
                    }
                }
            }
            LayerContent::Sprites(sprites) => {
                for sprite in sprites {
                    let tile = is_kept(sprite.centre).then_some(sprite.tile);
                    if !put(tile, sprite.centre, sprite.size, sprite.rotation, sprite.opacity) {
                        return;
                    }
                }
            }
            LayerContent::Image { tile, repeat } => {
                let Some(size) = find(*tile).map(|tile| tile.size) else { return };
                let [across, down] = [0, 1]
                    .map(|axis| if repeat[axis] { span(axis, size[axis], 0.0) } else { 0..1 });
                if across.is_empty() {
                    return;
                }
                for copy in down.flat_map(|row| across.clone().map(move |column| [column, row])) {
                    let centre = [0, 1].map(|axis| (copy[axis] as f32 + 0.5) * size[axis]);
                    if !put(Some(*tile), centre, size, 0.0, 1.0) {
                        return;
                    }
                }
            }
            _ => {}
        }
    }

    fn put(
        &self,
        art: &Art,
        tile: TileRef,
        (centre, size, angle): ([f32; 2], [f32; 2], f32),
        tint: Color,
        canvas: &Canvas,
    ) {
        let Some(still) = art.tiles.get(tile.index()) else { return };
        let shown = animated(art, still, canvas.time);
        let image = shown.image.and_then(|at| self.images.get(at as usize)?.as_ref());
        let sprite = image.map_or(self.placeholder.whole(), |image| {
            image.part(shown.source_px.map(|pixels| pixels as f32))
        });
        // Swapping x and y is a quarter turn with a flip.
        let sprite = match tile.flip_diagonal() {
            true => sprite.flip(tile.flip_y(), !tile.flip_x()).angle(angle + FRAC_PI_2),
            false => sprite.flip(tile.flip_x(), tile.flip_y()).angle(angle),
        };
        canvas.sprite(sprite.tint(tint), centre, size);
    }
}

/// The centre and size of a tile in the cell whose bottom left corner is `foot`.
fn place_in_cell(art: &Art, tile: Option<TileRef>, foot: [f32; 2]) -> ([f32; 2], [f32; 2]) {
    let found = tile.and_then(|tile| art.tiles.get(tile.index()));
    let (size, offset) = found.map(|it| (it.size, it.offset)).unwrap_or_default();
    let drawn = if tile.is_some_and(TileRef::flip_diagonal) { [size[1], size[0]] } else { size };
    ([foot[0] + offset[0] + drawn[0] / 2.0, foot[1] + offset[1] - drawn[1] / 2.0], size)
}

fn animated<'a>(art: &'a Art, still: &'a Tile, time: f64) -> &'a Tile {
    let period_ms: u64 = still.frames.iter().map(|&(_, ms)| u64::from(ms)).sum();
    let mut left_ms = (time * 1000.0) as u64 % period_ms.max(1);
    for &(index, ms) in &still.frames {
        if left_ms < u64::from(ms) {
            return art.tiles.get(index as usize).unwrap_or(still);
        }
        left_ms -= u64::from(ms);
    }
    still
}
