//! Chooses what a map leaves open, by building and scoring the level that each choice gives.
//! The most literal choices stay unless others are far better.

use std::rc::Rc;

use super::backdrops::{self, Backdrops};
use super::builder::{self, BuiltLevel};
use super::choices::{Choices, Guess};
use super::heuristics::Heuristics;
use super::plan::{ItemPlan, LayerPlan, items};
use super::scaled_map::ScaledMap;
use super::spawns::SpawnSource;
use crate::geometry::add;
use crate::level::in_tiles;
use crate::limits::Quota;
use crate::loader::Loader;
use crate::meaning::{Meaning, SOLID};
use crate::reach::{self, Explorer, Jump, MIN_GROUND, PLAYER_SCALES, Rating};
use crate::{EntityKind, UNITS_PER_TILE};

/// The work that one search may do, which takes about a second. Looking at a cell counts as 1.
const MAX_WORK: usize = 70_000_000;
/// The work of placing one filled cell or object.
const PLACING_WORK: usize = 12;
/// How much higher other choices have to score to replace the best so far.
const MARGIN: f64 = 0.3;
/// How much a guess from a heuristic may lower the score, and still be kept.
const TOLERANCE: f64 = 0.15;
const MAX_CHANGES: usize = 3;

struct Trial {
    choices: Choices,
    built: BuiltLevel,
    rating: Rating,
}

impl Trial {
    fn is_playable(&self) -> bool {
        self.rating.is_playable() && self.built.spawn_source != SpawnSource::Displaced
    }

    /// A spawn that had to be moved far shows that the ground has been misread.
    fn penalty(&self) -> f64 {
        1.5 * f64::from(self.built.spawn_source == SpawnSource::Displaced)
    }

    fn score(&self) -> f64 {
        self.rating.score() - self.penalty()
    }

    fn target_score(&self) -> f64 {
        self.rating.target_score() - self.penalty()
    }
}

struct Search<'a, 'b> {
    map: ScaledMap<'a>,
    /// What the labels alone say.
    plans: &'a [LayerPlan<'a>],
    loader: &'a mut Loader<'b>,
    work: Quota,
}

pub(super) fn best_choices(map: ScaledMap, plans: &[LayerPlan], loader: &mut Loader) -> Choices {
    if map.raw.is_exact() {
        return Choices::default();
    }
    Search { map, plans, loader, work: Quota::new(MAX_WORK, "cells to search") }.search()
}

impl Search<'_, '_> {
    fn count(&self, kind: EntityKind) -> usize {
        let of_kind = items(self.plans).filter(|item| item.meaning == Some(Meaning::Entity(kind)));
        of_kind.map(|item| item.count).sum()
    }

    /// In a map for several players, a step that is too high for one may be meant that way.
    fn is_scale_in_doubt(&self) -> bool {
        let is_for_a_team = self.count(EntityKind::Spawn) > 1 && self.map.raw.rooms <= 1;
        let has_locks = self.count(EntityKind::Plate).min(self.count(EntityKind::Door)) > 0;
        self.map.side_file.tile_px().is_none() && !is_for_a_team && !has_locks
    }

    fn search(mut self) -> Choices {
        let heuristics = Heuristics::new(self.map.raw, self.plans);
        let Backdrops { likely, possible, are_unlike_marked_layers } =
            backdrops::find(self.map.raw, self.plans);
        let guesses = Vec::from_iter(likely.into_iter().chain(heuristics.guesses()).map(Rc::new));
        let is_ground_explicit = items(self.plans).any(ItemPlan::is_explicitly_solid);
        let grounds = if is_ground_explicit { Vec::new() } else { heuristics.grounds() };
        let grounds = Vec::from_iter(grounds.into_iter().map(Rc::new));
        let is_spawn_marked =
            self.count(EntityKind::Spawn) > 0 || self.map.side_file.spawn().is_some();
        if guesses.is_empty()
            && possible.is_empty()
            && grounds.is_empty()
            && is_spawn_marked
            && !self.is_scale_in_doubt()
        {
            return Choices::default();
        }
        let Some(mut best) = self.play(Choices::default(), Jump::Full) else {
            // The map is too large to be scored, so every guess is kept untested.
            return Choices { guesses, ..Choices::default() };
        };
        for guess in &guesses {
            if let Some(trial) = self.play(best.choices.with(guess), Jump::Full)
                && trial.target_score() >= best.target_score() - TOLERANCE
            {
                best = trial;
            }
        }
        for _ in 0..MAX_CHANGES {
            let Some(better) = self.improve(&best, &grounds) else { break };
            best = better;
        }
        for backdrop in possible.into_iter().map(Rc::new) {
            best = self.without_wall(&best, &backdrop, are_unlike_marked_layers).unwrap_or(best);
        }
        self.with_ledges_in_reach(&best).unwrap_or(best).choices
    }

    /// Tries a doubtful wall as a backdrop, if the level does not play with it in the way. Where
    /// the author marks other layers as colliding, that is likelier than a larger player.
    fn without_wall(
        &mut self,
        best: &Trial,
        backdrop: &Rc<Guess>,
        is_unmarked: bool,
    ) -> Option<Trial> {
        let is_rescaled = is_unmarked && best.choices.tile_px.is_some();
        if best.is_playable() && !is_rescaled && !best.rating.is_cut_off() {
            return None;
        }
        let choices = Choices { tile_px: None, start_px: None, ..best.choices.with(backdrop) };
        let trial = self.play(choices, Jump::Full)?;
        let is_better = !best.is_playable() || is_rescaled || trial.rating.opens_up(&best.rating);
        (trial.is_playable() && is_better).then_some(trial)
    }

