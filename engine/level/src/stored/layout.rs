//! The order of a level's fields, and the numbers of its kinds. Any change needs a new version.

use ledgehop_core::physics::{Rect, Vec2};

use super::encoding::{Decoder, Encode, damaged};
use crate::autotile::{Picture, Pictures};
use crate::error::Result;
use crate::tile_map::{Behaviour, MapTile, TerrainLayer, TileMap};
use crate::value::{Fields, Value};
use crate::{
    Art, CollisionShape, Entity, EntityKind, Layer, LayerContent, Level, Material, Object,
    ObjectId, ObjectShape, Sprite, Tile, TileRef,
};

/// The fields after `since 2` are not in format 1, and have their defaults there.
macro_rules! record {
    ($type:ty: $($field:tt),* $(; since 2: $($added:ident),*)?) => {
        impl Encode for $type {
            fn encode(&self, out: &mut Vec<u8>) {
                $(self.$field.encode(out);)*
                $($(self.$added.encode(out);)*)?
            }

            fn decode(decoder: &mut Decoder) -> Result<Self> {
                Ok(Self {
                    $($field: Encode::decode(decoder)?,)*
                    $($($added: decoder.since_version_2()?,)*)?
                })
            }

            fn heap_bytes(&self) -> usize {
                0 $(+ self.$field.heap_bytes())* $($(+ self.$added.heap_bytes())*)?
            }
        }
    };
}

macro_rules! numbered {
    ($type:ty: $($number:literal = [$($value:tt)*]),*) => {
        impl Encode for $type {
            fn encode(&self, out: &mut Vec<u8>) {
                out.push(match self { $($($value)* => $number),* });
            }

            #[inline]
            fn decode(decoder: &mut Decoder) -> Result<Self> {
                match u8::decode(decoder)? {
                    $($number => Ok($($value)*),)*
                    _ => Err(damaged("it has an unknown kind of thing")),
                }
            }
        }
    };
}

record!(CollisionShape: material, points, closed; since 2: belongs_to_tiles);
record!(Entity: kind, id, name, class, position, size, path, properties, tile);
record!(Art: background, pixels_per_tile, tiles, layers);
record!(Tile: image, source_px, size, offset, frames);
record!(Layer: name, offset, parallax, parallax_origin, tint, content);
record!(Sprite: tile, centre, size, rotation, opacity);
record!(Object<Fields>: id, editor_id, name, class, layer, rect, rotation, shape, points, tile,
    is_visible, is_mirrored, data);
record!(Fields: 0);
record!(Vec2: x, y);
record!(TileMap: kinds, cells, layers, main_layer, plain_stand_ins);
record!(MapTile: behaviour, pictures, joins, mirrored, layer);
record!(Behaviour: name, material, shapes, properties);
record!(Pictures: terrain, choices);
record!(Picture: tile, sides, weight);
record!(TerrainLayer: index, kept);

numbered!(Option<Material>:
    0 = [None], 1 = [Some(Material::Solid)], 2 = [Some(Material::OneWay)],
    3 = [Some(Material::Hazard)], 4 = [Some(Material::Ladder)], 5 = [Some(Material::Water)]
);
numbered!(ObjectShape:
    0 = [Self::Rectangle], 1 = [Self::Point], 2 = [Self::Ellipse], 3 = [Self::Polygon],
    4 = [Self::Polyline], 5 = [Self::Text]
);
numbered!(EntityKind:
    0 = [Self::Other], 1 = [Self::Spawn], 2 = [Self::Coin], 3 = [Self::Goal],
    4 = [Self::Checkpoint], 5 = [Self::Spring], 6 = [Self::Crate], 7 = [Self::MovingPlatform],
    8 = [Self::Enemy], 9 = [Self::Plate], 10 = [Self::Door], 11 = [Self::Sign]
);

impl Encode for Level {
    fn encode(&self, out: &mut Vec<u8>) {
        self.name.encode(out);
        [self.width, self.height].encode(out);
        // The cells are left out if they only repeat what the tile map says.
        match self.tiles.materials().eq(self.cells.iter().copied()) {
            true => 0_u32.encode(out),
            false => self.cells.encode(out),
        }
        self.shapes.encode(out);
        self.entities.encode(out);
        self.properties.encode(out);
        self.art.encode(out);
        self.file.encode(out);
        self.is_literal.encode(out);
        self.values.encode(out);
        self.objects.encode(out);
        self.tiles.encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        let mut level = Self {
            name: Encode::decode(decoder)?,
            width: Encode::decode(decoder)?,
            height: Encode::decode(decoder)?,
            cells: Encode::decode(decoder)?,
            shapes: Encode::decode(decoder)?,
            entities: Encode::decode(decoder)?,
            properties: Encode::decode(decoder)?,
            art: Encode::decode(decoder)?,
            file: decoder.since_version_2()?,
            is_literal: decoder.since_version_2()?,
            values: decoder.since_version_2()?,
            objects: decoder.since_version_2()?,
            tiles: decoder.since_version_2()?,
        };
        if level.cells.is_empty() {
            decoder.charge(level.tiles.cells.len())?;
            level.cells = level.tiles.materials().collect();
        }
        for (object, index) in level.objects.iter_mut().zip(0..) {
            object.id = ObjectId(index);
        }
        Ok(level)
    }

