//! Choices for maps that leave things unsaid. Each is reported, with the way to overrule it.

use super::plan::Plan;
use crate::Report;
use crate::draft::{Draft, DraftContent, DraftLayer};
use crate::meaning::{self, Meaning, ONE_WAY, SOLID, SideFile, Strength};
use crate::text::quoted;

fn any_part(plans: &[Plan], meaning: Meaning) -> bool {
    plans.iter().flat_map(|plan| &plan.parts).any(|part| part.meaning == Some(meaning))
}

/// If nothing is marked as ground, takes the layer that looks most like it.
pub(super) fn find_ground(
    draft: &Draft,
    plans: &mut [Plan],
    side_file: &SideFile,
    report: &mut Report,
) {
    if any_part(plans, SOLID) || any_part(plans, Meaning::Platform) {
        return;
    }
    // A map with nothing else to stand on may well keep its ground in "background".
    let nothing_to_stand_on = !any_part(plans, ONE_WAY);
    let candidates = draft.layers.iter().zip(&*plans).filter_map(|(layer, plan)| {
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
            DraftContent::Grid(grid) => (true, grid.holds_values),
            _ => (false, false),
        };
        let rank = (trust, holds_values, is_grid, layer.style.visible, footholds);
        Some((rank, layer, layer_meaning))
    });
    let Some((_, layer, layer_meaning)) = candidates.max_by_key(|&(rank, ..)| rank) else {
        return;
    };
    let is_chosen = |other: &DraftLayer| {
        let is_its_twin = other.style.room != layer.style.room
            && other.style.name() == layer.style.name()
            && other.style.decorates_int_grid == layer.style.decorates_int_grid;
        std::ptr::eq(other, layer) || is_its_twin
    };
    for (layer, plan) in draft.layers.iter().zip(plans).filter(|(other, _)| is_chosen(other)) {
        for part in &mut plan.parts {
            if part.meaning == layer_meaning && can_be_ground(layer, part.index) {
                part.guess(SOLID);
            }
        }
    }
    let name = quoted(layer.style.name());
    let file = side_file.file_name();
    report.guess(format!(
        "nothing is marked as solid, so layer {name} is; choose another under [layers] in {file}"
    ));
}

fn can_be_ground(layer: &DraftLayer, index: usize) -> bool {
    match &layer.content {
        DraftContent::Objects { objects, .. } => {
            !objects[index].is_point() && objects[index].labels.class.is_empty()
        }
        _ => true,
    }
}

/// How many places a layer offers to stand on; a filled backdrop offers none.
fn footholds(layer: &DraftLayer, plan: &Plan, layer_meaning: Option<Meaning>) -> Option<usize> {
    let parts = plan.parts.iter();
    let usable =
        parts.filter(|part| part.meaning == layer_meaning && can_be_ground(layer, part.index));
    let usable = Some(usable.count()).filter(|&count| count > 0)?;
    let DraftContent::Grid(grid) = &layer.content else { return Some(usable) };
    let pairs = grid.cells.iter().zip(&grid.cells[grid.columns..]);
    Some(pairs.filter(|(above, cell)| above.is_none() && cell.is_some()).count())
}

/// "Platforms" are the ground in a map with no other, and one-way in a map that has some.
pub(super) fn settle_platforms(
    draft: &Draft,
    plans: &mut [Plan],
    side_file: &SideFile,
    report: &mut Report,
) {
    let is_platforms =
        |plan: &Plan| plan.mark.is_some_and(|mark| mark.meaning == Meaning::Platform);
    let mut other_ground =
        plans.iter().filter(|plan| !is_platforms(plan)).flat_map(|plan| &plan.parts);
    let (meaning, verdict) =
        if other_ground.any(|part| part.meaning == Some(SOLID) && !part.is_guessed) {
            (ONE_WAY, "one-way, as the map has other solid ground")
        } else {
            (SOLID, "solid, as the map has no other ground")
        };
    for (layer, plan) in draft.layers.iter().zip(plans) {
        let table = if is_platforms(plan) { "layers" } else { "names" };
        let mut settled = false;
        for part in plan.parts.iter_mut().filter(|part| part.meaning == Some(Meaning::Platform)) {
            part.meaning = Some(meaning);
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
