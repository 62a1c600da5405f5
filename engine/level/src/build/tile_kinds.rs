//! Collects the kinds of tile that a level's terrain can hold.

use std::collections::{HashMap, HashSet};

use super::colliders::Colliders;
use super::scaled_map::ScaledMap;
use super::{literal_plan, tile_behaviour};
use crate::error::Result;
use crate::limits::MAX_TILE_KINDS;
use crate::loader::Loader;
use crate::meaning::Meaning;
use crate::raw::LayerStyle;
use crate::tile_map::{Behaviour, FIRST_ID};
use crate::value::Fields;
use crate::{Material, TileRef};

/// A kind of tile before it has its pictures.
#[derive(Clone)]
pub(super) struct PendingKind {
    pub(super) behaviour: Behaviour,
    /// The first of the map's tiles that is of this kind.
    pub(super) tile: TileRef,
    /// The number of its terrain, or 0 if it is always drawn as `tile`.
    pub(super) terrain: u32,
    /// The index of the first of the map's layers that it is on.
    pub(super) layer: Option<usize>,
    pub(super) mirrored: Option<u16>,
}

/// What tells apart two kinds that behave alike.
#[derive(PartialEq, Eq, Hash)]
enum Look {
    Terrain(u32),
    /// An image's id, a rectangle of that image, and its flips.
    Picture(Option<usize>, [u32; 4], u32),
}

pub(super) struct Kinds<'a> {
    map: ScaledMap<'a>,
    pub(super) list: Vec<PendingKind>,
    ids: HashMap<(Behaviour, Look), u16>,
    /// The indexes of the map's tiles that already have a kind.
    seen: HashSet<usize>,
}

impl<'a> Kinds<'a> {
    pub(super) fn new(map: ScaledMap<'a>) -> Self {
        Self { map, list: Vec::new(), ids: HashMap::new(), seen: HashSet::new() }
    }

    pub(super) fn get(&self, id: u16) -> &PendingKind {
        &self.list[usize::from(id - FIRST_ID)]
    }

    /// The id of `tile` where it is made of `material`, or `None` if there are too many kinds.
    pub(super) fn add_tile(
        &mut self,
        tile: TileRef,
        material: Option<Material>,
        layer: Option<usize>,
        colliders: &mut Colliders,
        loader: &mut Loader,
    ) -> Result<Option<u16>> {
        if self.list.len() >= MAX_TILE_KINDS {
            if !self.map.guesses() {
                let warning = format!("tiles past the first {MAX_TILE_KINDS} kinds have no names");
                loader.report.warn(warning);
            }
            return Ok(None);
        }
        let map = self.map;
        let inherited = layer.map(|it| layer_values(&map.raw.layers[it].style)).unwrap_or_default();
        loader.memory.spend(inherited.heap_size() + map.tile(tile).labels.values.heap_size())?;
        let mut describe =
            |tile| tile_behaviour::describe(map, colliders, tile, material, &inherited);
        let upright = TileRef::new(tile.index());
        let mut kind =
            PendingKind { behaviour: describe(tile)?, tile, terrain: 0, layer, mirrored: None };
        if let Some(mark) = &map.tile(tile).terrain {
            let unflipped =
                if tile == upright { kind.behaviour.clone() } else { describe(upright)? };
            if unflipped.canonical() == kind.behaviour.canonical() {
                kind = PendingKind {
                    behaviour: unflipped,
                    tile: upright,
                    terrain: mark.terrain,
                    ..kind
                };
            }
        }
        self.seen.insert(tile.index());
        Ok(Some(self.intern(kind)))
    }

    /// The kind that is like `id`, but whose cell another layer or an object fills with `material`.
    pub(super) fn with_material(&mut self, id: u16, material: Option<Material>) -> u16 {
        let mut kind = self.get(id).clone();
        kind.behaviour.material = material;
        self.intern(kind)
    }

    /// Adds the tiles that say something of themselves, but are in no layer of terrain.
    pub(super) fn add_spares(
        &mut self,
        colliders: &mut Colliders,
        loader: &mut Loader,
    ) -> Result<()> {
        let tiles = &self.map.raw.tiles;
        let frames = tiles.iter().flat_map(|tile| &tile.frames);
        let frames: HashSet<_> = frames.map(|&(frame, _)| &self.map.tile(frame).address).collect();
        // A painted terrain may have its collision from its layer, which its spare edges lack.
        let painted = self.list.iter().filter(|kind| kind.terrain != 0);
        let painted: HashSet<_> =
            painted.map(|it| (it.terrain, it.behaviour.name.clone())).collect();
        for (index, tile) in tiles.iter().enumerate() {
            let is_described = !tile.name().is_empty()
                || !tile.labels.values.0.is_empty()
                || !tile.colliders.is_empty();
            let is_painted = tile.colliders.iter().all(|it| it.fills_tile())
                && (tile.terrain.as_ref())
                    .is_some_and(|mark| painted.contains(&(mark.terrain, tile.name().to_owned())));
            let is_frame = tile.frames.is_empty() && frames.contains(&tile.address);
            if !is_described || is_painted || is_frame || self.seen.contains(&index) {
                continue;
            }
            let material = match literal_plan::tile_meaning(self.map, tile)? {
                Some(Meaning::Material(material)) => Some(material),
                Some(Meaning::Entity(_)) => continue,
                // A stranger's map is not made larger by scenery that it does not use.
                _ if self.map.guesses() && tile.terrain.is_some() => continue,
                _ => None,
            };
            self.add_tile(TileRef::new(index), material, None, colliders, loader)?;
        }
        Ok(())
    }

    /// Gives each kind that is not symmetrical a mirror image: the map's own if it has one.
    pub(super) fn add_mirror_images(&mut self) {
        let mut by_behaviour = HashMap::new();
        for (kind, id) in self.list.iter().zip(FIRST_ID..) {
            by_behaviour.entry(kind.behaviour.canonical()).or_insert(id);
        }
        for (at, id) in (0..self.list.len()).zip(FIRST_ID..) {
            let kind = self.list[at].clone();
            let behaviour = tile_behaviour::mirrored(&kind.behaviour);
            let wanted = behaviour.canonical();
            if wanted == kind.behaviour.canonical() {
                continue;
            }
            let known = by_behaviour.get(&wanted).copied().filter(|_| !wanted.name.is_empty());
            let tile = kind.tile.mirrored();
            let image = PendingKind { behaviour, tile, terrain: 0, mirrored: Some(id), ..kind };
            self.list[at].mirrored = Some(known.unwrap_or_else(|| self.intern(image)));
        }
    }

    /// Ids cannot run out: each of the limited kinds has at most six materials and a mirror image.
    fn intern(&mut self, kind: PendingKind) -> u16 {
        let source = self.map.tile(kind.tile);
        let look = match kind.terrain {
            0 => Look::Picture(source.image.map(|it| it.id), source.source_px, kind.tile.flips()),
            terrain => Look::Terrain(terrain),
        };
        *self.ids.entry((kind.behaviour.clone(), look)).or_insert_with(|| {
            self.list.push(kind);
            FIRST_ID + self.list.len() as u16 - 1
        })
    }
}

/// The properties of a layer and its groups, which its tiles inherit.
fn layer_values(style: &LayerStyle) -> Fields {
    style.labels.iter().flat_map(|labels| labels.values.0.iter().cloned()).collect()
}
