//! Makes the level's tile map, and ties it to the layers of the art.

use std::collections::{BTreeSet, HashMap};

use ledgehop_core::physics::TileId;

use super::art::ArtBuilder;
use super::plan::LayerPlan;
use super::tile_kinds::{Kinds, PendingKind};
use super::tile_owners::{Owners, corner_on_level_grid};
use super::tile_pictures::PictureFinder;
use crate::autotile::Pictures;
use crate::error::Result;
use crate::geometry::Rect;
use crate::loader::Loader;
use crate::tile_map::{FIRST_ID, MapTile, TerrainLayer, TileMap};
use crate::{Material, UNITS_PER_TILE as TILE};

/// The property that lists the names of the other tiles that a terrain draws no edge against.
const JOINS: &str = "joins";

/// Where the map's layers are in the level's art.
#[derive(Default)]
pub(super) struct ArtLayers {
    /// For each layer of the map, its index in the art if it is drawn.
    pub(super) of_map_layers: Vec<Option<u32>>,
    /// The layers that show collision in plain colours, for a map that shows no tiles.
    pub(super) of_collision: Vec<u32>,
}

/// The level's cells, which are the map's tiles `bounds`, and what fills each.
#[derive(Clone, Copy)]
pub(super) struct LevelCells<'a> {
    pub(super) bounds: Rect,
    pub(super) materials: &'a [Option<Material>],
}

pub(super) fn build(
    mut owners: Owners,
    cells: LevelCells,
    (plans, art_layers): (&[LayerPlan], &ArtLayers),
    has_chunks: bool,
    art: &mut ArtBuilder,
    loader: &mut Loader,
) -> Result<TileMap> {
    let (ids, owning_layers) = fill(&mut owners, cells);
    let mut layers = Vec::new();
    // For each layer of the map that holds terrain, the layer of the art that shows it.
    let mut shown_in = HashMap::new();
    let mut int_grids = HashMap::new();
    for &layer in &owning_layers {
        int_grids
            .extend(plans[layer].style.int_grid.map(|uid| ((plans[layer].style.room, uid), layer)));
    }
    for (plan, &index) in plans.iter().zip(&art_layers.of_map_layers) {
        let Some(index) = index else { continue };
        let decorated = plan.style.int_grid.and_then(|uid| int_grids.get(&(plan.style.room, uid)));
        if let Some(&layer) = decorated {
            shown_in.entry(layer).or_insert(index);
            layers.push(TerrainLayer { index, kept: Vec::new() });
        } else if owning_layers.contains(&plan.index) {
            shown_in.insert(plan.index, index);
            layers.push(TerrainLayer { index, kept: kept_cells(&owners, plan, art, cells.bounds) });
        }
    }
    let plain = art_layers.of_collision.iter();
    layers.extend(plain.map(|&index| TerrainLayer { index, kept: Vec::new() }));

    let mut kinds = owners.kinds;
    if has_chunks {
        kinds.add_mirror_images();
    }
    let layer_of = |kind: &PendingKind| shown_in.get(&kind.layer?).copied();
    let mut solids = kinds.list.iter().filter(|it| it.behaviour.material == Some(Material::Solid));
    let main_layer = solids.find_map(layer_of).or(layers.first().map(|layer| layer.index));
    let main_layer = main_layer.unwrap_or(art.layer_count());
    let finder = PictureFinder::new(art.map);
    let mut finished = Vec::new();
    for (kind, id) in kinds.list.iter().zip(FIRST_ID..) {
        // The nameless tiles of a stranger's hidden layer are mere markers.
        let is_marker =
            art.map.guesses() && kind.behaviour.name.is_empty() && layer_of(kind).is_none();
        let tile = MapTile {
            behaviour: kind.behaviour.clone(),
            pictures: if is_marker { Pictures::default() } else { finder.pictures(kind, art) },
            joins: joins(kind, &kinds),
            mirrored: kind.mirrored.unwrap_or(id),
            layer: layer_of(kind).unwrap_or(main_layer),
        };
        loader.memory.spend(size_of_val(&tile.pictures.choices[..]) + 2 * tile.joins.len())?;
        finished.push(tile);
    }
    let plain_stand_ins = stand_ins(&finished);
    Ok(TileMap { kinds: finished, cells: ids, layers, main_layer, plain_stand_ins })
}

