//! What the shapes and places of unmarked things suggest that they are.

use super::interpretation::Guess;
use super::plan::{ItemPlan, LayerPlan};
use super::tile_layers::{TileLayer, fraction_of, tile_layers};
use crate::Material;
use crate::geometry::{Point, add, edges, mul, sub};
use crate::meaning::{self, Meaning, ONE_WAY, SOLID, SideFile, Strength};
use crate::raw::{Labels, Object, Outline, RawContent, RawLayer, RawMap};
use crate::text::{normalise, quoted};

/// The most that are tried, and the most shapes that are looked at in one layer.
const MAX_GUESSES: usize = 8;
const MAX_SAMPLED_SHAPES: usize = 64;
const MAX_EXAMINED: usize = 4096;

pub(super) struct Heuristics<'a> {
    map: &'a RawMap,
    plans: &'a [LayerPlan],
    tile_layers: Vec<TileLayer<'a>>,
    file: String,
}

/// Some parts of one layer, and what the report calls them.
struct Selection {
    subject: String,
    items: Vec<(usize, usize)>,
}

impl<'a> Heuristics<'a> {
    pub(super) fn new(map: &'a RawMap, plans: &'a [LayerPlan], side_file: &SideFile) -> Self {
        Self { map, plans, tile_layers: tile_layers(map, plans), file: side_file.file_name() }
    }

    /// Each holds unless the level is the worse for it.
    pub(super) fn guesses(&self) -> Vec<Guess> {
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
                self.named(|_, _, labels| meaning::suggests_hazard(labels)),
                hazard,
                "sound deadly, so they are hazards",
                "names",
            ),
            (self.deadly_layers(), hazard, "sound deadly, so they are hazards", "layers"),
            (
                self.named(|layer, item, _| self.is_ledge(layer, item)),
                ONE_WAY,
                "jut out from the ground, so they are one-way",
                "names",
            ),
        ];
        let guesses = kinds.into_iter().flat_map(|(selections, meaning, why, table)| {
            merged(selections).into_iter().map(move |Selection { subject, items }| {
                let note =
                    format!("{subject} {why}; say otherwise under [{table}] in {}", self.file);
                Guess { items, meaning, note }
            })
        });
        guesses.take(MAX_GUESSES).collect()
    }

    /// The unmarked layers that could be ground, the fullest first.
    pub(super) fn grounds(&self) -> Vec<Guess> {
        let unmarked = self.layers().filter(|(_, layer, plan)| {
            let may_be_ground = plan.mark.is_none_or(|mark| {
                mark.strength == Strength::Hint && meaning::is_foreground(layer.style.name())
            });
            may_be_ground && !layer.style.decorates_int_grid && !layer.style.has_parallax()
        });
        let selections = unmarked.map(|(at, layer, plan)| {
            let is_bare = |item: &ItemPlan| {
                item.meaning == plan.mark.map(|mark| mark.meaning)
                    && object_of(layer, item).is_none_or(is_plain_shape)
            };
            Selection { subject: quoted(layer.style.name()), items: places(at, plan, is_bare) }
        });
        let mut selections = merged(selections.collect());
        let size = |selection: &Selection| -> usize {
            selection.items.iter().map(|&(layer, place)| self.plans[layer].items[place].count).sum()
        };
        selections.sort_by_cached_key(|selection| std::cmp::Reverse(size(selection)));
        let guess = |Selection { subject, items }| {
            let note = format!(
                "layer {subject} is solid, since that makes a level; say otherwise under [layers] in {}",
                self.file
            );
            Guess { items, meaning: SOLID, note }
        };
        selections.into_iter().take(MAX_GUESSES).map(guess).collect()
    }

    fn layers(&self) -> impl Iterator<Item = (usize, &'a RawLayer, &'a LayerPlan)> + use<'a> {
        let planned = self.map.layers.iter().zip(self.plans).enumerate();
        planned.map(|(at, (layer, plan))| (at, layer, plan))
    }

    /// Layers of nameless shapes whose tops lie along the edges of tiles that are only art.
    fn tracings(&self) -> Vec<Selection> {
        let mut selections = Vec::new();
        let mut looks = 0;
        for (at, layer, plan) in self.layers() {
            let is_candidate = |item: &ItemPlan| {
                item.meaning.is_none()
                    && !item.is_path_marker
                    && object_of(layer, item)
                        .is_some_and(|it| is_plain_shape(it) && it.tile.is_none())
            };
            let items = places(at, plan, is_candidate);
            let shapes =
                items.iter().filter_map(|&(_, place)| object_of(layer, &plan.items[place]));
            let shapes = Vec::from_iter(shapes.step_by(items.len() / MAX_SAMPLED_SHAPES + 1));
            looks += shapes.len();
            // Boxes of about one cell are drawn around pickups and creatures.
            let is_large =
                |shape: &&Object| self.longest_side_px(shape) >= 1.75 * self.map.cell_px[0];
            let traces = |shape: &&Object| self.traces(shape, layer.style.offset_px);
            if looks <= MAX_EXAMINED
                && fraction_of(&shapes, is_large) >= 0.5
                && fraction_of(&shapes, traces) >= 0.5
            {
                let subject = format!("the shapes in layer {}", quoted(layer.style.name()));
                selections.push(Selection { subject, items });
            }
        }
        selections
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
            [0.125, 0.375, 0.625, 0.875].map(|at| add(add(a, offset_px), mul(sub(b, a), [at; 2])))
        });
        let inside =
            Vec::from_iter(along.map(|point| add(point, [0.0, self.map.cell_px[1] * 0.45])));
        let is_ground = |&point: &Point| {
            self.tile_layers.iter().any(|it| it.item_at(point).is_some_and(ItemPlan::is_material))
        };
        let is_edge = |&point: &Point| {
            self.tile_layers
                .iter()
                .any(|it| it.item_at(point).is_some() != it.item_at(it.above(point)).is_some())
        };
        fraction_of(&inside, is_ground) < 0.5 && fraction_of(&inside, is_edge) >= 0.5
    }

    /// Tile layers that would be one-way, and of which most tiles lie under another.
    fn thick(&self, is_in_doubt: fn(&Self, &TileLayer) -> Option<Meaning>) -> Vec<Selection> {
        let selection = |tile_layer: &TileLayer| {
            let meaning = is_in_doubt(self, tile_layer)?;
            let is_buried = |&point: &Point| tile_layer.item_at(tile_layer.above(point)).is_some();
            (fraction_of(&tile_layer.sample(), is_buried) > 0.6).then(|| Selection {
                subject: format!("the tiles of layer {}", quoted(tile_layer.style.name())),
                items: places(tile_layer.layer, tile_layer.plan, |item| {
                    item.meaning == Some(meaning)
                }),
            })
        };
        self.tile_layers.iter().filter_map(selection).collect()
    }

    /// Objects and IntGrid values with no meaning, by their names.
    fn named(&self, holds: impl Fn(&RawLayer, &ItemPlan, &Labels) -> bool) -> Vec<Selection> {
        let mut selections = Vec::new();
        for (at, layer, plan) in self.layers() {
            let unknown = plan
                .items
                .iter()
                .enumerate()
                .filter(|(_, it)| it.meaning.is_none() && !it.is_path_marker);
            for (place, item) in unknown.take(MAX_EXAMINED) {
                let labels = item.labels(self.map, layer);
                if holds(layer, item, labels) {
                    let subject = format!("things called {}", quoted(labels.title()));
                    selections.push(Selection { subject, items: vec![(at, place)] });
                }
            }
        }
        selections
    }

    fn deadly_layers(&self) -> Vec<Selection> {
        let deadly = self.layers().filter(|(_, layer, plan)| {
            let own_labels = layer.style.labels.last();
            plan.mark.is_none() && own_labels.is_some_and(|labels| meaning::suggests_hazard(labels))
        });
        let selection = |(at, layer, plan): (usize, &RawLayer, &LayerPlan)| Selection {
            subject: format!("the things in layer {}", quoted(layer.style.name())),
            items: places(at, plan, |item| item.meaning.is_none() && !item.is_path_marker),
        };
        deadly.map(selection).collect()
    }

    /// Whether it is a flat thing in the air, with ground at one end.
    fn is_ledge(&self, layer: &RawLayer, item: &ItemPlan) -> bool {
        let Some(object) = object_of(layer, item).filter(|it| !it.labels.class.is_empty()) else {
            return false;
        };
        let [width, height] = object.size_px;
        if height <= 0.0 || width < 2.0 * height || height > self.map.cell_px[1] {
            return false;
        }
        let is_solid = |fraction: Point, shift: Point| {
            let point = add(
                add(object.locate(fraction), layer.style.offset_px),
                mul(shift, self.map.cell_px),
            );
            self.tile_layers
                .iter()
                .any(|it| it.item_at(point).is_some_and(|item| item.meaning == Some(SOLID)))
        };
        let is_held = is_solid([0.0, 0.5], [-0.5, 0.0]) || is_solid([1.0, 0.5], [0.5, 0.0]);
        is_held && !is_solid([0.5; 2], [0.0; 2]) && !is_solid([0.5, 0.0], [0.0, -0.5])
    }
}

