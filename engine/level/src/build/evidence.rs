//! What the shapes and places of unmarked things suggest that they are.

use super::plan::{Part, Plan};
use super::reading::Amendment;
use super::sheets::{Sheet, share, sheets};
use crate::Material;
use crate::draft::{Draft, DraftContent, DraftLayer, Labels, Object, Outline};
use crate::geometry::{Point, add, edges, mul, sub};
use crate::meaning::{self, Meaning, ONE_WAY, SOLID, SideFile, Strength};
use crate::text::{normalise, quoted};

/// The most that are tried, and the most shapes that are looked at in one layer.
const MOST_AMENDMENTS: usize = 8;
const MOST_SHAPES: usize = 64;
const MOST_LOOKS: usize = 4096;

pub(super) struct Evidence<'a> {
    draft: &'a Draft,
    plans: &'a [Plan],
    sheets: Vec<Sheet<'a>>,
    file: String,
}

/// Some parts of one layer, and what the report calls them.
struct Finding {
    subject: String,
    parts: Vec<(usize, usize)>,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(draft: &'a Draft, plans: &'a [Plan], side_file: &SideFile) -> Self {
        Self { draft, plans, sheets: sheets(draft, plans), file: side_file.file_name() }
    }

    /// Each holds unless the level is the worse for it.
    pub(super) fn amendments(&self) -> Vec<Amendment> {
        let hazard = Meaning::Material(Material::Hazard);
        let kinds = [
            (self.tracings(), SOLID, "trace the art, so they are solid", "layers"),
            (
                self.thick(is_doubtful_platform),
                SOLID,
                "are as thick as ground, so they are solid",
                "layers",
            ),
            (
                self.thick(is_pass_through),
                Meaning::Art,
                "are too thick for ledges, so they are art",
                "layers",
            ),
            (
                self.named(|_, _, labels| meaning::sounds_deadly(labels)),
                hazard,
                "sound deadly, so they are hazards",
                "names",
            ),
            (self.deadly_layers(), hazard, "sound deadly, so they are hazards", "layers"),
            (
                self.named(|layer, part, _| self.is_shelf(layer, part)),
                ONE_WAY,
                "jut out from the ground, so they are one-way",
                "names",
            ),
        ];
        let amendments = kinds.into_iter().flat_map(|(findings, meaning, why, table)| {
            merged(findings).into_iter().map(move |Finding { subject, parts }| {
                let note =
                    format!("{subject} {why}; say otherwise under [{table}] in {}", self.file);
                Amendment { parts, meaning, note }
            })
        });
        amendments.take(MOST_AMENDMENTS).collect()
    }

    /// The unmarked layers that could be ground, the fullest first.
    pub(super) fn grounds(&self) -> Vec<Amendment> {
        let unmarked = self.layers().filter(|(_, layer, plan)| {
            let may_be_ground = plan.mark.is_none_or(|mark| {
                mark.strength == Strength::Hint && meaning::is_foreground(layer.style.name())
            });
            may_be_ground && !layer.style.decorates_int_grid && !layer.style.has_parallax()
        });
        let findings = unmarked.map(|(at, layer, plan)| {
            let is_bare = |part: &Part| {
                part.meaning == plan.mark.map(|mark| mark.meaning)
                    && object_of(layer, part).is_none_or(is_plain_shape)
            };
            Finding { subject: quoted(layer.style.name()), parts: places(at, plan, is_bare) }
        });
        let mut findings = merged(findings.collect());
        let size = |finding: &Finding| -> usize {
            finding.parts.iter().map(|&(layer, place)| self.plans[layer].parts[place].count).sum()
        };
        findings.sort_by_cached_key(|finding| std::cmp::Reverse(size(finding)));
        let amendment = |Finding { subject, parts }| {
            let note = format!(
                "layer {subject} is solid, since that makes a level; say otherwise under [layers] in {}",
                self.file
            );
            Amendment { parts, meaning: SOLID, note }
        };
        findings.into_iter().take(MOST_AMENDMENTS).map(amendment).collect()
    }

