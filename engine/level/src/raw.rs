//! A map as its editor sees it: in pixels, and labelled in the author's own words.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::TileRef;
use crate::error::Result;
use crate::geometry::{self, Point, UNIT_SQUARE, add, div, mul, rotate, sub};
use crate::images::{Image, Images};
use crate::picture::RgbaImage;
use crate::text::quoted;
use crate::value::Fields;

/// Every [`TileRef`] in a raw map indexes its own `tiles`.
#[derive(Default)]
pub(crate) struct RawMap {
    pub(crate) name: String,
    /// The name of its file, without the folder.
    pub(crate) file: String,
    pub(crate) cell_px: Point,
    /// The size that the file declares; an infinite map has none.
    pub(crate) size_px: Option<Point>,
    pub(crate) background: Option<[u8; 4]>,
    pub(crate) parallax_origin_px: Point,
    pub(crate) properties: Properties,
    pub(crate) values: Fields,
    pub(crate) tiles: Vec<RawTile>,
    /// Back to front.
    pub(crate) layers: Vec<RawLayer>,
    /// How many maps or levels were joined to make this one, or 0 if it is not a world.
    pub(crate) rooms: usize,
}

impl RawMap {
    /// Whether its author asks for no guesses.
    pub(crate) fn is_exact(&self) -> bool {
        self.properties.get("exact").is_some_and(|value| value == "true")
    }

    /// Every object, with its layer's offset.
    pub(crate) fn objects(&self) -> impl Iterator<Item = (Point, &Object)> {
        self.layers.iter().flat_map(|layer| {
            layer.content.objects().iter().map(|object| (layer.style.offset_px, object))
        })
    }
}

/// Values under their names as written; a member of a class is named `class.member`.
pub(crate) type Properties = BTreeMap<String, String>;

/// All the words that an author attached to a layer, tile or object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub(crate) name: String,
    pub(crate) class: String,
    /// Enum tags, entity tags, an IntGrid value's group or a template's file name.
    pub(crate) tags: Vec<String>,
    /// The properties as text, in which the importer looks for its words.
    pub(crate) properties: Properties,
    /// The properties with their types, which go to the game.
    pub(crate) values: Fields,
    /// The names of the properties that hold an object's id.
    pub(crate) references: BTreeSet<String>,
}

impl Labels {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// The class, or else the name.
    pub(crate) fn title(&self) -> &str {
        if self.class.is_empty() { &self.name } else { &self.class }
    }

    pub(crate) fn name_or_class(&self) -> Option<&str> {
        [self.name.as_str(), &self.class].into_iter().find(|word| !word.is_empty())
    }

    /// Roughly the memory that a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let properties = self.properties.iter().flat_map(|(name, value)| [name, value]);
        let texts = [&self.name, &self.class].into_iter().chain(&self.tags).chain(properties);
        let texts = texts.chain(&self.references).map(|text| text.len() + size_of::<String>());
        texts.sum::<usize>() + self.values.heap_size()
    }
}

#[derive(Clone, Default)]
pub(crate) struct RawTile {
    /// `tileset:id`, as a side file names it.
    pub(crate) address: String,
    pub(crate) labels: Labels,
    pub(crate) image: Option<Image>,
    pub(crate) source_px: [u32; 4],
    /// Its drawn size in a grid.
    pub(crate) size_px: Point,
    pub(crate) offset_px: Point,
    /// The point that a tile object's position names, as a fraction of its size.
    pub(crate) pivot: Point,
    /// Whether the tile keeps its proportions when an object stretches it.
    pub(crate) keeps_aspect: bool,
    /// Tiles without frames of their own, and milliseconds for each.
    pub(crate) frames: Vec<(TileRef, u32)>,
    pub(crate) colliders: Vec<Collider>,
    pub(crate) terrain: Option<TerrainMark>,
    /// The tile that the editor shows for an IntGrid value.
    pub(crate) icon: Option<TileRef>,
}

/// A tile's part in one of Tiled's terrain sets.
#[derive(Clone)]
pub(crate) struct TerrainMark {
    /// The number of its terrain, from 1.
    pub(crate) terrain: u32,
    pub(crate) name: String,
    /// The tile's id in its tileset.
    pub(crate) id: u32,
    /// The terrain that it shows on each side and corner, clockwise from the top, or 0.
    pub(crate) sides: [u32; 8],
    pub(crate) weight: u32,
    /// The flips, as x, y and diagonal, by which it may stand in for a missing tile.
    pub(crate) allowed_flips: &'static [[bool; 3]],
}