/// "Platforms" beside other ground, which does not already lie under them.
fn is_doubtful_platform(heuristics: &Heuristics, tile_layer: &TileLayer) -> Option<Meaning> {
    let mut items = heuristics.plans.iter().flat_map(|plan| &plan.items);
    let is_platforms = tile_layer.plan.mark?.meaning == Meaning::Platform;
    let has_ground = is_platforms && items.clone().any(|item| item.meaning == Some(SOLID));
    let has_collision = is_platforms && items.any(ItemPlan::is_explicitly_solid);
    (has_ground && !has_collision).then_some(Meaning::Platform)
}

/// Some mean by it a ledge to jump through, and some what never collides.
fn is_pass_through(_: &Heuristics, tile_layer: &TileLayer) -> Option<Meaning> {
    let name = normalise(tile_layer.style.name());
    let is_worded_so =
        name.contains("passthr") && tile_layer.plan.mark?.strength != Strength::Forced;
    is_worded_so.then_some(ONE_WAY)
}

fn object_of<'a>(layer: &'a RawLayer, item: &ItemPlan) -> Option<&'a Object> {
    let RawContent::Objects { objects, .. } = &layer.content else { return None };
    Some(&objects[item.index])
}

fn is_plain_shape(object: &Object) -> bool {
    let Labels { name, class, .. } = &object.labels;
    !object.is_point() && class.is_empty() && !name.contains(char::is_alphabetic)
}

fn places(
    layer: usize,
    plan: &LayerPlan,
    is_wanted: impl Fn(&ItemPlan) -> bool,
) -> Vec<(usize, usize)> {
    let wanted = plan.items.iter().enumerate().filter(|(_, item)| is_wanted(item));
    wanted.map(|(place, _)| (layer, place)).collect()
}

/// One for each subject, since the rooms of a world each have their own layers.
fn merged(mut selections: Vec<Selection>) -> Vec<Selection> {
    selections.retain(|selection| !selection.items.is_empty());
    selections.sort_by(|a, b| a.subject.cmp(&b.subject));
    selections.dedup_by(|later, first| {
        let is_same = later.subject == first.subject;
        if is_same {
            first.items.append(&mut later.items);
        }
        is_same
    });
    selections
}
