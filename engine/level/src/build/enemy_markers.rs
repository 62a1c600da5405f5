//! Finds the tiles and objects that only say where enemies turn or walk.

use super::plan::{ItemPlan, LayerPlan};
use super::scaled_map::ScaledMap;
use crate::meaning::{self, MarkerName, Meaning, SOLID, marker_name};
use crate::raw::{Labels, Object};
use crate::text::quoted;
use crate::{EntityKind, Report};

const ENEMY: Meaning = Meaning::Entity(EntityKind::Enemy);

/// Why an item is taken for a marker.
#[derive(Clone, Copy)]
struct Evidence<'a> {
    /// The item's own label that says so. Without one, it is known by its layer or its shape.
    label: Option<&'a str>,
    /// Whether it stays an enemy in a map that has no others.
    needs_other_enemies: bool,
}

/// Makes art of the markers that would be enemies or terrain.
pub(super) fn set_aside(map: ScaledMap, plans: &mut [LayerPlan], report: &mut Report) {
    let mut found = Vec::new();
    let mut has_enemies = false;
    for plan in plans.iter_mut() {
        let layer = Layer::new(map, plan);
        for (place, item) in plan.items.iter_mut().enumerate() {
            let may_be_marker = item.meaning.is_none_or(|it| it == ENEMY) || item.is_floor();
            if !item.is_forced && may_be_marker {
                restore_flagged_terrain(map, item);
                if let Some(evidence) = layer.evidence(item) {
                    found.push((plan.index, place, evidence));
                    continue;
                }
            }
            has_enemies |= item.meaning == Some(ENEMY);
        }
    }
    for (layer, place, Evidence { label, needs_other_enemies }) in found {
        let LayerPlan { style, items, .. } = &mut plans[layer];
        let item = &mut items[place];
        item.is_enemy_marker = has_enemies || !needs_other_enemies;
        if item.is_enemy_marker && item.meaning.is_some() {
            item.meaning = Some(Meaning::Art);
            let (subject, table) = match label {
                Some(label) => (format!("things called {}", quoted(label)), "names"),
                None => (format!("the markers in layer {}", quoted(style.name())), "layers"),
            };
            let guess = format!("{subject} only say where enemies turn or walk");
            report.guess_with_remedy(&guess, &format!("say otherwise under [{table}]"));
        }
    }
}

/// The properties that are on and are named like `enemyCollision`.
fn switches(labels: &Labels) -> impl Iterator<Item = &String> {
    let on = labels.properties.iter().filter(|(_, value)| meaning::is_on(value));
    on.map(|(name, _)| name).filter(|it| is_enemy(it) && marker_name(it, false) == MarkerName::Yes)
}

/// A tile that is marked as solid is still solid if it also stops enemies.
fn restore_flagged_terrain(map: ScaledMap, item: &mut ItemPlan) {
    if item.meaning == Some(ENEMY) && switches(item.labels).next().is_some() {
        let mut others = item.labels.clone();
        switches(item.labels).for_each(|name| drop(others.properties.remove(name)));
        if let Some(mark) = meaning::of_labels(&others, map.side_file) {
            item.meaning = Some(mark.meaning);
        }
    }
}

fn is_enemy(name: &str) -> bool {
    meaning::of_name(name) == Some(ENEMY)
}

/// What a layer says of its items.
struct Layer<'a> {
    map: ScaledMap<'a>,
    name: MarkerName,
    /// What the name would be if it were known to be about enemies, as "paths" may be.
    name_if_about_enemies: MarkerName,
    is_of_enemies: bool,
    is_solid: bool,
    draws_ground: bool,
    /// Whether its enemies have names or pictures, which a bare shape among them lacks.
    labels_its_enemies: bool,
}

