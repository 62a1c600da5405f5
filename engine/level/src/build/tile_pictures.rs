//! Gives each kind of tile the pictures that it can be drawn with.

use std::collections::{HashMap, HashSet};

use super::art::ArtBuilder;
use super::scaled_map::ScaledMap;
use super::tile_kinds::PendingKind;
use crate::TileRef;
use crate::autotile::{Picture, Pictures};
use crate::limits::MAX_TERRAIN_PICTURES;
use crate::raw::RawTile;

pub(super) struct PictureFinder<'a> {
    map: ScaledMap<'a>,
    /// The indexes of the map's tiles that auto-tiling may pick, by their terrains.
    by_terrain: HashMap<u32, Vec<usize>>,
}

impl<'a> PictureFinder<'a> {
    pub(super) fn new(map: ScaledMap<'a>) -> Self {
        let mut by_terrain = HashMap::<u32, Vec<usize>>::new();
        // Each map of a world reads its tilesets anew.
        let mut addresses = HashSet::new();
        for (index, tile) in map.raw.tiles.iter().enumerate() {
            if let Some(mark) = tile.terrain.as_ref().filter(|mark| mark.weight > 0)
                && addresses.insert(&tile.address)
            {
                by_terrain.entry(mark.terrain).or_default().push(index);
            }
        }
        for tiles in by_terrain.values_mut() {
            // Variants must not depend on the order in which a map happens to use its tiles.
            tiles.sort_by_key(|&index| map.raw.tiles[index].terrain.as_ref().map(|it| it.id));
            tiles.truncate(MAX_TERRAIN_PICTURES);
        }
        Self { map, by_terrain }
    }

    pub(super) fn pictures(&self, kind: &PendingKind, art: &mut ArtBuilder) -> Pictures {
        let own = self.map.tile(kind.tile);
        let members = self.by_terrain.get(&kind.terrain).into_iter().flatten();
        let mut choices = Vec::new();
        let mut turned = Vec::new();
        for &index in members.filter(|&&index| behave_alike(own, &self.map.raw.tiles[index])) {
            let Some(mark) = &self.map.raw.tiles[index].terrain else { continue };
            let Some(tile) = art.show_spare(TileRef::new(index)) else { continue };
            let picture = Picture { tile, sides: mark.sides, weight: mark.weight };
            choices.push(picture);
            turned.extend(mark.allowed_flips.iter().map(|&flips| flipped(picture, flips)));
        }
        if choices.is_empty() {
            let only = art.show_spare(own.icon.unwrap_or(kind.tile));
            let only = only.map(|tile| Picture { tile, sides: [0; 8], weight: 1 });
            return Pictures { terrain: 0, choices: only.into_iter().collect() };
        }
        let drawn = HashSet::<[u32; 8]>::from_iter(choices.iter().map(|picture| picture.sides));
        choices.extend(turned.into_iter().filter(|picture| !drawn.contains(&picture.sides)));
        choices.truncate(MAX_TERRAIN_PICTURES);
        choices.sort_by_key(|picture| picture.weight);
        Pictures { terrain: kind.terrain, choices }
    }
}

fn behave_alike(a: &RawTile, b: &RawTile) -> bool {
    fn outlines(tile: &RawTile) -> impl Iterator<Item = &[[f64; 2]]> {
        tile.colliders.iter().filter(|it| !it.fills_tile()).map(|it| &it.points[..])
    }
    a.name() == b.name() && a.labels.values == b.labels.values && outlines(a).eq(outlines(b))
}

fn flipped(picture: Picture, [x, y, diagonal]: [bool; 3]) -> Picture {
    let mut sides = picture.sides;
    // Each flip is a reflection of the ring of sides, which starts at the top.
    for (is_set, axis) in [(diagonal, 14), (x, 8), (y, 12)] {
        if is_set {
            sides = std::array::from_fn(|at| sides[(axis - at) % 8]);
        }
    }
    Picture { tile: picture.tile.flipped(x, y, diagonal), sides, ..picture }
}
