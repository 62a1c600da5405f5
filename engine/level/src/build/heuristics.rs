//! Guesses what unmarked tiles and objects are, from their shapes, places and names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::choices::Guess;
use super::plan::{ItemPlan, LayerPlan, items};
use super::tile_layers::{TileLayer, fraction_of, tile_layers};
use crate::Material;
use crate::geometry::{Point, add, edges, mul, sub};
use crate::meaning::{self, Meaning, ONE_WAY, SOLID, Strength};
use crate::raw::{Labels, Object, Outline, RawMap};
use crate::text::{normalise, quoted};

/// The most guesses that are tried, and the most layers that are tried as the ground.
const MAX_GUESSES: usize = 8;
/// The most shapes of one layer that are compared with the art.
const MAX_SAMPLED_SHAPES: usize = 64;
/// The most shapes of a map, or named items of a layer, that are looked at.
const MAX_EXAMINED: usize = 4096;

pub(super) struct Heuristics<'a> {
    plans: &'a [LayerPlan<'a>],
    layers: Vec<TileLayer<'a>>,
    cell_px: Point,
}

/// Items as [`Guess::items`] lists them, by what the report calls them. Layers of one name in
/// different rooms of a world therefore share a guess.
#[derive(Default)]
struct Selections(BTreeMap<String, Vec<(usize, usize)>>);

impl Selections {
    /// Adds the wanted items of a layer, under `noun` and the layer's name.
    fn add(&mut self, noun: &str, plan: &LayerPlan, is_wanted: impl Fn(&ItemPlan) -> bool) {
        let subject = format!("{noun} {}", quoted(plan.style.name()));
        let wanted = plan.items.iter().enumerate().filter(|(_, item)| is_wanted(item));
        self.0.entry(subject).or_default().extend(wanted.map(|(place, _)| (plan.index, place)));
    }

    fn guess(self, meaning: Meaning, why: &str, table: &'static str) -> Vec<Guess> {
        let filled = self.0.into_iter().filter(|(_, items)| !items.is_empty());
        let guess =
            |(subject, items)| Guess { items, meaning, note: format!("{subject} {why}"), table };
        filled.map(guess).collect()
    }
}

impl<'a> Heuristics<'a> {
    pub(super) fn new(map: &RawMap, plans: &'a [LayerPlan]) -> Self {
        Self { plans, layers: tile_layers(plans, map.rooms), cell_px: map.cell_px }
    }

    /// The guesses that are kept unless they make the level less playable.
    pub(super) fn guesses(&self) -> Vec<Guess> {
        let hazard = Meaning::Material(Material::Hazard);
        let platforms = self.thick_layers(Meaning::Platform, |plan| self.may_be_solid(plan));
        let pass_through = self.thick_layers(ONE_WAY, may_be_art);
        let deadly = self.unknown_items(|_, item| meaning::suggests_hazard(item.labels));
        let ledges = self.unknown_items(|plan, item| self.is_ledge(plan, item));
        let guesses = [
            self.traced_shapes().guess(SOLID, "trace the art, so they are solid", "layers"),
            platforms.guess(SOLID, "are as thick as ground, so they are solid", "layers"),
            pass_through.guess(Meaning::Art, "are too thick for ledges, so they are art", "layers"),
            deadly.guess(hazard, "sound deadly, so they are hazards", "names"),
            self.deadly_layers().guess(hazard, "sound deadly, so they are hazards", "layers"),
            ledges.guess(ONE_WAY, "jut out from the ground, so they are one-way", "names"),
        ];
        guesses.into_iter().flatten().take(MAX_GUESSES).collect()
    }

    /// The unmarked layers that could be ground, the fullest first.
    pub(super) fn grounds(&self) -> Vec<Guess> {
        let mut found = Selections::default();
        for plan @ LayerPlan { style, mark, .. } in self.plans {
            let may_be_ground = mark.is_none_or(|mark| {
                mark.strength == Strength::Hint && meaning::is_foreground(style.name())
            });
            if may_be_ground && !style.decorates_int_grid && !style.has_parallax() {
                found.add("layer", plan, |item| {
                    item.meaning == mark.map(|it| it.meaning)
                        && !item.is_enemy_marker
                        && item.object.is_none_or(is_nameless)
                });
            }
        }
        let mut guesses = found.guess(SOLID, "is solid, since that makes a level", "layers");
        let count = |&(layer, place): &(usize, usize)| self.plans[layer].items[place].count;
        guesses.sort_by_cached_key(|guess| Reverse(guess.items.iter().map(count).sum::<usize>()));
        guesses.truncate(MAX_GUESSES);
        guesses
    }

    /// Layers of nameless shapes whose tops lie along the edges of tiles that are only art.
    fn traced_shapes(&self) -> Selections {
        let is_candidate = |item: &ItemPlan| {
            item.is_unknown() && item.object.is_some_and(|it| is_nameless(it) && it.tile.is_none())
        };
        // Boxes of about one cell are drawn around pickups and creatures.
        let is_large = |shape| longest_side_px(shape) >= 1.75 * self.cell_px[0];
        let mut found = Selections::default();
        let mut examined = 0;
        for plan in self.plans {
            let shapes = plan.items.iter().filter(|it| is_candidate(it)).filter_map(|it| it.object);
            let step = shapes.clone().count() / MAX_SAMPLED_SHAPES + 1;
            let shapes = Vec::from_iter(shapes.step_by(step));
            examined += shapes.len();
            if examined <= MAX_EXAMINED
                && fraction_of(&shapes, is_large) >= 0.5
                && fraction_of(&shapes, |shape| self.traces_art(shape, plan.style.offset_px)) >= 0.5
            {
                found.add("the shapes in layer", plan, is_candidate);
            }
        }
        found
    }

