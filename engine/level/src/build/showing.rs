//! Which tile layers are drawn otherwise than the editor has them.

use super::plan::{Part, Plan};
use super::sheets::{Sheet, share, sheets};
use crate::Report;
use crate::draft::Draft;
use crate::meaning::{SOLID, Strength};
use crate::text::quoted;

/// A layer with more different tiles than this is art, whatever it is called.
const MOST_MARKERS: usize = 6;

pub(super) fn settle(draft: &Draft, plans: &mut [Plan], report: &mut Report) {
    let sheets = sheets(draft, plans);
    let has_guessed_shapes = draft.layers.iter().zip(&*plans).any(|(layer, plan)| {
        !layer.content.is_grid()
            && plan.parts.iter().any(|it| it.is_guessed && it.meaning == Some(SOLID))
    });
    let mut revealed = Vec::new();
    let mut dressed = Vec::new();
    for sheet in &sheets {
        let name = quoted(sheet.style.name());
        if is_unseen_ground(sheet, &sheets, has_guessed_shapes) {
            report.guess(format!(
                "hidden layer {name} is drawn, since nothing else shows the ground"
            ));
            revealed.push(sheet.layer);
        } else if let Some(art) = art_under_markers(sheet, &sheets) {
            report.guess(format!(
                "layer {name} only marks collision, so it is not drawn over the art"
            ));
            dressed.push((sheet.layer, art));
        }
    }
    for layer in revealed {
        plans[layer].is_revealed = true;
    }
    for (layer, art) in dressed {
        plans[layer].dressed_by = Some(art);
    }
}

/// Hidden tiles that are guessed to be the ground, or that shapes may have been traced over.
fn is_unseen_ground(sheet: &Sheet, sheets: &[Sheet], has_guessed_shapes: bool) -> bool {
    let is_ground = sheet.plan.parts.iter().any(|part| part.is_guessed && part.is_material());
    let may_be_traced = has_guessed_shapes && sheet.plan.mark.is_none();
    if sheet.style.visible || sheet.grid.holds_values || !(is_ground || may_be_traced) {
        return false;
    }
    let is_shown =
        |&point: &_| sheets.iter().any(|it| it.style.visible && it.part_at(point).is_some());
    share(&sheet.sample(), is_shown) < 0.5
}

/// The layer behind a collision layer that has the same outline.
fn art_under_markers(sheet: &Sheet, sheets: &[Sheet]) -> Option<usize> {
    let mark = sheet.plan.mark?;
    let is_markers = (mark.meaning, mark.strength) == (SOLID, Strength::Plain)
        && sheet.style.visible
        && sheet.plan.parts.len() <= MOST_MARKERS;
    let marked = is_markers.then(|| sheet.sample())?;
    let over_tops = marked.iter().map(|&point| sheet.above(point));
    let over_tops = Vec::from_iter(over_tops.filter(|&point| sheet.part_at(point).is_none()));
    let is_its_art = |art: &&Sheet| {
        let is_drawn = |&point: &_| art.part_at(point).is_some();
        art.style.visible
            && !art.plan.parts.iter().all(Part::is_material)
            && share(&marked, is_drawn) >= 0.8
            && share(&over_tops, is_drawn) < 0.5
    };
    sheets.iter().filter(|art| art.layer < sheet.layer).rfind(is_its_art).map(|art| art.layer)
}
