//! Decides what each tile and object means, before anything is placed.

use std::collections::HashSet;

use super::plan::{Certainty, ItemPlan, LayerPlan};
use super::scaled_map::ScaledMap;
use super::{dead_zones, enemy_markers, spawners};
use crate::meaning::{self, Mark, Meaning, SOLID, Strength, within};
use crate::raw::{Collider, Grid, Labels, LayerStyle, Object, Outline, RawLayer, RawTile};
use crate::text::{counted, normalise, quoted};
use crate::{EntityKind, Material, Report};

const SPAWN: Meaning = Meaning::Entity(EntityKind::Spawn);

/// A layer with more unmarked tiles than this is a place, such as "start area", and not spawns.
const MAX_SPAWN_TILES: usize = 16;

struct Planner<'a> {
    map: ScaledMap<'a>,
    tile_marks: Vec<Option<Mark>>,
    /// For each tile, whether its own labels or shapes make it a solid block.
    marked_blocks: Vec<bool>,
    /// Ids of the objects that others refer to.
    targets: HashSet<&'a str>,
}

/// One plan for each layer.
pub(super) fn plan<'a>(map: ScaledMap<'a>, report: &mut Report) -> Vec<LayerPlan<'a>> {
    let ScaledMap { raw, side_file, .. } = map;
    let targets = raw.objects().flat_map(|(_, object)| {
        object.labels.references.iter().filter_map(|name| object.labels.properties.get(name))
    });
    let tile_marks =
        raw.tiles.iter().enumerate().map(|(index, tile)| match map.slopes.get(&index) {
            Some(_) => meaning::of_slope_tile(tile, side_file),
            None => meaning::of_tile(tile, side_file),
        });
    let tile_marks = Vec::from_iter(tile_marks);
    let marked_blocks = raw.tiles.iter().zip(&tile_marks).map(|(tile, mark)| {
        mark.is_some_and(|mark| mark.meaning == SOLID)
            || tile.colliders.iter().any(Collider::fills_tile)
    });
    let marked_blocks = marked_blocks.collect();
    let targets = targets.map(String::as_str).collect();
    let planner = Planner { map, tile_marks, marked_blocks, targets };
    let mut plans = Vec::new();
    for (index, RawLayer { style, content }) in raw.layers.iter().enumerate() {
        // A layer that moves with the camera cannot be stood on.
        let scenery = style.has_parallax().then(|| Mark::new(Meaning::Art, Strength::Explicit));
        let labelled = meaning::of_layer(style, side_file);
        let mark = labelled.filter(|mark| mark.strength != Strength::Hint).or(scenery).or(labelled);
        let mut plan = LayerPlan { index, style, content, mark, items: Vec::new() };
        plan.items = match content.grid() {
            Some(grid) => planner.grid(&plan, grid, report),
            None => planner.objects(&plan, report),
        };
        plans.push(plan);
    }
    drop_spawners(&mut plans);
    if !raw.is_exact() {
        spawners::set_aside(&mut plans, report);
        enemy_markers::set_aside(map, &mut plans, report);
        dead_zones::mark(map, &mut plans, report);
    }
    plans
}

/// A layer of several "meteor spawns" is not for players if the map has another spawn.
fn drop_spawners(plans: &mut [LayerPlan]) {
    let is_spawner = |plan: &LayerPlan| {
        plan.mark.is_some_and(|it| (it.meaning, it.strength) == (SPAWN, Strength::Explicit))
            && plan.items.len() > 1
            && meaning::may_spawn_others(plan.style.name())
    };
    let mut others = plans.iter().filter(|plan| !is_spawner(plan)).flat_map(|plan| &plan.items);
    if others.any(|item| item.meaning == Some(SPAWN)) {
        for item in plans.iter_mut().filter(|plan| is_spawner(plan)).flat_map(|it| &mut it.items) {
            item.meaning.take_if(|meaning| *meaning == SPAWN);
        }
    }
}