    fn traces_art(&self, shape: &Object, offset_px: Point) -> bool {
        let corners = shape.corners();
        let most_edges = if shape.outline == Outline::Rectangle { 1 } else { 8 };
        let level_edges = edges(&corners, shape.is_closed())
            .filter(|(a, b)| (b[0] - a[0]).abs() >= (b[1] - a[1]).abs());
        let along = level_edges.take(most_edges).flat_map(|(a, b)| {
            [0.125, 0.375, 0.625, 0.875].map(|at| add(add(a, offset_px), mul(sub(b, a), [at; 2])))
        });
        let inside = Vec::from_iter(along.map(|point| add(point, [0.0, self.cell_px[1] * 0.45])));
        let is_ground = |point| self.tiles_at(point).any(ItemPlan::is_material);
        let is_edge =
            |at| self.layers.iter().any(|it| it.is_filled(at) != it.is_filled(it.above(at)));
        fraction_of(&inside, is_ground) < 0.5 && fraction_of(&inside, is_edge) >= 0.5
    }

    fn tiles_at(&self, point_px: Point) -> impl Iterator<Item = &'a ItemPlan<'a>> {
        self.layers.iter().filter_map(move |layer| layer.item_at(point_px))
    }

    /// The tiles of this `meaning`, in doubtful layers where most tiles lie under another.
    fn thick_layers(
        &self,
        meaning: Meaning,
        is_doubtful: impl Fn(&LayerPlan) -> bool,
    ) -> Selections {
        let mut found = Selections::default();
        for layer in self.layers.iter().filter(|layer| is_doubtful(layer.plan)) {
            if fraction_of(&layer.sample(), |point| layer.is_filled(layer.above(point))) > 0.6 {
                found.add("the tiles of layer", layer.plan, |item| item.meaning == Some(meaning));
            }
        }
        found
    }

    /// Whether a layer is "platforms" in a map whose other ground is only implied by a name.
    fn may_be_solid(&self, plan: &LayerPlan) -> bool {
        plan.mark.is_some_and(|mark| mark.meaning == Meaning::Platform)
            && items(self.plans).any(|item| item.meaning == Some(SOLID))
            && !items(self.plans).any(ItemPlan::is_explicitly_solid)
    }

    /// The wanted objects and IntGrid values that have no meaning, by their names.
    fn unknown_items(&self, is_wanted: impl Fn(&LayerPlan, &ItemPlan) -> bool) -> Selections {
        let mut found = Selections::default();
        for plan in self.plans {
            let unknown = plan.items.iter().enumerate().filter(|(_, item)| item.is_unknown());
            for (place, item) in unknown.take(MAX_EXAMINED).filter(|(_, it)| is_wanted(plan, it)) {
                let subject = format!("things called {}", quoted(item.labels.title()));
                found.0.entry(subject).or_default().push((plan.index, place));
            }
        }
        found
    }

    fn deadly_layers(&self) -> Selections {
        let mut found = Selections::default();
        for plan in self.plans.iter().filter(|plan| plan.mark.is_none()) {
            if plan.style.labels.last().is_some_and(|labels| meaning::suggests_hazard(labels)) {
                found.add("the things in layer", plan, |item| item.is_unknown());
            }
        }
        found
    }

    /// Whether an item is a flat object in the air, with ground at one end.
    fn is_ledge(&self, plan: &LayerPlan, item: &ItemPlan) -> bool {
        let Some(object) = item.object.filter(|it| !it.labels.class.is_empty()) else {
            return false;
        };
        let [width, height] = object.size_px;
        if height <= 0.0 || width < 2.0 * height || height > self.cell_px[1] {
            return false;
        }
        let is_solid = |fraction: Point, shift: Point| {
            let point = add(object.locate(fraction), plan.style.offset_px);
            self.tiles_at(add(point, mul(shift, self.cell_px))).any(|it| it.meaning == Some(SOLID))
        };
        let is_held = is_solid([0.0, 0.5], [-0.5, 0.0]) || is_solid([1.0, 0.5], [0.5, 0.0]);
        is_held && !is_solid([0.5; 2], [0.0; 2]) && !is_solid([0.5, 0.0], [0.0, -0.5])
    }
}

/// By "pass through", some authors mean a one-way ledge, and others mean that it never collides.
fn may_be_art(plan: &LayerPlan) -> bool {
    normalise(plan.style.name()).contains("passthr")
        && plan.mark.is_some_and(|mark| mark.strength != Strength::Forced)
}

fn longest_side_px(shape: &Object) -> f64 {
    let corners = shape.corners();
    let sides = edges(&corners, shape.is_closed()).map(|(a, b)| sub(b, a));
    sides.map(|[dx, dy]| dx.abs().max(dy.abs())).fold(0.0, f64::max)
}

/// Whether an object is a shape with no class, and no word in its name.
fn is_nameless(object: &Object) -> bool {
    let Labels { name, class, .. } = &object.labels;
    !object.is_point() && class.is_empty() && !name.contains(char::is_alphabetic)
}