/// The id in each cell, and the layers of the map that hold any of them.
fn fill(owners: &mut Owners, cells: LevelCells) -> (Vec<u16>, BTreeSet<usize>) {
    let Rect { min, max } = cells.bounds;
    let places = (min[1]..max[1]).flat_map(|y| (min[0]..max[0]).map(move |x| [x, y]));
    let mut layers = BTreeSet::new();
    let mut last_layer = None;
    let mut refilled = HashMap::new();
    let ids = places.zip(cells.materials).map(|(place, &material)| {
        let Some(owner) = owners.at(place) else { return 0 };
        if last_layer.replace(owner.layer) != Some(owner.layer) {
            layers.insert(usize::from(owner.layer));
        }
        if owners.kinds.get(owner.kind).behaviour.material == material {
            return owner.kind;
        }
        let other = || owners.kinds.with_material(owner.kind, material);
        *refilled.entry((owner.kind, material)).or_insert_with(other)
    });
    (ids.collect(), layers)
}

/// The level's cells in which a layer has a tile that is not the terrain's.
fn kept_cells(owners: &Owners, plan: &LayerPlan, art: &ArtBuilder, bounds: Rect) -> Vec<u32> {
    let mut kept = Vec::new();
    let Some(grid) = plan.content.grid() else { return kept };
    let Some([left, top]) = corner_on_level_grid(art.map, plan, grid) else { return kept };
    for (y, row) in (top..).zip(grid.rows()) {
        for (x, _) in (left..).zip(row).filter(|(_, tile)| tile.is_some()) {
            if owners.at([x, y]).is_some_and(|owner| usize::from(owner.layer) != plan.index) {
                kept.push(((y - bounds.min[1]) * bounds.size()[0] + x - bounds.min[0]) as u32);
            }
        }
    }
    kept
}

/// A terrain runs on into itself, into tiles of its own name, and into those that it lists.
fn joins(kind: &PendingKind, all: &Kinds) -> Vec<u16> {
    if kind.terrain == 0 {
        return Vec::new();
    }
    let listed = kind.behaviour.properties.get(JOINS).into_iter().flat_map(|it| it.split(','));
    let mut names = BTreeSet::from_iter(listed.map(str::trim).chain([&*kind.behaviour.name]));
    names.remove("");
    let is_joined = |other: &PendingKind| {
        other.terrain == kind.terrain || names.contains(&*other.behaviour.name)
    };
    all.list.iter().zip(FIRST_ID..).filter(|(it, _)| is_joined(it)).map(|(_, id)| id).collect()
}

/// For each plain tile, the first kind that has a picture and the same collision. Auto-tiled kinds
/// come first, since they are a map's ordinary ground.
fn stand_ins(kinds: &[MapTile]) -> [u16; FIRST_ID as usize] {
    let mut stand_ins = [0; FIRST_ID as usize];
    let drawn = kinds.iter().zip(FIRST_ID..).filter(|(kind, _)| !kind.pictures.choices.is_empty());
    let mut drawn = Vec::from_iter(drawn);
    drawn.sort_by_key(|(kind, _)| kind.pictures.terrain == 0);
    for (kind, id) in drawn {
        let behaviour = kind.behaviour.canonical();
        let plain = match (behaviour.material, &behaviour.shapes[..]) {
            (Some(material), []) => TileId::plain(Some(material.surface())),
            (None, [shape]) if shape.material == Material::Solid => match shape.points[..] {
                [[0, TILE], [TILE, 0], [TILE, TILE]] => TileId::SLOPE_UP,
                [[0, 0], [0, TILE], [TILE, TILE]] => TileId::SLOPE_DOWN,
                _ => continue,
            },
            _ => continue,
        };
        let stand_in = &mut stand_ins[usize::from(plain.0)];
        if *stand_in == 0 {
            *stand_in = id;
        }
    }
    stand_ins
}
