//! Makes hazards of dead zones and pits.

use super::plan::{Certainty, ItemPlan, LayerPlan};
use super::scaled_map::ScaledMap;
use super::things::{Thing, things};
use super::tile_layers::TileLayer;
use crate::geometry::add;
use crate::meaning::{self, Meaning, SOLID};
use crate::text::quoted;
use crate::{EntityKind, Material, Report};

pub(super) fn mark(map: ScaledMap, plans: &mut [LayerPlan], report: &mut Report) {
    let mut found = Vec::new();
    for plan in plans.iter() {
        let of_layer = [false, true].map(|is_picture| {
            // A group called "the pit" is a part of the map, so only the layer's own labels count.
            let labels = plan.style.labels.last().filter(|_| !plan.style.decorates_int_grid);
            labels.is_some_and(|labels| meaning::dead_zone_label(labels, is_picture).is_some())
        });
        for (place, item) in plan.items.iter().enumerate().filter(|(_, it)| is_open(plan, it)) {
            let is_picture = plan.is_picture(item);
            let label = meaning::dead_zone_label(item.labels, is_picture);
            // Ground that is drawn around a pit is still ground.
            let by_layer = of_layer[usize::from(is_picture)]
                && item.meaning == plan.mark.map(|mark| mark.meaning);
            if label.is_some() || by_layer {
                found.push((plan.index, place, label));
            }
        }
    }
    if found.is_empty() {
        return;
    }
    let spawns = things(map.raw, plans, |kind| kind == EntityKind::Spawn);
    for (layer, place, label) in found {
        let plan = &plans[layer];
        // A camera has a dead zone too, and that is where the player starts.
        if covers_any(plan, &plan.items[place], &spawns) {
            continue;
        }
        let (subject, table) = match label {
            Some(label) => (format!("things called {}", quoted(label)), "names"),
            None => (format!("the things in layer {}", quoted(plan.style.name())), "layers"),
        };
        let guess = format!("{subject} are dead zones, so they are hazards");
        report.guess_with_remedy(&guess, &format!("say otherwise under [{table}]"));
        let item = &mut plans[layer].items[place];
        item.meaning = Some(Meaning::Material(Material::Hazard));
        item.certainty = Certainty::Implied;
    }
}

/// Whether nothing says better what an item is. Its name may have made it solid, as "out of bounds"
/// does, and so may a layer of collision that holds all of a map's shapes.
fn is_open(plan: &LayerPlan, item: &ItemPlan) -> bool {
    let is_shape = item.object.is_some_and(|object| object.tile.is_none());
    let is_free = match item.meaning {
        None => !item.is_path_marker && !item.is_enemy_marker,
        Some(SOLID) => !plan.is_picture(item) || !plan.style.visible,
        Some(meaning) => is_shape && meaning == Meaning::Entity(EntityKind::Crate),
    };
    is_free && !item.is_forced && item.object.is_none_or(|object| !object.is_point())
}

fn covers_any(plan: &LayerPlan, item: &ItemPlan, spawns: &[Thing]) -> bool {
    let mut points = spawns.iter().map(|spawn| spawn.body_px);
    match (item.object, plan.content.grid()) {
        (Some(object), _) => {
            let [min, max] = object.extent_px().map(|at| add(at, plan.style.offset_px));
            points.any(|point| (0..2).all(|axis| (min[axis]..max[axis]).contains(&point[axis])))
        }
        (None, Some(grid)) => {
            let mut held = points.filter_map(|point| TileLayer { plan, grid }.any_item_at(point));
            held.any(|held| held.index == item.index)
        }
        (None, None) => false,
    }
}