    /// With no goal to miss, a level can pass as playable though its ledges are too far apart.
    fn with_ledges_in_reach(&mut self, best: &Trial) -> Option<Trial> {
        let is_aimless =
            !best.rating.has_targets() && best.built.spawn_source != SpawnSource::Marked;
        if !self.is_scale_in_doubt() || !best.rating.is_cut_off() || is_aimless {
            return None;
        }
        let tile_px = best.choices.tile_px.unwrap_or(self.map.tile_px);
        let sizes_px =
            Self::player_scales(best).into_iter().map(|it| (self.map.tile_px * it).round());
        for larger_px in Vec::from_iter(sizes_px.filter(|&px| px > tile_px)) {
            let choices = Choices { tile_px: Some(larger_px), ..best.choices.clone() };
            let Some(trial) = self.play(choices, Jump::Careless) else { continue };
            // Ground that a larger player does not fit on is not counted, which flatters them.
            let reached = trial.rating.ground.part as f64 * larger_px / tile_px;
            let gain = reached - best.rating.ground.part as f64;
            if trial.is_playable()
                && trial.rating.opens_up(&best.rating)
                && gain >= (MIN_GROUND as f64).max(0.15 * best.rating.ground.whole as f64)
            {
                return Some(trial);
            }
        }
        None
    }

    fn play(&mut self, choices: Choices, jump: Jump) -> Option<Trial> {
        let grids = self.plans.iter().filter_map(|plan| plan.content.grid());
        let cells: usize = grids.map(|grid| grid.cells.len()).sum();
        let placed: usize = items(self.plans).map(|item| item.count).sum();
        self.work.spend(cells + PLACING_WORK * placed).ok()?;
        // Only the level that is chosen is reported, and counts toward the limit on memory.
        let report = std::mem::take(&mut self.loader.report);
        let memory = self.loader.memory.clone();
        let built = builder::build(self.map, &choices, &mut self.plans.to_vec(), true, self.loader);
        self.loader.report = report;
        self.loader.memory = memory;
        let built = built.ok()?;
        self.work.spend(built.work).ok()?;
        let rating = reach::rate(&built.level, 1.0, jump, &mut self.work).ok()?;
        Some(Trial { choices, built, rating })
    }

    fn improve(&mut self, best: &Trial, grounds: &[Rc<Guess>]) -> Option<Trial> {
        let is_ground = |meaning| matches!(meaning, Some(SOLID | Meaning::Platform));
        let has_ground = items(self.plans).any(|item| is_ground(item.meaning))
            || best.choices.guesses.iter().any(|it| it.meaning == SOLID);
        if best.is_playable() && (has_ground || grounds.len() < 2) {
            return None;
        }
        let mut others = Vec::new();
        if !best.is_playable() {
            others.push(self.with_larger_player(best));
            others.push(self.with_another_start(best));
        }
        for ground in grounds.iter().filter(|ground| !best.choices.has(ground)) {
            others.push(self.play(best.choices.with(ground), Jump::Full));
        }
        // Among trials that score about the same, the earliest changes the map least.
        let better =
            others.into_iter().flatten().filter(|other| other.score() > best.score() + MARGIN);
        better.reduce(
            |first, later| if later.score() > first.score() + MARGIN { later } else { first },
        )
    }

    /// The sizes of player to try: that of the spawn's marker, and then the usual larger ones.
    fn player_scales(best: &Trial) -> Vec<f64> {
        let spawn = best.built.level.entities.iter().find(|it| it.is_spawn());
        // An author who follows the manual's size and class for a spawn knows how high a jump is.
        let spawn = spawn.filter(|it| it.class != "spawn" || it.size != [UNITS_PER_TILE; 2]);
        let Some(spawn) = spawn else { return Vec::new() };
        let marked = f64::from(spawn.size[1]) / f64::from(UNITS_PER_TILE);
        let marked = (1.25..=8.0).contains(&marked).then_some(marked);
        marked.into_iter().chain(PLAYER_SCALES).collect()
    }

    fn with_larger_player(&mut self, best: &Trial) -> Option<Trial> {
        let is_settled = !self.is_scale_in_doubt() || best.choices.tile_px.is_some();
        if is_settled || best.rating.is_playable() || best.rating.ground.whole < MIN_GROUND {
            return None;
        }
        for player_scale in Self::player_scales(best) {
            let tile_px = Some((self.map.tile_px * player_scale).round());
            let choices = Choices { tile_px, ..best.choices.clone() };
            let Some(trial) = self.play(choices, Jump::Careless) else { continue };
            // In a level with no goal, coin or enemy, only more ground shows an improvement.
            let gain =
                trial.rating.ground.part as f64 * player_scale - best.rating.ground.part as f64;
            if trial.is_playable() && (trial.rating.has_targets() || gain >= MIN_GROUND as f64) {
                return Some(trial);
            }
        }
        None
    }

    fn with_another_start(&mut self, best: &Trial) -> Option<Trial> {
        if best.built.spawn_source != SpawnSource::Chosen {
            return None;
        }
        let explorer = Explorer::new(&best.built.level, 1.0, &mut self.work).ok()?;
        let reached = explorer.walk(Jump::Full, &mut self.work).ok()?;
        let (feet, _) = explorer.best_start(&reached, &mut self.work)?;
        let tile_px = best.choices.tile_px.unwrap_or(self.map.tile_px);
        let start_px = Some(add(in_tiles(feet), best.built.corner).map(|tiles| tiles * tile_px));
        self.play(Choices { start_px, ..best.choices.clone() }, Jump::Full)
    }
}