    fn layers(&self) -> impl Iterator<Item = (usize, &'a DraftLayer, &'a Plan)> + use<'a> {
        let planned = self.draft.layers.iter().zip(self.plans).enumerate();
        planned.map(|(at, (layer, plan))| (at, layer, plan))
    }

    /// Layers of nameless shapes whose tops lie along the edges of tiles that are only art.
    fn tracings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut looks = 0;
        for (at, layer, plan) in self.layers() {
            let is_candidate = |part: &Part| {
                part.meaning.is_none()
                    && !part.is_guide
                    && object_of(layer, part)
                        .is_some_and(|it| is_plain_shape(it) && it.tile.is_none())
            };
            let parts = places(at, plan, is_candidate);
            let shapes =
                parts.iter().filter_map(|&(_, place)| object_of(layer, &plan.parts[place]));
            let shapes = Vec::from_iter(shapes.step_by(parts.len() / MOST_SHAPES + 1));
            looks += shapes.len();
            // Boxes of about one cell are drawn around pickups and creatures.
            let is_large =
                |shape: &&Object| self.longest_side_px(shape) >= 1.75 * self.draft.cell_px[0];
            let traces = |shape: &&Object| self.traces(shape, layer.style.offset_px);
            if looks <= MOST_LOOKS
                && share(&shapes, is_large) >= 0.5
                && share(&shapes, traces) >= 0.5
            {
                let subject = format!("the shapes in layer {}", quoted(layer.style.name()));
                findings.push(Finding { subject, parts });
            }
        }
        findings
    }

    fn longest_side_px(&self, shape: &Object) -> f64 {
        let corners = shape.corners();
        let sides = edges(&corners, shape.is_closed()).map(|(a, b)| sub(b, a));
        sides.map(|[dx, dy]| dx.abs().max(dy.abs())).fold(0.0, f64::max)
    }

    fn traces(&self, shape: &Object, offset_px: Point) -> bool {
        let corners = shape.corners();
        let most_edges = if shape.outline == Outline::Rectangle { 1 } else { 8 };
        let level_edges = edges(&corners, shape.is_closed())
            .filter(|(a, b)| (b[0] - a[0]).abs() >= (b[1] - a[1]).abs());
        let along = level_edges.take(most_edges).flat_map(|(a, b)| {
            [0.125, 0.375, 0.625, 0.875]
                .map(|share| add(add(a, offset_px), mul(sub(b, a), [share; 2])))
        });
        let inside =
            Vec::from_iter(along.map(|point| add(point, [0.0, self.draft.cell_px[1] * 0.45])));
        let is_ground = |&point: &Point| {
            self.sheets.iter().any(|it| it.part_at(point).is_some_and(Part::is_material))
        };
        let is_edge = |&point: &Point| {
            self.sheets
                .iter()
                .any(|it| it.part_at(point).is_some() != it.part_at(it.above(point)).is_some())
        };
        share(&inside, is_ground) < 0.5 && share(&inside, is_edge) >= 0.5
    }

    /// Tile layers that would be one-way, and of which most tiles lie under another.
    fn thick(&self, is_in_doubt: fn(&Self, &Sheet) -> Option<Meaning>) -> Vec<Finding> {
        let finding = |sheet: &Sheet| {
            let meaning = is_in_doubt(self, sheet)?;
            let is_buried = |&point: &Point| sheet.part_at(sheet.above(point)).is_some();
            (share(&sheet.sample(), is_buried) > 0.6).then(|| Finding {
                subject: format!("the tiles of layer {}", quoted(sheet.style.name())),
                parts: places(sheet.layer, sheet.plan, |part| part.meaning == Some(meaning)),
            })
        };
        self.sheets.iter().filter_map(finding).collect()
    }

    /// Objects and IntGrid values with no meaning, by their names.
    fn named(&self, holds: impl Fn(&DraftLayer, &Part, &Labels) -> bool) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (at, layer, plan) in self.layers() {
            let unknown = plan
                .parts
                .iter()
                .enumerate()
                .filter(|(_, it)| it.meaning.is_none() && !it.is_guide);
            for (place, part) in unknown.take(MOST_LOOKS) {
                let labels = part.labels(self.draft, layer);
                if holds(layer, part, labels) {
                    let subject = format!("things called {}", quoted(labels.title()));
                    findings.push(Finding { subject, parts: vec![(at, place)] });
                }
            }
        }
        findings
    }

    fn deadly_layers(&self) -> Vec<Finding> {
        let deadly = self.layers().filter(|(_, layer, plan)| {
            let own_labels = layer.style.labels.last();
            plan.mark.is_none() && own_labels.is_some_and(|labels| meaning::sounds_deadly(labels))
        });
        let finding = |(at, layer, plan): (usize, &DraftLayer, &Plan)| Finding {
            subject: format!("the things in layer {}", quoted(layer.style.name())),
            parts: places(at, plan, |part| part.meaning.is_none() && !part.is_guide),
        };
        deadly.map(finding).collect()
    }

    /// Whether it is a flat thing in the air, with ground at one end.
    fn is_shelf(&self, layer: &DraftLayer, part: &Part) -> bool {
        let Some(object) = object_of(layer, part).filter(|it| !it.labels.class.is_empty()) else {
            return false;
        };
        let [width, height] = object.size_px;
        if height <= 0.0 || width < 2.0 * height || height > self.draft.cell_px[1] {
            return false;
        }
        let is_solid = |fraction: Point, shift: Point| {
            let point = add(
                add(object.locate(fraction), layer.style.offset_px),
                mul(shift, self.draft.cell_px),
            );
            self.sheets
                .iter()
                .any(|it| it.part_at(point).is_some_and(|part| part.meaning == Some(SOLID)))
        };
        let is_held = is_solid([0.0, 0.5], [-0.5, 0.0]) || is_solid([1.0, 0.5], [0.5, 0.0]);
        is_held && !is_solid([0.5; 2], [0.0; 2]) && !is_solid([0.5, 0.0], [0.0, -0.5])
    }
}

