//! A picture of a level, with what the game sees drawn on top.

use ledgehop_core::physics::{Terrain, Vec2};

use crate::error::Error;
use crate::geometry::{Point, UNIT_SQUARE, add, mul};
use crate::level::in_tiles;
use crate::picture::{RgbaImage, decode_image};
use crate::raster::Raster;
use crate::reach::{Explorer, Jump};
use crate::stored::validate;
use crate::{
    CellArt, Entity, EntityKind, Import, Layer, LayerContent, Level, Material, TerrainArt, TileRef,
    advice,
};

const MAX_SIDE_PX: f64 = 8192.0;
const MAX_AREA_PX: f64 = 6e6;
const SKY: [u8; 4] = [38, 44, 62, 255];
const REACHED: [u8; 4] = [60, 255, 60, 255];
const MISSED: [u8; 4] = [255, 40, 40, 255];
const PLACEHOLDER: [[u8; 4]; 2] = [[200, 60, 200, 255], [60, 30, 70, 255]];

impl Import {
    /// Draws the level as a PNG, with collision, entities, spawns and what can be reached on top.
    /// Parallax layers are where the editor shows them without parallax. A large level is scaled
    /// down to fit 8192 pixels a side and six million in all.
    ///
    /// # Errors
    ///
    /// If the PNG cannot be encoded. An image that does not decode is drawn as a placeholder.
    pub fn preview_png(&self) -> Result<Vec<u8>, Error> {
        let level = &self.level;
        let mut painter = Painter::new(self, [level.width, level.height])?;
        for layer in &level.art.layers {
            painter.layer(layer, &|_| true);
        }
        painter.cells();
        painter.shapes();
        for entity in &level.entities {
            painter.entity(entity);
        }
        if level.entities.iter().any(Entity::is_spawn) {
            painter.reach();
        }
        painter.raster.picture.to_png()
    }

    /// Draws a changed or generated terrain as a PNG, with the art that a view would show for it.
    /// Parallax and size are as in [`preview_png`](Self::preview_png).
    ///
    /// # Errors
    ///
    /// If the PNG cannot be encoded.
    pub fn terrain_png(&self, terrain: &Terrain) -> Result<Vec<u8>, Error> {
        let size = terrain.size();
        let mut painter = Painter::new(self, [size.x, size.y].map(i32::unsigned_abs))?;
        let art = TerrainArt::new(&self.level, terrain);
        let layers = &self.level.art.layers;
        for index in 0..=layers.len() {
            if art.shows_layer(index) {
                painter.layer(&layers[index], &|cell| art.keeps_tile(index, cell));
            }
            let tint = layers.get(index).map_or([255; 4], |layer| layer.tint);
            for cell in
                terrain.cells_under(terrain.bounds()).take_while(|_| art.has_cell_art(index))
            {
                painter.cell_art(art.cell_art(index, cell), cell, tint);
            }
        }
        painter.raster.picture.to_png()
    }
}

struct Painter<'a> {
    level: &'a Level,
    pictures: Vec<Option<RgbaImage>>,
    raster: Raster,
    /// Pixels in one tile.
    zoom: f64,
    /// The width and height that are drawn, in tiles.
    extent: Point,
}

impl<'a> Painter<'a> {
    fn new(import: &'a Import, size: [u32; 2]) -> Result<Self, Error> {
        let level = &import.level;
        validate(level)?;
        let extent @ [width, height] = size.map(|side| f64::from(side.max(1)));
        let fitting =
            (MAX_SIDE_PX / width.max(height)).min((MAX_AREA_PX / (width * height)).sqrt());
        let zoom = f64::from(level.art.pixels_per_tile).clamp(16.0, 64.0).min(fitting);
        let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
        let size = extent.map(|side| (side * zoom).max(1.0) as u32);
        let [red, green, blue, _] = level.art.background.unwrap_or(SKY);
        let pictures = import.images.iter().map(|bytes| decode_image(bytes).ok()).collect();
        let raster = Raster::new(size, [red, green, blue, 255]);
        Ok(Self { level, pictures, raster, zoom, extent })
    }

    fn cell_art(&mut self, art: Option<CellArt>, cell: Vec2, tint: [u8; 4]) {
        let corner = [cell.x, cell.y].map(f64::from);
        match art {
            Some(CellArt::Tile(tile)) => self.grid_tile(tile, add(corner, [0.0, 1.0]), tint),
            Some(CellArt::Colour(colour)) => {
                let zoom = [self.zoom; 2];
                self.raster.paint_box(mul(add(corner, [0.5; 2]), zoom), zoom, 0.0, |_| colour);
            }
            None => {}
        }
    }