    fn heap_bytes(&self) -> usize {
        let Self {
            name,
            cells,
            shapes,
            entities,
            properties,
            art,
            file,
            values,
            objects,
            tiles,
            ..
        } = self;
        let collision = cells.heap_bytes() + shapes.heap_bytes() + tiles.heap_bytes();
        let things = entities.heap_bytes() + objects.heap_bytes();
        let texts = name.len() + file.len() + properties.heap_bytes() + values.heap_bytes();
        collision + things + texts + art.heap_bytes()
    }
}

/// An object's id is its place in the level's list, so it takes no bytes.
impl Encode for ObjectId {
    fn encode(&self, _: &mut Vec<u8>) {}

    fn decode(_: &mut Decoder) -> Result<Self> {
        Ok(Self(0))
    }
}

/// A corner and a size, as an entity has, so that an object compresses against its entity.
impl Encode for Rect {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.min, self.max - self.min).encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        <(Vec2, Vec2)>::decode(decoder).map(|(min, size)| Self { min, max: min + size })
    }
}

impl Encode for Material {
    fn encode(&self, out: &mut Vec<u8>) {
        Some(*self).encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        <Option<Self> as Encode>::decode(decoder)?.ok_or_else(|| damaged("a shape has no material"))
    }
}

impl Encode for Option<TileRef> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.map_or(0, TileRef::to_bits).encode(out);
    }

    #[inline]
    fn decode(decoder: &mut Decoder) -> Result<Self> {
        u32::decode(decoder).map(TileRef::from_bits)
    }
}

impl Encode for TileRef {
    fn encode(&self, out: &mut Vec<u8>) {
        self.to_bits().encode(out);
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        Self::from_bits(u32::decode(decoder)?).ok_or_else(|| damaged("a picture has no tile"))
    }
}

impl Encode for LayerContent {
    fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::Grid { columns, cell_size, cells } => {
                out.push(0);
                columns.encode(out);
                cell_size.encode(out);
                cells.encode(out);
            }
            Self::Sprites(sprites) => {
                out.push(1);
                sprites.encode(out);
            }
            Self::Image { tile, repeat } => {
                out.push(2);
                tile.encode(out);
                repeat.encode(out);
            }
        }
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        match u8::decode(decoder)? {
            0 => Ok(Self::Grid {
                columns: Encode::decode(decoder)?,
                cell_size: Encode::decode(decoder)?,
                cells: Encode::decode(decoder)?,
            }),
            1 => Encode::decode(decoder).map(Self::Sprites),
            2 => {
                Ok(Self::Image { tile: Encode::decode(decoder)?, repeat: Encode::decode(decoder)? })
            }
            _ => Err(damaged("it has an unknown kind of layer")),
        }
    }

    fn heap_bytes(&self) -> usize {
        match self {
            Self::Grid { cells, .. } => cells.heap_bytes(),
            Self::Sprites(sprites) => sprites.heap_bytes(),
            Self::Image { .. } => 0,
        }
    }
}

impl Encode for Value {
    fn encode(&self, out: &mut Vec<u8>) {
        fn tagged(tag: u8, value: &impl Encode, out: &mut Vec<u8>) {
            out.push(tag);
            value.encode(out);
        }
        match self {
            Self::Null => out.push(0),
            Self::Bool(value) => tagged(1, value, out),
            Self::Number(number) => tagged(2, number, out),
            Self::Text(text) => tagged(3, text, out),
            Self::Reference(id) => tagged(4, id, out),
            Self::Point(point) => tagged(5, point, out),
            Self::List(items) => tagged(6, items, out),
            Self::Record(class, members) => {
                tagged(7, class, out);
                members.encode(out);
            }
        }
    }

    fn decode(decoder: &mut Decoder) -> Result<Self> {
        match u8::decode(decoder)? {
            0 => Ok(Self::Null),
            1 => Encode::decode(decoder).map(Self::Bool),
            2 => Encode::decode(decoder).map(Self::Number),
            3 => Encode::decode(decoder).map(Self::Text),
            4 => Encode::decode(decoder).map(Self::Reference),
            5 => Encode::decode(decoder).map(Self::Point),
            6 => decoder.nested().map(Self::List),
            7 => Ok(Self::Record(Encode::decode(decoder)?, decoder.nested()?)),
            _ => Err(damaged("it has an unknown kind of property")),
        }
    }

    fn heap_bytes(&self) -> usize {
        self.heap_size()
    }
}