impl RawTile {
    /// What the rules call it: its class, terrain, IntGrid value or first enum tag.
    pub(crate) fn name(&self) -> &str {
        let Labels { class, name, tags, .. } = &self.labels;
        let terrain = self.terrain.as_ref().map(|mark| &mark.name);
        let mut names = [Some(class), terrain, Some(name), tags.first()].into_iter().flatten();
        names.find(|name| !name.is_empty()).map_or("", String::as_str)
    }

    /// The top left corner and the size of this tile, when it is drawn with `flips` in a cell.
    pub(crate) fn drawn_box(&self, flips: TileRef, cell: Point, cell_px: Point) -> (Point, Point) {
        let [width, height] = self.size_px;
        let size = if flips.flip_diagonal() { [height, width] } else { [width, height] };
        (add(add(cell, [0.0, cell_px[1] - size[1]]), self.offset_px), size)
    }

    /// A block of one colour.
    pub(crate) fn swatch(colour: [u8; 4], size_px: Point, images: &mut Images) -> Result<Self> {
        let image = images.generate(&RgbaImage::filled([4, 4], colour))?;
        Ok(Self { size_px, ..Self::whole_image(image) })
    }

    /// A whole image at its own size.
    pub(crate) fn whole_image(image: Image) -> Self {
        let [width, height] = image.size_px;
        Self {
            image: Some(image),
            source_px: [0, 0, width, height],
            size_px: image.size_px.map(f64::from),
            ..Self::default()
        }
    }
}

/// A shape drawn on a tile, in fractions of the tile's size.
#[derive(Clone)]
pub(crate) struct Collider {
    pub(crate) labels: Labels,
    pub(crate) points: Vec<Point>,
    pub(crate) closed: bool,
}

impl Collider {
    /// Whether the shape fills its tile, as nearly as a square that is drawn by hand does.
    pub(crate) fn fills_tile(&self) -> bool {
        let sides = geometry::edges(&self.points, true);
        let twice_area: f64 = sides.map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
        let inside = self.points.as_flattened().iter().all(|value| (-0.03..=1.03).contains(value));
        self.closed && inside && twice_area.abs() / 2.0 >= 0.97
    }
}

pub(crate) struct RawLayer {
    pub(crate) style: LayerStyle,
    pub(crate) content: RawContent,
}

/// A layer's settings, with those of its groups folded in.
#[derive(Clone)]
pub(crate) struct LayerStyle {
    /// The labels of the layer's groups, outermost first, and then its own.
    pub(crate) labels: Vec<Rc<Labels>>,
    pub(crate) visible: bool,
    pub(crate) offset_px: Point,
    pub(crate) parallax: Point,
    /// RGBA from 0 to 1.
    pub(crate) tint: [f64; 4],
    /// Whether the layer is only the art of an IntGrid, so that its name says nothing of collision.
    pub(crate) decorates_int_grid: bool,
    /// The uid of the IntGrid that the layer is, or is the art of.
    pub(crate) int_grid: Option<u32>,
    /// Which of a world's rooms the layer is in.
    pub(crate) room: usize,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            labels: Vec::new(),
            visible: true,
            offset_px: [0.0; 2],
            parallax: [1.0; 2],
            tint: [1.0; 4],
            decorates_int_grid: false,
            int_grid: None,
            room: 0,
        }
    }
}

impl LayerStyle {
    pub(crate) fn name(&self) -> &str {
        self.labels.last().map_or("", |labels| &labels.name)
    }

    pub(crate) fn has_parallax(&self) -> bool {
        self.parallax != [1.0; 2]
    }
}

pub(crate) enum RawContent {
    Grid(Grid),
    /// Back to front, unless `sort_by_y` is set.
    Objects {
        objects: Vec<Object>,
        sort_by_y: bool,
    },
    Image {
        tile: TileRef,
        repeat: [bool; 2],
    },
}

impl RawContent {
    pub(crate) fn grid(&self) -> Option<&Grid> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    pub(crate) fn objects(&self) -> &[Object] {
        if let Self::Objects { objects, .. } = self { objects } else { &[] }
    }
}

#[derive(Default)]
pub(crate) struct Grid {
    /// The top left corner of the first cell, from the layer's origin.
    pub(crate) origin_px: Point,
    pub(crate) cell_px: Point,
    pub(crate) columns: usize,
    pub(crate) cells: Vec<Option<TileRef>>,
    /// Whether the cells are IntGrid values, whose pictures are mere colours.
    pub(crate) holds_values: bool,
}

