//! Decides what the ground is in a map that does not say.

use super::plan::{ItemPlan, LayerPlan, items};
use super::slope_tiles::SlopeTiles;
use crate::Report;
use crate::meaning::{self, Meaning, ONE_WAY, SOLID, Strength};
use crate::text::quoted;

/// If nothing is marked as ground, takes the layer that looks most like it.
pub(super) fn find_ground(plans: &mut [LayerPlan], report: &mut Report) {
    let map_has = |meaning| items(plans).any(|item| item.meaning == Some(meaning));
    if map_has(SOLID) || map_has(Meaning::Platform) {
        return;
    }
    // A map with nothing else to stand on may well keep its ground in "background".
    let nothing_to_stand_on = !map_has(ONE_WAY);
    let candidates = plans.iter().filter_map(|plan| {
        let LayerPlan { style, content, mark, .. } = *plan;
        let trust = match mark.map(|mark| (mark.meaning, mark.strength)) {
            None if !style.decorates_int_grid => 2,
            Some((Meaning::Art, Strength::Hint)) if nothing_to_stand_on => {
                u8::from(meaning::is_foreground(style.name()))
            }
            _ => return None,
        };
        let layer_meaning = mark.map(|mark| mark.meaning);
        // An IntGrid outranks a grid of tiles, which outranks a layer of objects.
        let holds_values = content.grid().map(|grid| grid.holds_values);
        let rank = (trust, holds_values, style.visible, footholds(plan, layer_meaning)?);
        Some((rank, style, layer_meaning))
    });
    let Some((_, chosen, layer_meaning)) = candidates.max_by_key(|&(rank, ..)| rank) else {
        return;
    };
    for LayerPlan { style, items, .. } in plans {
        let is_same_in_other_room = style.room != chosen.room
            && style.name() == chosen.name()
            && style.decorates_int_grid == chosen.decorates_int_grid;
        if std::ptr::eq(*style, chosen) || is_same_in_other_room {
            for item in items.iter_mut().filter(|item| can_be_ground(item, layer_meaning)) {
                item.guess(SOLID);
            }
        }
    }
    let guess = format!("nothing is marked as solid, so layer {} is", quoted(chosen.name()));
    report.guess_with_remedy(&guess, "choose another under [layers]");
}

fn can_be_ground(item: &ItemPlan, layer_meaning: Option<Meaning>) -> bool {
    item.meaning == layer_meaning
        && !item.is_enemy_marker
        && item.object.is_none_or(|object| !object.is_point() && object.labels.class.is_empty())
}

/// How many places a layer offers to stand on; a filled backdrop offers none.
fn footholds(plan: &LayerPlan, layer_meaning: Option<Meaning>) -> Option<usize> {
    let usable = plan.items.iter().filter(|item| can_be_ground(item, layer_meaning));
    let usable = Some(usable.count()).filter(|&count| count > 0)?;
    let Some(grid) = plan.content.grid() else { return Some(usable) };
    let pairs = grid.cells.iter().zip(&grid.cells[grid.columns..]);
    Some(pairs.filter(|(above, cell)| above.is_none() && cell.is_some()).count())
}

/// A slope in an unmarked layer is solid, unless the map has a layer that is marked as its collision.
pub(super) fn add_slopes(plans: &mut [LayerPlan], slopes: &SlopeTiles) {
    let mut marks = plans.iter().filter_map(|plan| plan.mark);
    if marks.any(|mark| mark.meaning == SOLID && mark.strength != Strength::Hint) {
        return;
    }
    let grids =
        plans.iter_mut().filter(|it| it.content.grid().is_some() && !it.style.decorates_int_grid);
    for item in grids.flat_map(|plan| &mut plan.items) {
        if item.is_unknown() && slopes.contains_key(&item.index) {
            item.guess(SOLID);
        }
    }
}

/// "Platforms" are the ground in a map with no other, and one-way in a map that has some.
pub(super) fn resolve_platforms(plans: &mut [LayerPlan], report: &mut Report) {
    let is_platforms =
        |plan: &LayerPlan| plan.mark.is_some_and(|it| it.meaning == Meaning::Platform);
    let mut others = plans.iter().filter(|plan| !is_platforms(plan)).flat_map(|plan| &plan.items);
    let (meaning, why) = if others.any(|item| item.meaning == Some(SOLID) && !item.is_guessed()) {
        (ONE_WAY, "one-way, as the map has other solid ground")
    } else {
        (SOLID, "solid, as the map has no other ground")
    };
    let is_platform = |item: &ItemPlan| item.meaning == Some(Meaning::Platform);
    for plan in plans.iter_mut().filter(|plan| plan.items.iter().any(is_platform)) {
        for item in plan.items.iter_mut().filter(|item| is_platform(item)) {
            item.meaning = Some(meaning);
        }
        let table = if is_platforms(plan) { "layers" } else { "names" };
        let guess = format!("platforms in layer {} are {why}", quoted(plan.style.name()));
        report.guess_with_remedy(&guess, &format!("say otherwise under [{table}]"));
    }
}
