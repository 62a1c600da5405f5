//! Tells the report what each layer was taken to hold.

use std::collections::BTreeMap;

use super::plan::{Part, Plan};
use crate::Report;
use crate::draft::{Draft, DraftContent};
use crate::meaning::Meaning;
use crate::text::quoted;

pub(super) fn layers(draft: &Draft, plans: &[Plan], report: &mut Report) {
    let planned: Vec<_> = draft.layers.iter().zip(plans).collect();
    // One LDtk layer may have become several of the draft's.
    for sheets in planned.chunk_by(|(a, _), (b, _)| a.style.name() == b.style.name()) {
        let visible = sheets.iter().any(|(layer, _)| layer.style.visible);
        let name = quoted(sheets[0].0.style.name());
        let title = format!("{}layer {name}", if visible { "" } else { "hidden " });
        let mut understood = BTreeMap::<&str, usize>::new();
        let mut ignored = BTreeMap::<String, usize>::new();
        for (layer, plan) in sheets {
            if matches!(layer.content, DraftContent::Image { .. }) {
                *understood.entry("image").or_default() += 1;
            }
            for part in &plan.parts {
                let count = match verdict(draft, &layer.content, part) {
                    Ok(meaning) => understood.entry(meaning).or_default(),
                    Err(unknown) => ignored.entry(unknown).or_default(),
                };
                *count += part.count;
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
fn verdict(draft: &Draft, content: &DraftContent, part: &Part) -> Result<&'static str, String> {
    let (noun, labels) = match (part.meaning, content) {
        (None | Some(Meaning::Art), _) if part.is_guide => return Ok("path"),
        (Some(meaning), _) => return Ok(meaning.spelling()),
        (_, DraftContent::Objects { objects, .. }) if objects[part.index].is_for_the_game() => {
            ("object", &objects[part.index].labels)
        }
        (_, DraftContent::Grid(grid)) if grid.holds_values => {
            ("IntGrid value", &draft.tiles[part.index].labels)
        }
        _ => return Ok("art"),
    };
    let label = [&labels.class, &labels.name].into_iter().find(|text| !text.is_empty());
    Err(format!("{noun} {}", label.map_or("with no name".to_owned(), |label| quoted(label))))
}
