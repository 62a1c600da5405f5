//! Choices for maps that leave things unsaid. Each is reported, with the way to overrule it.

use super::plan::LayerPlan;
use crate::Report;
use crate::meaning::{self, Meaning, ONE_WAY, SOLID, SideFile, Strength};
use crate::raw::{RawContent, RawLayer, RawMap};
use crate::text::quoted;

fn any_item(plans: &[LayerPlan], meaning: Meaning) -> bool {
    plans.iter().flat_map(|plan| &plan.items).any(|item| item.meaning == Some(meaning))
}

/// If nothing is marked as ground, takes the layer that looks most like it.
pub(super) fn find_ground(
    map: &RawMap,
    plans: &mut [LayerPlan],
    side_file: &SideFile,
    report: &mut Report,
) {
    if any_item(plans, SOLID) || any_item(plans, Meaning::Platform) {
        return;
    }
    // A map with nothing else to stand on may well keep its ground in "background".
    let nothing_to_stand_on = !any_item(plans, ONE_WAY);
    let candidates = map.layers.iter().zip(&*plans).filter_map(|(layer, plan)| {
        let trust = match plan.mark.map(|mark| (mark.meaning, mark.strength)) {
            None if !layer.style.decorates_int_grid => 2,
            Some((Meaning::Art, Strength::Hint)) if nothing_to_stand_on => {
                u8::from(meaning::is_foreground(layer.style.name()))
            }
            _ => return None,
        };
        let layer_meaning = plan.mark.map(|mark| mark.meaning);
        let footholds = footholds(layer, plan, layer_meaning)?;
        let (is_grid, holds_values) = match &layer.content {
            RawContent::Grid(grid) => (true, grid.holds_values),
            _ => (false, false),
        };
        let rank = (trust, holds_values, is_grid, layer.style.visible, footholds);
        Some((rank, layer, layer_meaning))
    });
    let Some((_, layer, layer_meaning)) = candidates.max_by_key(|&(rank, ..)| rank) else {
        return;
    };
    let is_chosen = |other: &RawLayer| {
        let is_same_layer = other.style.room != layer.style.room
            && other.style.name() == layer.style.name()
            && other.style.decorates_int_grid == layer.style.decorates_int_grid;
        std::ptr::eq(other, layer) || is_same_layer
    };
    for (layer, plan) in map.layers.iter().zip(plans).filter(|(other, _)| is_chosen(other)) {
        for item in &mut plan.items {
            if item.meaning == layer_meaning && can_be_ground(layer, item.index) {
                item.guess(SOLID);
            }
        }
    }
    let name = quoted(layer.style.name());
    let file = side_file.file_name();
    report.guess(format!(
        "nothing is marked as solid, so layer {name} is; choose another under [layers] in {file}"
    ));
}

fn can_be_ground(layer: &RawLayer, index: usize) -> bool {
    match &layer.content {
        RawContent::Objects { objects, .. } => {
            !objects[index].is_point() && objects[index].labels.class.is_empty()
        }
        _ => true,
    }
}

/// How many places a layer offers to stand on; a filled backdrop offers none.
fn footholds(layer: &RawLayer, plan: &LayerPlan, layer_meaning: Option<Meaning>) -> Option<usize> {
    let items = plan.items.iter();
    let usable =
        items.filter(|item| item.meaning == layer_meaning && can_be_ground(layer, item.index));
    let usable = Some(usable.count()).filter(|&count| count > 0)?;
    let RawContent::Grid(grid) = &layer.content else { return Some(usable) };
    let pairs = grid.cells.iter().zip(&grid.cells[grid.columns..]);
    Some(pairs.filter(|(above, cell)| above.is_none() && cell.is_some()).count())
}

/// "Platforms" are the ground in a map with no other, and one-way in a map that has some.
pub(super) fn resolve_platforms(
    map: &RawMap,
    plans: &mut [LayerPlan],
    side_file: &SideFile,
    report: &mut Report,
) {
    let is_platforms =
        |plan: &LayerPlan| plan.mark.is_some_and(|mark| mark.meaning == Meaning::Platform);
    let mut other_ground =
        plans.iter().filter(|plan| !is_platforms(plan)).flat_map(|plan| &plan.items);
    let (meaning, verdict) =
        if other_ground.any(|item| item.meaning == Some(SOLID) && !item.is_guessed) {
            (ONE_WAY, "one-way, as the map has other solid ground")
        } else {
            (SOLID, "solid, as the map has no other ground")
        };
    for (layer, plan) in map.layers.iter().zip(plans) {
        let table = if is_platforms(plan) { "layers" } else { "names" };
        let mut settled = false;
        for item in plan.items.iter_mut().filter(|item| item.meaning == Some(Meaning::Platform)) {
            item.meaning = Some(meaning);
            settled = true;
        }
        if settled {
            let name = quoted(layer.style.name());
            let file = side_file.file_name();
            report.guess(format!(
                "platforms in layer {name} are {verdict}; say otherwise under [{table}] in {file}"
            ));
        }
    }
}
