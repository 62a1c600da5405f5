//! Decides what each tile and object means, before anything is placed.

use std::collections::{BTreeMap, HashSet};

use super::guess;
use crate::draft::{Collider, Content, Draft, DraftTile, Grid, LayerStyle, Object, Outline};
use crate::meaning::{self, Mark, Meaning, SOLID, Sidecar, Strength, within};
use crate::text::{counted, normalise, quoted};
use crate::{EntityKind, Report};

const SPAWN: Meaning = Meaning::Entity(EntityKind::Spawn);

/// The decisions for one layer.
pub(super) struct Plan {
    pub(super) mark: Option<Mark>,
    /// One for each object in order, or one for each different tile of a grid.
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    /// The index of the object in its layer, or of the tile in the draft.
    pub(super) index: usize,
    pub(super) count: usize,
    pub(super) meaning: Option<Meaning>,
}

struct Planner<'a> {
    draft: &'a Draft,
    sidecar: &'a Sidecar,
    tile_marks: Vec<Option<Mark>>,
    /// Ids of the objects that others refer to.
    targets: HashSet<&'a str>,
}

/// One plan for each layer.
pub(super) fn plan(draft: &Draft, sidecar: &Sidecar, report: &mut Report) -> Vec<Plan> {
    let targets = super::objects::all(draft).flat_map(|(_, object)| {
        object.references.iter().filter_map(|name| object.labels.properties.get(name))
    });
    let planner = Planner {
        draft,
        sidecar,
        tile_marks: draft.tiles.iter().map(|tile| meaning::of_tile(tile, sidecar)).collect(),
        targets: targets.map(String::as_str).collect(),
    };
    let mut plans = Vec::new();
    for layer in &draft.layers {
        // What slides with the camera cannot be stood on.
        let distant = layer.style.has_parallax().then(|| Mark::new(Meaning::Art, Strength::Plain));
        let said = meaning::of_layer(&layer.style, sidecar);
        let mark = said.filter(|mark| mark.strength != Strength::Hint).or(distant).or(said);
        let parts = match &layer.content {
            Content::Grid(grid) => planner.grid(&layer.style, grid, mark, report),
            Content::Objects { objects, .. } => planner.objects(objects, mark),
            Content::Image { .. } => Vec::new(),
        };
        plans.push(Plan { mark, parts });
    }
    guess::find_ground(draft, &mut plans, sidecar, report);
    guess::settle_platforms(draft, &mut plans, sidecar, report);
    for (layer, plan) in draft.layers.iter().zip(&plans) {
        describe(draft, &layer.style, &layer.content, plan, report);
    }
    plans
}

