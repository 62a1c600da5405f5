//! Tells the report what a level and each of its layers hold.

use std::collections::BTreeMap;

use super::plan::{ItemPlan, LayerPlan};
use crate::meaning::Meaning;
use crate::raw::RawContent;
use crate::text::quoted;
use crate::{Level, Material, Report};

pub(super) fn layers(plans: &[LayerPlan], report: &mut Report) {
    // One LDtk layer may have become several of the map's.
    for group in plans.chunk_by(|a, b| a.style.name() == b.style.name()) {
        let visible = group.iter().any(|plan| plan.style.visible);
        let name = quoted(group[0].style.name());
        let title = format!("{}layer {name}", if visible { "" } else { "hidden " });
        let mut understood = BTreeMap::<&str, usize>::new();
        let mut ignored = BTreeMap::<String, usize>::new();
        for plan in group {
            if matches!(plan.content, RawContent::Image { .. }) {
                *understood.entry("image").or_default() += 1;
            }
            for item in &plan.items {
                let count = match classify(plan, item) {
                    Ok(meaning) => understood.entry(meaning).or_default(),
                    Err(unknown) => ignored.entry(unknown).or_default(),
                };
                *count += item.count;
            }
        }
        let tally: Vec<_> =
            understood.iter().map(|(word, count)| format!("{count} {word}")).collect();
        if !tally.is_empty() {
            report.understand(format!("{title}: {}", tally.join(", ")));
        }
        for (what, count) in ignored {
            let times = if count > 1 { format!(", {count} times") } else { String::new() };
            let line = format!("{what} in {title}{times}");
            if what.starts_with("object") { report.pass(line) } else { report.ignore(line) }
        }
    }
}

/// The word for an item's meaning or, as the error, what to call an item that has none.
fn classify(plan: &LayerPlan, item: &ItemPlan) -> Result<&'static str, String> {
    let noun = match item.meaning {
        None | Some(Meaning::Art) if item.is_path_marker => return Ok("path"),
        _ if item.is_misleading() => return Ok("enemy marker"),
        Some(meaning) => return Ok(meaning.spelling()),
        None if item.object.is_some_and(|object| object.is_for_the_game()) => "object",
        None if plan.content.grid().is_some_and(|grid| grid.holds_values) => "IntGrid value",
        None => return Ok("art"),
    };
    match item.labels.title() {
        "" => Err(format!("{noun} with no name")),
        title => Err(format!("{noun} {}", quoted(title))),
    }
}

pub(super) fn level(level: &Level, report: &mut Report) {
    report.name = level.name.clone();
    report.width = level.width;
    report.height = level.height;
    let shapes = level.shapes.iter().map(|shape| &shape.material);
    for material in level.cells.iter().flatten().chain(shapes) {
        match material {
            Material::Solid => report.solids += 1,
            Material::OneWay => report.one_ways += 1,
            Material::Hazard => report.hazards += 1,
            Material::Ladder => report.ladders += 1,
            Material::Water => {}
        }
    }
    report.solids += report.one_ways;
}
