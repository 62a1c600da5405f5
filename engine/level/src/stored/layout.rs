//! The order of a level's fields, and the numbers of its kinds. Any change needs a new version.

use super::wire::{Source, Wire, damaged};
use crate::error::Result;
use crate::{
    Art, Entity, EntityKind, Layer, LayerContent, Level, Material, Shape, Sprite, Tile, TileRef,
};

macro_rules! record {
    ($type:ty: $($field:ident),*) => {
        impl Wire for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }

            fn take(source: &mut Source) -> Result<Self> {
                Ok(Self { $($field: Wire::take(source)?),* })
            }

            fn heap_bytes(&self) -> usize {
                0 $(+ self.$field.heap_bytes())*
            }
        }
    };
}

macro_rules! numbered {
    ($type:ty: $($number:literal = [$($value:tt)*]),*) => {
        impl Wire for $type {
            fn put(&self, out: &mut Vec<u8>) {
                out.push(match self { $($($value)* => $number),* });
            }

            #[inline]
            fn take(source: &mut Source) -> Result<Self> {
                match u8::take(source)? {
                    $($number => Ok($($value)*),)*
                    _ => Err(damaged("it has an unknown kind of thing")),
                }
            }
        }
    };
}

macro_rules! optional {
    ($type:ty) => {
        impl Wire for Option<$type> {
            fn put(&self, out: &mut Vec<u8>) {
                self.is_some().put(out);
                if let Some(value) = self {
                    value.put(out);
                }
            }

            fn take(source: &mut Source) -> Result<Self> {
                bool::take(source)?.then(|| Wire::take(source)).transpose()
            }
        }
    };
}

record!(Level: name, width, height, cells, shapes, entities, properties, art);
record!(Shape: material, points, closed);
record!(Entity: kind, id, name, class, position, size, path, properties, tile);
record!(Art: background, pixels_per_tile, tiles, layers);
record!(Tile: image, source_px, size, offset, frames);
record!(Layer: name, offset, parallax, parallax_origin, tint, content);
record!(Sprite: tile, centre, size, rotation, opacity);

optional!(u32);
optional!([u8; 4]);

numbered!(Option<Material>:
    0 = [None], 1 = [Some(Material::Solid)], 2 = [Some(Material::OneWay)],
    3 = [Some(Material::Hazard)], 4 = [Some(Material::Ladder)]
);
numbered!(EntityKind:
    0 = [Self::Other], 1 = [Self::Spawn], 2 = [Self::Coin], 3 = [Self::Goal],
    4 = [Self::Checkpoint], 5 = [Self::Spring], 6 = [Self::Crate], 7 = [Self::MovingPlatform],
    8 = [Self::Enemy], 9 = [Self::Plate], 10 = [Self::Door], 11 = [Self::Sign]
);

impl Wire for Material {
    fn put(&self, out: &mut Vec<u8>) {
        Some(*self).put(out);
    }

    fn take(source: &mut Source) -> Result<Self> {
        <Option<Self> as Wire>::take(source)?.ok_or_else(|| damaged("a shape has no material"))
    }
}

impl Wire for Option<TileRef> {
    fn put(&self, out: &mut Vec<u8>) {
        self.map_or(0, TileRef::to_bits).put(out);
    }

    #[inline]
    fn take(source: &mut Source) -> Result<Self> {
        u32::take(source).map(TileRef::from_bits)
    }
}

impl Wire for TileRef {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_bits().put(out);
    }

    fn take(source: &mut Source) -> Result<Self> {
        Self::from_bits(u32::take(source)?).ok_or_else(|| damaged("a picture has no tile"))
    }
}

impl Wire for LayerContent {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Grid { columns, cell_size, cells } => {
                out.push(0);
                columns.put(out);
                cell_size.put(out);
                cells.put(out);
            }
            Self::Sprites(sprites) => {
                out.push(1);
                sprites.put(out);
            }
            Self::Image { tile, repeat } => {
                out.push(2);
                tile.put(out);
                repeat.put(out);
            }
        }
    }

    fn take(source: &mut Source) -> Result<Self> {
        match u8::take(source)? {
            0 => Ok(Self::Grid {
                columns: Wire::take(source)?,
                cell_size: Wire::take(source)?,
                cells: Wire::take(source)?,
            }),
            1 => Wire::take(source).map(Self::Sprites),
            2 => Ok(Self::Image { tile: Wire::take(source)?, repeat: Wire::take(source)? }),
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