impl<'a> Planner<'a> {
    fn grid(&self, plan: &LayerPlan, grid: &Grid, report: &mut Report) -> Vec<ItemPlan<'a>> {
        let LayerPlan { style, mark: layer, .. } = *plan;
        let used = grid.tile_counts(self.map.raw.tiles.len());
        let is_bare = |index: usize| {
            self.tile_marks[index].is_none()
                && self.map.raw.tiles[index].colliders.is_empty()
                && !self.map.slopes.contains_key(&index)
        };
        let total = |test: &dyn Fn(usize) -> bool| -> usize {
            used.iter().filter(|&&(index, _)| test(index)).map(|&(_, count)| count).sum()
        };
        let bare = total(&is_bare);
        let layer = layer.filter(|mark| mark.meaning != SPAWN || bare <= MAX_SPAWN_TILES);
        // An author who marks solid blocks one by one means the unmarked tiles as scenery.
        let bare_is_art = only_suggests_ground(layer)
            && !grid.holds_values
            && (1..total(&|index| self.marked_blocks[index])).contains(&bare);
        if bare_is_art {
            report_scenery(style, bare, report);
        }
        let is_collision = layer.is_some_and(|mark| mark.meaning == SOLID);
        let is_exit_layer = is_exit_layer(style);
        let item = |&(index, count): &(usize, usize)| {
            let tile = &self.map.raw.tiles[index];
            // In a layer of collision, a value called "fg" is the ground and not the scenery.
            let is_front =
                grid.holds_values && is_collision && meaning::is_foreground(&tile.labels.name);
            let own = self.tile_marks[index]
                .filter(|mark| !(is_front && mark.strength == Strength::Hint));
            let meaning = if bare_is_art && is_bare(index) {
                Some(Meaning::Art)
            } else {
                decide(own, layer, Some(tile))
            };
            let is_exit =
                meaning.is_none() && (is_exit_layer || meaning::suggests_exit(&tile.labels));
            ItemPlan {
                index,
                count,
                labels: &tile.labels,
                object: None,
                meaning,
                certainty: certainty(own, layer),
                is_path_marker: false,
                is_exit,
                is_enemy_marker: false,
                is_forced: is_forced(own, layer),
            }
        };
        used.iter().map(item).collect()
    }

    fn objects(&self, plan: &LayerPlan<'a>, report: &mut Report) -> Vec<ItemPlan<'a>> {
        let LayerPlan { style, content, mark: layer, .. } = *plan;
        let objects = content.objects();
        let own: Vec<_> = objects.iter().map(|object| self.own_mark(object, layer)).collect();
        // If a layer called "Player" holds a marked spawn, its other objects are not spawns.
        let names_its_spawn = own.iter().flatten().any(|mark| mark.meaning == SPAWN);
        let layer = layer.filter(|mark| !(names_its_spawn && mark.meaning == SPAWN));
        let is_bare = |object: &Object, own: Option<Mark>| {
            own.is_none()
                && object.tile.is_some_and(|tile| self.map.tile(tile).colliders.is_empty())
        };
        let bare = objects.iter().zip(&own).filter(|&(object, &own)| is_bare(object, own)).count();
        let marks_solids = objects.iter().zip(&own).any(|(object, own)| {
            object.tile.is_some()
                && own.is_some_and(|own| (own.meaning, own.strength) == (SOLID, Strength::Explicit))
        });
        let bare_is_art = only_suggests_ground(layer) && marks_solids && bare > 0;
        if bare_is_art {
            report_scenery(style, bare, report);
        }
        let is_exit_layer = is_exit_layer(style);
        // In any language, a layer of just two points holds a start and an end.
        let is_pair = names_its_spawn
            && objects.len() == 2
            && objects.iter().all(|it| it.is_point() && it.labels.class.is_empty());
        let item = |(index, (object, own)): (usize, (&'a Object, Option<Mark>))| {
            let is_path_marker = object.tile.is_none()
                && (object.is_point() || !object.is_closed())
                && self.targets.contains(object.id.as_str());
            let tile = object.tile.map(|tile| self.map.tile(tile));
            let is_forced = is_forced(own, layer);
            let is_named_exit = own.is_none()
                && !is_path_marker
                && !is_forced
                && meaning::suggests_exit(&object.labels);
            let meaning = match decide(own, layer.filter(|_| !is_path_marker), tile) {
                Some(SOLID) if is_named_exit && names_its_spawn => None,
                Some(SPAWN) if !is_forced && meaning::spawned_instead(&object.labels).is_some() => {
                    let word = meaning::spawned_instead(&object.labels).unwrap_or_default();
                    let mark = meaning::of_labels(&Labels::named(word), self.map.side_file);
                    mark.map(|mark| mark.meaning).filter(|it| matches!(it, Meaning::Entity(_)))
                }
                _ if bare_is_art && is_bare(object, own) => Some(Meaning::Art),
                Some(Meaning::Platform) if travels(object) => {
                    Some(Meaning::Entity(EntityKind::MovingPlatform))
                }
                Some(Meaning::Entity(_)) if is_path_marker && !object.is_closed() => None,
                Some(SOLID | Meaning::Platform) if object.is_point() => None,
                meaning => meaning,
            };
            let is_exit =
                meaning.is_none() && !is_path_marker && (is_named_exit || is_exit_layer || is_pair);
            ItemPlan {
                index,
                count: 1,
                labels: &object.labels,
                object: Some(object),
                meaning,
                certainty: certainty(own, layer),
                is_path_marker,
                is_exit,
                is_enemy_marker: false,
                is_forced,
            }
        };
        objects.iter().zip(own).enumerate().map(item).collect()
    }

    fn own_mark(&self, object: &Object, layer: Option<Mark>) -> Option<Mark> {
        let by_id = self.map.side_file.objects.apply(&object.id);
        let mark = by_id.or_else(|| meaning::of_labels(&object.labels, self.map.side_file));
        if object.outline == Outline::Text {
            let sign = Mark::new(Meaning::Entity(EntityKind::Sign), Strength::Explicit);
            return mark.filter(|mark| mark.strength == Strength::Forced).or(Some(sign));
        }
        let of_tile = object.tile.and_then(|tile| self.tile_marks[tile.index()]);
        within(mark, of_tile.filter(|&tile| !is_overruled_by_layer(tile, layer)))
    }
}

/// In a layer of coins, goals or hazards, it does not matter whether an object's tile collides.
fn is_overruled_by_layer(tile: Mark, layer: Option<Mark>) -> bool {
    use EntityKind::{Coin, Goal};
    let is_touched = |meaning| {
        matches!(meaning, Meaning::Entity(Coin | Goal) | Meaning::Material(Material::Hazard))
    };
    matches!(tile.meaning, SOLID | Meaning::Art)
        && tile.strength == Strength::Explicit
        && layer.is_some_and(|layer| is_touched(layer.meaning))
}

fn certainty(own: Option<Mark>, layer: Option<Mark>) -> Certainty {
    let meaning = within(own, layer).map(|mark| mark.meaning);
    let states_it = |mark: &Mark| mark.strength != Strength::Hint && Some(mark.meaning) == meaning;
    if own.iter().chain(&layer).any(states_it) { Certainty::Stated } else { Certainty::Implied }
}

fn is_forced(own: Option<Mark>, layer: Option<Mark>) -> bool {
    [own, layer].iter().flatten().any(|mark| mark.strength == Strength::Forced)
}

fn is_exit_layer(style: &LayerStyle) -> bool {
    style.labels.last().is_some_and(|labels| meaning::suggests_exit(labels))
}

fn only_suggests_ground(layer: Option<Mark>) -> bool {
    layer.is_some_and(|mark| {
        matches!((mark.meaning, mark.strength), (Meaning::Platform, _) | (SOLID, Strength::Hint))
    })
}

fn report_scenery(style: &LayerStyle, bare: usize, report: &mut Report) {
    let name = quoted(style.name());
    let bare = counted(bare, "unmarked tile");
    report.guess(format!(
        "layer {name} marks its solid tiles one by one, which leaves {bare} as art"
    ));
}

fn travels(object: &Object) -> bool {
    let mut names = object.labels.properties.keys().map(|name| normalise(name));
    !object.path_px.is_empty() || names.any(|name| matches!(&*name, "path" | "dx" | "dy"))
}

/// A tile with collision shapes is solid unless something says otherwise.
fn decide(own: Option<Mark>, layer: Option<Mark>, tile: Option<&RawTile>) -> Option<Meaning> {
    let shaped = tile.is_some_and(|tile| !tile.colliders.is_empty());
    within(own, layer).map(|mark| mark.meaning).or(shaped.then_some(SOLID))
}