    /// Draws a tile in the cell whose bottom left corner is `foot`.
    fn grid_tile(&mut self, tile: TileRef, foot: Point, tint: [u8; 4]) {
        let source = &self.level.art.tiles[tile.index()];
        let [width, height] = to_f64(source.size);
        let size = if tile.flip_diagonal() { [height, width] } else { [width, height] };
        let foot = add(foot, to_f64(source.offset));
        self.tile(tile, add(foot, mul(size, [0.5, -0.5])), size, 0.0, tint);
    }

    /// `keeps` says whether the tile in a cell of the level is drawn.
    fn layer(&mut self, layer: &Layer, keeps: &dyn Fn(Vec2) -> bool) {
        let is_kept = |[x, y]: Point| keeps(Vec2::new(x.floor() as i32, y.floor() as i32));
        let origin = to_f64(layer.offset);
        let tiles = &self.level.art.tiles;
        match &layer.content {
            LayerContent::Grid { columns, cell_size, cells } => {
                let columns = *columns as usize;
                for (index, &cell) in cells.iter().enumerate() {
                    let Some(tile) = cell else { continue };
                    let cell = [(index % columns) as f64, (index / columns + 1) as f64];
                    let foot = add(origin, mul(cell, to_f64(*cell_size)));
                    if is_kept(add(foot, mul(to_f64(*cell_size), [0.5, -0.5]))) {
                        self.grid_tile(tile, foot, layer.tint);
                    }
                }
            }
            LayerContent::Sprites(sprites) => {
                for sprite in sprites {
                    let mut tint = layer.tint;
                    tint[3] = (f32::from(tint[3]) * sprite.opacity) as u8;
                    let centre = add(origin, to_f64(sprite.centre));
                    let size = to_f64(sprite.size);
                    if is_kept(centre) {
                        self.tile(sprite.tile, centre, size, sprite.rotation.into(), tint);
                    }
                }
            }
            LayerContent::Image { tile, repeat } => {
                let size = to_f64(tiles[tile.index()].size);
                let extent = self.extent;
                let [across, down] = [0, 1].map(|axis| {
                    let copy_at = |place: f64| ((place - origin[axis]) / size[axis]).floor() as i32;
                    if repeat[axis] { copy_at(0.0)..=copy_at(extent[axis]) } else { 0..=0 }
                });
                for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
                    if self.raster.is_over_limit() {
                        return;
                    }
                    let centre = add(origin, mul([f64::from(x) + 0.5, f64::from(y) + 0.5], size));
                    self.tile(*tile, centre, size, 0.0, layer.tint);
                }
            }
        }
    }

    /// Lengths are in tiles.
    fn tile(&mut self, tile: TileRef, centre: Point, size: Point, rotation: f64, tint: [u8; 4]) {
        let source = &self.level.art.tiles[tile.index()];
        let picture = source.image.and_then(|index| self.pictures.get(index as usize)?.as_ref());
        let [left, top, width, height] = source.source_px;
        let shade = |[x, y]: Point| {
            let x = if tile.flip_x() { 1.0 - x } else { x };
            let y = if tile.flip_y() { 1.0 - y } else { y };
            let [x, y] = if tile.flip_diagonal() { [y, x] } else { [x, y] };
            let along = |at: f64, side: u32| ((at * f64::from(side)) as u32).min(side - 1);
            let colour =
                picture.and_then(|p| p.pixel(left + along(x, width), top + along(y, height)));
            let colour = colour.unwrap_or(PLACEHOLDER[usize::from((x < 0.5) == (y < 0.5))]);
            [0, 1, 2, 3].map(|i| (u32::from(colour[i]) * u32::from(tint[i]) / 255) as u8)
        };
        let zoom = [self.zoom; 2];
        self.raster.paint_box(mul(centre, zoom), mul(size, zoom), rotation, shade);
    }

    /// Tints each filled cell, and outlines each region of one material.
    fn cells(&mut self) {
        let level = self.level;
        let zoom = self.zoom;
        let material_at = |x: u32, y: u32| {
            let [column, row] = [x, y].map(|px| ((f64::from(px) + 0.5) / zoom) as u32);
            let inside = column < level.width && row < level.height;
            inside.then(|| level.cells[(row * level.width + column) as usize]).flatten()
        };
        for y in 0..self.raster.picture.height {
            for x in 0..self.raster.picture.width {
                let Some(material) = material_at(x, y) else { continue };
                let around =
                    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
                let is_edge = around.iter().any(|&(x, y)| material_at(x, y) != Some(material));
                let colour = material_colour(material);
                self.raster.blend(x, y, if is_edge { colour } else { translucent(colour) });
            }
        }
    }

    fn shapes(&mut self) {
        for shape in &self.level.shapes {
            let points: Vec<_> = shape.points.iter().map(|&point| self.pixel(point)).collect();
            self.outline(&points, shape.closed, material_colour(shape.material));
        }
    }

    fn entity(&mut self, entity: &Entity) {
        let corner = in_tiles(entity.position);
        let size = in_tiles(entity.size);
        let centre = add(corner, mul(size, [0.5; 2]));
        let colour = entity_colour(entity.kind);
        let zoom = [self.zoom; 2];
        if let Some(tile) = entity.tile {
            self.tile(tile, centre, size, 0.0, [255; 4]);
        }
        let boxed = |anchor: Point, size: Point, from: Point| {
            UNIT_SQUARE.map(|at| mul(add(anchor, mul(add(at, from), size)), zoom))
        };
        let frame = boxed(centre, size.map(|side| side.max(0.4)), [-0.5; 2]);
        match entity.kind {
            EntityKind::Other => self.raster.stroke(&frame, true, colour),
            _ => self.outline(&frame, true, colour),
        }
        let path = entity.path.iter().map(|&stop| mul(add(centre, in_tiles(stop)), zoom));
        self.raster.stroke(&path.collect::<Vec<_>>(), false, colour);
        if entity.kind == EntityKind::Spawn {
            // The player at true size, unless that would be too small to find.
            let body = [0.75, 0.94].map(|side| side * (8.0 / self.zoom).max(1.0));
            let body = boxed(add(corner, mul(size, [0.5, 1.0])), body, [-0.5, -1.0]);
            self.raster.fill_polygon(&body, colour);
            self.raster.stroke(&body, true, [0, 0, 0, 255]);
        }
    }

    /// Dots each place to stand, and crosses out what cannot be got to.
    fn reach(&mut self) {
        let mut work = advice::work();
        let Ok(explorer) = Explorer::new(self.level, 1.0, &mut work) else { return };
        let Ok(found) = explorer.walk(Jump::Full, &mut work) else { return };
        let dot = [self.zoom / 4.0; 2].map(|side| side.max(1.0));
        for (feet, is_reached) in found.grounds() {
            let centre = add(self.pixel(feet), [0.0, -dot[1]]);
            self.raster.paint_box(centre, dot, 0.0, |_| if is_reached { REACHED } else { MISSED });
        }
        for entity in found.missed() {
            let corners = entity.rect_or([1, 1]).corners().map(|corner| self.pixel(corner));
            self.raster.stroke(&[corners[0], corners[2]], false, MISSED);
            self.raster.stroke(&[corners[1], corners[3]], false, MISSED);
        }
    }

    fn outline(&mut self, points: &[Point], closed: bool, colour: [u8; 4]) {
        if closed {
            self.raster.fill_polygon(points, translucent(colour));
        }
        self.raster.stroke(points, closed, colour);
    }

    fn pixel(&self, units: [i32; 2]) -> Point {
        mul(in_tiles(units), [self.zoom; 2])
    }
}

fn to_f64(point: [f32; 2]) -> Point {
    point.map(f64::from)
}

fn translucent([red, green, blue, _]: [u8; 4]) -> [u8; 4] {
    [red, green, blue, 64]
}

fn material_colour(material: Material) -> [u8; 4] {
    match material {
        Material::Solid => [0, 110, 255, 255],
        Material::OneWay => [255, 150, 0, 255],
        Material::Hazard => [255, 0, 0, 255],
        Material::Ladder => [0, 230, 230, 255],
        Material::Water => [140, 120, 255, 255],
    }
}

fn entity_colour(kind: EntityKind) -> [u8; 4] {
    match kind {
        EntityKind::Spawn => [0, 255, 0, 255],
        EntityKind::Coin => [255, 230, 0, 255],
        EntityKind::Enemy => [255, 0, 200, 255],
        EntityKind::Other => [150, 150, 150, 255],
        _ => [255, 255, 255, 255],
    }
}
