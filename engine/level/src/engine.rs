//! Hands a level to the engine: as files to send, and as the terrain, objects and chunks of a game.

use ledgehop_core::physics::{Terrain, TileId, TileKind, Tileset, Vec2};
use ledgehop_core::{Blob, Config, Content, LoadError};
use serde::de::DeserializeOwned;

use crate::autotile::Neighbour;
use crate::tile_map::Behaviour;
use crate::typed::ObjectReader;
use crate::{Chunk, CollisionShape, Error, Import, Level, Material, Object, TileRef};

impl Import {
    /// What [`Game::read_level`](ledgehop_core::Game::read_level) returns: the level, and then its
    /// images.
    pub fn into_content(self) -> Content {
        let mut content = Content::default();
        content.parts =
            [self.level.to_bytes()].into_iter().chain(self.images).map(Blob::new).collect();
        content.notes = [self.report.guessed, self.report.warnings].concat();
        content.sources = self.files;
        content
    }
}

impl Level {
    /// The level that [`Import::into_content`] packed, for [`Game::load`](ledgehop_core::Game::load).
    ///
    /// # Errors
    /// If `config` holds no level, or a damaged one.
    pub fn from_config(config: &Config) -> Result<Self, LoadError> {
        Ok(Self::from_bytes(config.parts.first().ok_or("there is no level")?.bytes())?)
    }

    /// The level's tile map and collision. Its tileset has a kind for each of the map's own tiles,
    /// and for those that a tileset describes but the map does not use.
    ///
    /// A kind's name is the tile's class, or else its Tiled terrain, IntGrid value or enum tag. All the
    /// edges and variants of a terrain are one kind. A tile inherits the properties of its terrain,
    /// tileset and layer, and `grip` and `conveyor` among them take effect.
    pub fn terrain(&self) -> Terrain {
        let mut tileset = Tileset::default();
        for kind in &self.tiles.kinds {
            tileset.add(tile_kind(&kind.behaviour));
        }
        let tiles = (0..self.cells.len()).map(|index| self.tile_at_index(index));
        let mut terrain = Terrain::from_tiles(tileset, self.width, tiles);
        for shape in self.shapes.iter().filter(|shape| !shape.belongs_to_tiles) {
            terrain.add_shape(shape.material.surface(), &corners(shape), shape.closed);
        }
        terrain
    }

    /// Every object of the map, in file order and as its author wrote it.
    ///
    /// If `T` is an enum, an object's class picks the variant. Its properties fill the fields.
    ///
    /// | Property | Field |
    /// |---|---|
    /// | String, file, number, bool | `String`, `PathBuf`, any number, `bool` |
    /// | Colour | `[u8; 4]` as RGBA, or `String` |
    /// | Enum | An enum, or a `Vec` of them if several values can be set |
    /// | Class | A struct, or an enum whose variant the class picks |
    /// | Object, entity reference | [`ObjectId`](crate::ObjectId) |
    /// | LDtk's point | `Vec2`: the centre of that cell, in level units |
    /// | List, array | `Vec` |
    /// | Missing or empty | `Option`, or `#[serde(default)]` |
    ///
    /// ```
    /// use ledgehop_level::{Importer, ObjectId, Words};
    ///
    /// #[derive(serde::Deserialize)]
    /// enum Thing {
    ///     Door,
    ///     Lever { opens: ObjectId },
    /// }
    ///
    /// let map = br#"<map width="4" height="4" tilewidth="16" tileheight="16"><objectgroup>
    ///   <object id="7" type="Lever"><properties>
    ///     <property name="opens" type="object" value="9"/>
    ///   </properties></object>
    ///   <object id="9" type="Door" name="north gate"/>
    /// </objectgroup></map>"#;
    /// let level = Importer::new(Words::NONE).import_embedded(&[("keep.tmx", map)])?.level;
    /// let things = level.objects::<Thing>()?;
    /// let Thing::Lever { opens } = things[0].data else { panic!() };
    /// assert_eq!(things[opens.index()].name, "north gate");
    /// # Ok::<(), ledgehop_level::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an object does not fit `T`. The error names the file, the object and the field. To accept
    /// every class, give an enum a variant marked `#[serde(other)]`.
    pub fn objects<T: DeserializeOwned>(&self) -> Result<Vec<Object<T>>, Error> {
        let reader = ObjectReader::new(&self.file, &self.objects, "the level");
        self.objects.iter().map(|object| reader.read(object)).collect()
    }