impl Grid {
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Option<TileRef>]> {
        self.cells.chunks(self.columns.max(1))
    }

    /// The tile at a point, which is from the layer's origin.
    pub(crate) fn tile_at(&self, point_px: Point) -> Option<TileRef> {
        let [x, y] = div(sub(point_px, self.origin_px), self.cell_px);
        let row = self.rows().nth(y as usize).filter(|_| x.min(y) >= 0.0)?;
        *row.get(x as usize)?
    }

    /// The centres of up to `limit` filled cells, evenly spread, in a layer at `offset_px`.
    pub(crate) fn sample(&self, limit: usize, offset_px: Point) -> Vec<Point> {
        let sample = self.filled(offset_px).step_by(self.filled_count() / limit + 1);
        sample.map(|(_, corner, _)| add(corner, mul(self.cell_px, [0.5; 2]))).collect()
    }

    /// The index, top left corner and tile of each filled cell, in a layer at `offset_px`.
    pub(crate) fn filled(&self, offset_px: Point) -> impl Iterator<Item = (usize, Point, TileRef)> {
        self.cells.iter().enumerate().filter_map(move |(index, &cell)| {
            let tile = cell?;
            let corner = self.corner_px(index % self.columns, index / self.columns);
            Some((index, add(offset_px, corner), tile))
        })
    }

    /// The index of each tile that it uses, of the map's `tile_count`, and how many cells hold it.
    pub(crate) fn tile_counts(&self, tile_count: usize) -> Vec<(usize, usize)> {
        let mut counts = vec![0; tile_count];
        for tile in self.cells.iter().flatten() {
            counts[tile.index()] += 1;
        }
        counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
    }

    pub(crate) fn filled_count(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    /// The top left corner of a cell, from the layer's origin.
    pub(crate) fn corner_px(&self, column: usize, row: usize) -> Point {
        add(self.origin_px, mul([column as f64, row as f64], self.cell_px))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Object {
    pub(crate) id: String,
    pub(crate) labels: Labels,
    pub(crate) position_px: Point,
    pub(crate) size_px: Point,
    /// The point of its box that lies at its position, as a fraction of its size.
    pub(crate) pivot: Point,
    /// Clockwise about its position, in radians.
    pub(crate) rotation: f64,
    pub(crate) outline: Outline,
    pub(crate) tile: Option<TileRef>,
    /// Whether its tile gives it a class and properties, as in Tiled.
    pub(crate) inherits_from_tile: bool,
    /// Whether it is no object of the author's, but a tile that does not fit its layer's grid.
    pub(crate) is_loose_tile: bool,
    pub(crate) hidden: bool,
    pub(crate) transparency: f64,
    /// Waypoints as offsets from where it starts.
    pub(crate) path_px: Vec<Point>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Outline {
    /// A rectangle with no size is a point.
    #[default]
    Rectangle,
    Ellipse,
    Text,
    /// At least one corner, as offsets from the object's position.
    Points {
        points: Vec<Point>,
        closed: bool,
    },
}

impl Object {
    /// Where a point of its box is in the layer, given as a fraction of its size.
    pub(crate) fn locate(&self, fraction: Point) -> Point {
        let offset = mul(sub(fraction, self.pivot), self.size_px);
        add(self.position_px, rotate(offset, self.rotation))
    }

    /// Its corners in the layer.
    pub(crate) fn corners(&self) -> Vec<Point> {
        match &self.outline {
            Outline::Rectangle | Outline::Text => UNIT_SQUARE.map(|at| self.locate(at)).to_vec(),
            Outline::Ellipse => geometry::unit_ellipse().map(|at| self.locate(at)).collect(),
            Outline::Points { points, .. } => {
                points.iter().map(|&at| add(self.position_px, rotate(at, self.rotation))).collect()
            }
        }
    }

    /// The least and the greatest corner of the box around it, in the layer.
    pub(crate) fn extent_px(&self) -> [Point; 2] {
        let corners = self.corners();
        [f64::min, f64::max].map(|pick| {
            [0, 1].map(|axis| corners.iter().map(|at| at[axis]).reduce(pick).unwrap_or_default())
        })
    }

    /// Whether the object is passed to the game even if it has no meaning.
    pub(crate) fn is_for_the_game(&self) -> bool {
        self.tile.is_none() || !self.labels.class.is_empty()
    }

    /// What a report calls the object.
    pub(crate) fn description(&self) -> String {
        self.labels.name_or_class().map_or_else(|| format!("with id {}", quoted(&self.id)), quoted)
    }

    pub(crate) fn is_closed(&self) -> bool {
        !matches!(self.outline, Outline::Points { closed: false, .. })
    }

    pub(crate) fn is_point(&self) -> bool {
        self.size_px == [0.0; 2] && !matches!(self.outline, Outline::Points { .. })
    }

    /// Roughly the memory that a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let points = match &self.outline {
            Outline::Points { points, .. } => size_of_val(&points[..]),
            _ => 0,
        };

        size_of::<Self>() + self.labels.bytes() + points
    }
}