impl<'a> Layer<'a> {
    fn new(map: ScaledMap<'a>, plan: &LayerPlan) -> Self {
        let mut is_of_enemies = false;
        let mut name = MarkerName::No;
        for labels in &plan.style.labels {
            for text in [&labels.class, &labels.name] {
                name = name.max(marker_name(text, is_of_enemies));
            }
            is_of_enemies |= is_enemy(&labels.name) || is_enemy(&labels.class);
        }
        let mut enemies = plan.items.iter().filter(|item| item.meaning == Some(ENEMY));
        Self {
            map,
            name,
            name_if_about_enemies: marker_name(plan.style.name(), true),
            is_of_enemies,
            is_solid: plan.mark.is_some_and(|mark| mark.meaning == SOLID),
            draws_ground: plan.style.visible
                && !is_of_enemies
                && plan.items.iter().any(|item| item.is_floor() && plan.is_picture(item)),
            labels_its_enemies: enemies.any(|item| item.object.is_some_and(|it| !is_bare(it))),
        }
    }

    fn evidence<'b>(&self, item: &ItemPlan<'b>) -> Option<Evidence<'b>>
    where
        'a: 'b,
    {
        let is_an_enemy = item.meaning == Some(ENEMY);
        let labels = item.labels;
        let of_tile = item.object.and_then(|it| it.tile).map(|it| &self.map.tile(it).labels.class);
        let names = [&labels.class, &labels.name].into_iter().chain(of_tile);
        let mut names = Vec::from_iter(names);
        // The `type` of something that is called an enemy says how it moves, as "waypoint" does.
        let is_called_enemy = names.iter().any(|name| is_enemy(name));
        names.extend(meaning::kinds(labels).filter(|kind| !is_called_enemy || is_enemy(kind)));
        let is_named_enemy = names.iter().any(|name| is_enemy(name));
        // An enemy may have a class such as `collider` for its physics.
        let is_physics = |name: &str| is_named_enemy && meaning::is_collision(name);
        // A drawn tile of the ground that is called "turn" is a corner.
        let is_corner = |name: &str| self.draws_ground && item.is_floor() && !is_enemy(name);
        let own = names.iter().filter(|name| !is_physics(name) && !is_corner(name));
        let own = own.map(|name| (marker_name(name, is_an_enemy || self.is_of_enemies), name));
        if let Some((sure, name)) = own.max().filter(|it| it.0 >= MarkerName::OrEnemyArea) {
            return Some(Evidence {
                label: Some(name),
                needs_other_enemies: sure < MarkerName::Yes,
            });
        }
        if is_an_enemy
            && !is_named_enemy
            && let Some(name) = switches(labels).next()
        {
            return Some(Evidence { label: Some(name), needs_other_enemies: false });
        }
        let shape = item.object.filter(|object| object.tile.is_none());
        let needs_other_enemies = match self.name {
            // A route is often named after the enemy that follows it.
            _ if is_named_enemy => {
                let is_route = self.name.max(self.name_if_about_enemies) >= MarkerName::OrEnemyArea;
                (is_route && shape.is_some()).then_some(true)
            }
            MarkerName::Yes => Some(false),
            MarkerName::OrEnemyArea => Some(true),
            MarkerName::OrKindOfEnemy => shape.is_some_and(is_bare).then_some(true),
            MarkerName::No => shape.filter(|it| is_an_enemy && self.is_guide(it)).map(|_| true),
        }?;
        Some(Evidence { label: None, needs_other_enemies })
    }

    /// Whether a shape that was taken for an enemy is a line or a post among real enemies, or
    /// collision that has a property such as `enemy = true`.
    fn is_guide(&self, shape: &Object) -> bool {
        let [width, height] = shape.size_px;
        let is_post = width <= self.map.raw.cell_px[0] / 2.0 && height > 2.0 * width;
        let is_among_enemies = self.labels_its_enemies && shape.labels.properties.is_empty();
        is_bare(shape) && (self.is_solid || is_among_enemies && (is_post || !shape.is_closed()))
    }
}

fn is_bare(object: &Object) -> bool {
    object.tile.is_none() && object.labels.title().is_empty()
}