    /// The objects of one class. Their ids are still those of [`objects`](Self::objects).
    ///
    /// # Errors
    /// As for [`objects`](Self::objects).
    pub fn objects_of_class<T: DeserializeOwned>(
        &self,
        class: &str,
    ) -> Result<Vec<Object<T>>, Error> {
        let reader = ObjectReader::new(&self.file, &self.objects, "the level");
        self.objects.iter().filter(|it| it.class == class).map(|it| reader.read(it)).collect()
    }

    /// The map's own properties, read as those of an [object](Self::objects) are.
    ///
    /// # Errors
    /// If they do not fit `T`.
    pub fn properties_as<T: DeserializeOwned>(&self) -> Result<T, Error> {
        ObjectReader::new(&self.file, &self.objects, "the level").read_map(&self.values)
    }

    /// The map's chunks, in file order. A chunk is a rectangle or an LDtk entity of the class `chunk`
    /// or `Chunk`. It holds the cells under it, and the objects whose centres are inside it.
    ///
    /// ```
    /// use ledgehop_core::physics::{TileId, Vec2};
    /// use ledgehop_level::{Facing, Importer, Words};
    ///
    /// #[derive(serde::Deserialize)]
    /// enum Thing {
    ///     Bat,
    /// }
    ///
    /// let map = br#"<map width="4" height="4" tilewidth="16" tileheight="16"><objectgroup>
    ///   <object id="1" type="chunk" name="roost" width="64" height="32"/>
    ///   <object id="2" type="Bat" x="8" y="8"/>
    /// </objectgroup></map>"#;
    /// let level = Importer::new(Words::NONE).import_embedded(&[("caves.tmx", map)])?.level;
    /// let chunks = level.chunks::<Thing>()?;
    ///
    /// let mut cave = level.terrain().generate(Vec2::new(40, 20), |_| TileId::SOLID)?;
    /// let mut things = Vec::new();
    /// chunks[0].place(&mut cave, &mut things, Vec2::new(10, 5), Facing::Mirrored)?;
    /// assert_eq!(cave.tile(Vec2::new(10, 5)), TileId::EMPTY);
    /// assert_eq!(things[0].rect.centre().cell(), Vec2::new(13, 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a chunk is off the grid or outside the map, if one of its objects does not fit `T` or refers
    /// to an object outside the chunk, or if the chunks are past the [`limits`](crate::limits).
    pub fn chunks<T: DeserializeOwned>(&self) -> Result<Vec<Chunk<T>>, Error> {
        Chunk::all_in(self)
    }

    /// The picture that auto-tiling gives `tile`, for a program that writes maps. `is_joined` says
    /// whether the tile runs on into the neighbour at a step. The variant depends only on `cell`.
    pub fn auto_tile(
        &self,
        tile: TileId,
        cell: Vec2,
        is_joined: impl Fn(Vec2) -> bool,
    ) -> Option<TileRef> {
        let pictures = &self.tiles.kind(tile)?.pictures;
        pictures.pick(cell, |step| {
            let is_joined = is_joined(step);
            Neighbour { terrain: if is_joined { pictures.terrain } else { 0 }, is_joined }
        })
    }
}

fn corners(shape: &CollisionShape) -> Vec<Vec2> {
    shape.points.iter().map(|&point| Vec2::from(point)).collect()
}

fn tile_kind(behaviour: &Behaviour) -> TileKind {
    let mut kind = TileKind::new(&behaviour.name, behaviour.material.map(Material::surface))
        .with_grip(behaviour.number(Behaviour::GRIP).unwrap_or(1.0))
        .with_conveyor(behaviour.number(Behaviour::CONVEYOR).unwrap_or(0.0));
    for shape in &behaviour.shapes {
        kind = kind.with_shape(shape.material.surface(), &corners(shape), shape.closed);
    }
    behaviour.properties.iter().fold(kind, |kind, (name, value)| kind.with_property(name, value))
}