/// "Platforms" beside other ground, which does not already lie under them.
fn is_doubtful_platform(evidence: &Evidence, sheet: &Sheet) -> Option<Meaning> {
    let mut parts = evidence.plans.iter().flat_map(|plan| &plan.parts);
    let is_platforms = sheet.plan.mark?.meaning == Meaning::Platform;
    let has_ground = is_platforms && parts.clone().any(|part| part.meaning == Some(SOLID));
    let has_collision = is_platforms && parts.any(Part::is_plainly_solid);
    (has_ground && !has_collision).then_some(Meaning::Platform)
}

/// Some mean by it a ledge to jump through, and some what never collides.
fn is_pass_through(_: &Evidence, sheet: &Sheet) -> Option<Meaning> {
    let name = normalise(sheet.style.name());
    let is_worded_so = name.contains("passthr") && sheet.plan.mark?.strength != Strength::Forced;
    is_worded_so.then_some(ONE_WAY)
}

fn object_of<'a>(layer: &'a DraftLayer, part: &Part) -> Option<&'a Object> {
    let DraftContent::Objects { objects, .. } = &layer.content else { return None };
    Some(&objects[part.index])
}

fn is_plain_shape(object: &Object) -> bool {
    let Labels { name, class, .. } = &object.labels;
    !object.is_point() && class.is_empty() && !name.contains(char::is_alphabetic)
}

fn places(layer: usize, plan: &Plan, is_wanted: impl Fn(&Part) -> bool) -> Vec<(usize, usize)> {
    let wanted = plan.parts.iter().enumerate().filter(|(_, part)| is_wanted(part));
    wanted.map(|(place, _)| (layer, place)).collect()
}

/// One for each subject, since the rooms of a world each have their own layers.
fn merged(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.retain(|finding| !finding.parts.is_empty());
    findings.sort_by(|a, b| a.subject.cmp(&b.subject));
    findings.dedup_by(|later, first| {
        let is_same = later.subject == first.subject;
        if is_same {
            first.parts.append(&mut later.parts);
        }
        is_same
    });
    findings
}