impl Planner<'_> {
    fn grid(
        &self,
        style: &LayerStyle,
        grid: &Grid,
        layer: Option<Mark>,
        report: &mut Report,
    ) -> Vec<Part> {
        let mut counts = vec![0; self.draft.tiles.len()];
        grid.cells.iter().flatten().for_each(|tile| counts[tile.index()] += 1);
        let used: Vec<_> = counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect();
        let is_bare = |index: usize| {
            self.tile_marks[index].is_none() && self.draft.tiles[index].colliders.is_empty()
        };
        let total = |test: &dyn Fn(usize) -> bool| -> usize {
            used.iter().filter(|&&(index, _)| test(index)).map(|&(_, count)| count).sum()
        };
        // Whoever marks even whole blocks one by one means the remaining tiles as scenery.
        let only_named = layer.is_some_and(|mark| {
            mark.meaning == Meaning::Platform
                || (mark.meaning, mark.strength) == (SOLID, Strength::Hint)
        });
        let bare = total(&is_bare);
        let bare_is_art = only_named
            && !grid.holds_values
            && (1..total(&|index| self.is_marked_block(index))).contains(&bare);
        if bare_is_art {
            let (name, bare) = (quoted(style.name()), counted(bare, "unmarked tile"));
            report.guess(format!("layer {name} marks its solid tiles, so art is all for {bare}"));
        }
        let part = |&(index, count): &(usize, usize)| {
            let meaning = match bare_is_art && is_bare(index) {
                true => Some(Meaning::Art),
                false => decide(self.tile_marks[index], layer, Some(&self.draft.tiles[index])),
            };
            Part { index, count, meaning }
        };
        used.iter().map(part).collect()
    }

    fn is_marked_block(&self, index: usize) -> bool {
        self.tile_marks[index].is_some_and(|mark| mark.meaning == SOLID)
            || self.draft.tiles[index].colliders.iter().any(Collider::fills_tile)
    }

    fn objects(&self, objects: &[Object], layer: Option<Mark>) -> Vec<Part> {
        let own: Vec<_> = objects.iter().map(|object| self.own_mark(object)).collect();
        // A layer called "Player" may also hold the player's odds and ends.
        let names_its_spawn = own.iter().flatten().any(|mark| mark.meaning == SPAWN);
        let layer = layer.filter(|mark| !(names_its_spawn && mark.meaning == SPAWN));
        let part = |(index, (object, own)): (usize, (&Object, Option<Mark>))| {
            let is_guide = object.tile.is_none()
                && (object.is_point() || !object.is_closed())
                && self.targets.contains(object.id.as_str());
            let tile = object.tile.map(|tile| &self.draft.tiles[tile.index()]);
            let meaning = match decide(own, layer.filter(|_| !is_guide), tile) {
                Some(Meaning::Platform) if travels(object) => {
                    Some(Meaning::Entity(EntityKind::MovingPlatform))
                }
                Some(Meaning::Entity(_)) if is_guide && !object.is_closed() => None,
                Some(SOLID | Meaning::Platform) if object.is_point() => None,
                meaning => meaning,
            };
            Part { index, count: 1, meaning }
        };
        objects.iter().zip(own).enumerate().map(part).collect()
    }

    fn own_mark(&self, object: &Object) -> Option<Mark> {
        let mark = meaning::of_labels(&object.labels, self.sidecar);
        if object.outline == Outline::Text {
            let sign = Mark::new(Meaning::Entity(EntityKind::Sign), Strength::Plain);
            return mark.filter(|mark| mark.strength == Strength::Forced).or(Some(sign));
        }
        within(mark, object.tile.and_then(|tile| self.tile_marks[tile.index()]))
    }
}

fn travels(object: &Object) -> bool {
    let mut names = object.labels.properties.keys().map(|name| normalise(name));
    !object.path_px.is_empty() || names.any(|name| matches!(&*name, "path" | "dx" | "dy"))
}

/// A tile with collision shapes is solid unless something says otherwise.
fn decide(own: Option<Mark>, layer: Option<Mark>, tile: Option<&DraftTile>) -> Option<Meaning> {
    let shaped = tile.is_some_and(|tile| !tile.colliders.is_empty());
    within(own, layer).map(|mark| mark.meaning).or(shaped.then_some(SOLID))
}

fn describe(
    draft: &Draft,
    style: &LayerStyle,
    content: &Content,
    plan: &Plan,
    report: &mut Report,
) {
    let hidden = if style.visible { "" } else { "hidden " };
    let layer = format!("{hidden}layer {}", quoted(style.name()));
    let mut understood = BTreeMap::<&str, usize>::new();
    let mut ignored = BTreeMap::<String, usize>::new();
    for part in &plan.parts {
        let unknown = match content {
            Content::Objects { objects, .. } => Some(&objects[part.index])
                .filter(|object| object.tile.is_none())
                .map(|object| ("object", &object.labels)),
            Content::Grid(grid) if grid.holds_values => {
                Some(("IntGrid value", &draft.tiles[part.index].labels))
            }
            _ => None,
        };
        match (part.meaning, unknown) {
            (None, Some((noun, labels))) => {
                let label = [&labels.class, &labels.name].into_iter().find(|text| !text.is_empty());
                let label = label.map_or("with no name".to_owned(), |label| quoted(label));
                *ignored.entry(format!("{noun} {label}")).or_default() += part.count;
            }
            (meaning, _) => {
                let spelling = meaning.unwrap_or(Meaning::Art).spelling();
                *understood.entry(spelling).or_default() += part.count;
            }
        }
    }
    let tally: Vec<_> = understood.iter().map(|(word, count)| format!("{count} {word}")).collect();
    if !tally.is_empty() {
        report.understand(format!("{layer}: {}", tally.join(", ")));
    } else if matches!(content, Content::Image { .. }) {
        report.understand(format!("{layer}: an image"));
    }
    for (what, count) in ignored {
        let times = if count > 1 { format!(", {count} times") } else { String::new() };
        report.ignore(format!("{what} in {layer}{times}"));
    }
}
