//! Tells the report what each layer was taken to hold.

use std::collections::BTreeMap;

use super::plan::{ItemPlan, LayerPlan};
use crate::Report;
use crate::meaning::Meaning;
use crate::raw::{RawContent, RawMap};
use crate::text::quoted;

pub(super) fn layers(map: &RawMap, plans: &[LayerPlan], report: &mut Report) {
    let planned: Vec<_> = map.layers.iter().zip(plans).collect();
    // One LDtk layer may have become several of the draft's.
    for group in planned.chunk_by(|(a, _), (b, _)| a.style.name() == b.style.name()) {
        let visible = group.iter().any(|(layer, _)| layer.style.visible);
        let name = quoted(group[0].0.style.name());
        let title = format!("{}layer {name}", if visible { "" } else { "hidden " });
        let mut understood = BTreeMap::<&str, usize>::new();
        let mut ignored = BTreeMap::<String, usize>::new();
        for (layer, plan) in group {
            if matches!(layer.content, RawContent::Image { .. }) {
                *understood.entry("image").or_default() += 1;
            }
            for item in &plan.items {
                let count = match classify(map, &layer.content, item) {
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

/// What a part means, or else what to call it.
fn classify(map: &RawMap, content: &RawContent, item: &ItemPlan) -> Result<&'static str, String> {
    let (noun, labels) = match (item.meaning, content) {
        (None | Some(Meaning::Art), _) if item.is_path_marker => return Ok("path"),
        (Some(meaning), _) => return Ok(meaning.spelling()),
        (_, RawContent::Objects { objects, .. }) if objects[item.index].is_for_the_game() => {
            ("object", &objects[item.index].labels)
        }
        (_, RawContent::Grid(grid)) if grid.holds_values => {
            ("IntGrid value", &map.tiles[item.index].labels)
        }
        _ => return Ok("art"),
    };
    let label = [&labels.class, &labels.name].into_iter().find(|text| !text.is_empty());
    Err(format!("{noun} {}", label.map_or("with no name".to_owned(), |label| quoted(label))))
}
