//! Picks among the readings of a map by playing each. The plainest stays unless another is far better.

use std::rc::Rc;

use super::assemble::LabelledMap;
use super::builder::BuiltLevel;
use super::heuristics::Heuristics;
use super::interpretation::{Guess, Interpretation};
use super::plan::ItemPlan;
use super::spawns::SpawnSource;
use crate::loader::Loader;
use crate::meaning::{Meaning, SOLID};
use crate::reach::{JUMP_HEIGHT, MIN_GROUND, PLAYER_SCALES, Playability, Reachability, WorkBudget};
use crate::{EntityKind, UNITS_PER_TILE};

/// About half a second's worth, however large the map is.
const WORK: usize = 70_000_000;
/// The work of placing one filled cell or object.
const PLACING: usize = 12;
/// How much better another reading has to be, and how much worse evidence may make one.
const MARGIN: f64 = 0.3;
const TOLERANCE: f64 = 0.15;
const MAX_CHANGES: usize = 3;

struct Trial {
    interpretation: Interpretation,
    built: BuiltLevel,
    playability: Playability,
}

impl Trial {
    fn is_playable(&self) -> bool {
        self.playability.is_playable() && self.built.spawn_source != SpawnSource::Displaced
    }

    /// A spawn that had to be moved far shows that the ground has been misread.
    fn penalty(&self) -> f64 {
        1.5 * f64::from(self.built.spawn_source == SpawnSource::Displaced)
    }

    fn score(&self) -> f64 {
        self.playability.score() - self.penalty()
    }

    fn target_score(&self) -> f64 {
        self.playability.target_score() - self.penalty()
    }
}

struct Search<'a, 'b> {
    source: LabelledMap<'a>,
    loader: &'a mut Loader<'b>,
    work: WorkBudget,
    /// What it takes to build the map once.
    building_work: usize,
}

pub(super) fn best_interpretation(source: LabelledMap, loader: &mut Loader) -> Interpretation {
    if source.map.is_exact() {
        return Interpretation::default();
    }
    let cells =
        source.map.layers.iter().filter_map(|layer| Some(layer.content.grid()?.cells.len()));
    let placed: usize = source.items().map(|item| item.count).sum();
    let building_work = cells.sum::<usize>() + PLACING * placed;
    Search { source, loader, work: WorkBudget(WORK), building_work }.search()
}

impl LabelledMap<'_> {
    fn items(&self) -> impl Iterator<Item = &ItemPlan> {
        self.plans.iter().flat_map(|plan| &plan.items)
    }

    fn count(&self, kind: EntityKind) -> usize {
        let items = self.items().filter(|item| item.meaning == Some(Meaning::Entity(kind)));
        items.map(|item| item.count).sum()
    }

    /// Steps that one player cannot take may be meant for two.
    fn is_scale_in_doubt(&self) -> bool {
        let is_for_a_team = self.count(EntityKind::Spawn) > 1 && self.map.rooms <= 1;
        let has_locks = self.count(EntityKind::Plate).min(self.count(EntityKind::Door)) > 0;
        self.side_file.tile_px.is_none() && !is_for_a_team && !has_locks
    }
}

impl Search<'_, '_> {
    fn search(mut self) -> Interpretation {
        let LabelledMap { map, side_file, plans } = self.source;
        let heuristics = Heuristics::new(map, plans, side_file);
        let guesses = Vec::from_iter(heuristics.guesses().into_iter().map(Rc::new));
        let is_ground_explicit = self.source.items().any(ItemPlan::is_explicitly_solid);
        let grounds = if is_ground_explicit { Vec::new() } else { heuristics.grounds() };
        let grounds = Vec::from_iter(grounds.into_iter().map(Rc::new));
        let is_spawn_marked = self.source.count(EntityKind::Spawn) > 0 || side_file.spawn.is_some();
        if guesses.is_empty()
            && grounds.is_empty()
            && is_spawn_marked
            && !self.source.is_scale_in_doubt()
        {
            return Interpretation::default();
        }
        let Some(mut best) = self.play(Interpretation::default(), JUMP_HEIGHT) else {
            // Too large to be played out, so the evidence stands untested.
            return Interpretation { guesses, ..Interpretation::default() };
        };
        for guess in &guesses {
            if let Some(trial) = self.play(best.interpretation.with(guess), JUMP_HEIGHT)
                && trial.target_score() >= best.target_score() - TOLERANCE
            {
                best = trial;
            }
        }
        for _ in 0..MAX_CHANGES {
            let Some(better) = self.improve(&best, &grounds) else { break };
            best = better;
        }
        best.interpretation
    }

    fn play(&mut self, interpretation: Interpretation, jump_height: u8) -> Option<Trial> {
        self.work.spend(self.building_work)?;
        let built = self.source.build_trial(&interpretation, self.loader).ok()?;
        self.work.spend(built.work)?;
        let playability = Reachability::new(&built.level, 1.0, &mut self.work)?
            .walk(jump_height, &mut self.work)?
            .playability();
        Some(Trial { interpretation, built, playability })
    }

    fn improve(&mut self, best: &Trial, grounds: &[Rc<Guess>]) -> Option<Trial> {
        let is_ground = |meaning| matches!(meaning, Some(SOLID | Meaning::Platform));
        let has_ground = self.source.items().any(|item| is_ground(item.meaning))
            || best.interpretation.guesses.iter().any(|it| it.meaning == SOLID);
        if best.is_playable() && (has_ground || grounds.len() < 2) {
            return None;
        }
        let mut others = Vec::new();
        if !best.is_playable() {
            others.push(self.with_larger_player(best));
            others.push(self.with_another_start(best));
        }
        for ground in grounds.iter().filter(|ground| !best.interpretation.has(ground)) {
            others.push(self.play(best.interpretation.with(ground), JUMP_HEIGHT));
        }
        // Of those that are about as good, the first changes least.
        let better =
            others.into_iter().flatten().filter(|other| other.score() > best.score() + MARGIN);
        better.reduce(
            |first, later| if later.score() > first.score() + MARGIN { later } else { first },
        )
    }

    /// The size of the spawn's marker if that will do, or else the least that does.
    fn with_larger_player(&mut self, best: &Trial) -> Option<Trial> {
        let is_settled = !self.source.is_scale_in_doubt() || best.interpretation.tile_px.is_some();
        if is_settled
            || best.playability.is_playable()
            || best.playability.ground.whole < MIN_GROUND
        {
            return None;
        }
        let spawn = best.built.level.entities.iter().find(|it| it.kind == EntityKind::Spawn)?;
        let marked = f64::from(spawn.size[1]) / f64::from(UNITS_PER_TILE);
        // Whoever drew this to the manual's measure knew how high a player jumps.
        if spawn.class == "spawn" && spawn.size == [UNITS_PER_TILE; 2] {
            return None;
        }
        let marked = (1.25..=8.0).contains(&marked).then_some(marked);
        let usual_px = self.source.usual_tile_px();
        for player_scale in marked.into_iter().chain(PLAYER_SCALES) {
            let interpretation = Interpretation {
                tile_px: Some((usual_px * player_scale).round()),
                ..best.interpretation.clone()
            };
            // Steps that only a perfect jump would clear do not count.
            let Some(trial) = self.play(interpretation, JUMP_HEIGHT - 1) else { continue };
            // With nothing to go to, only more ground shows that it has helped.
            let gain = trial.playability.ground.part as f64 * player_scale
                - best.playability.ground.part as f64;
            if trial.is_playable() && (trial.playability.has_targets() || gain >= MIN_GROUND as f64)
            {
                return Some(trial);
            }
        }
        None
    }

    fn with_another_start(&mut self, best: &Trial) -> Option<Trial> {
        if best.built.spawn_source != SpawnSource::Chosen {
            return None;
        }
        let reachability = Reachability::new(&best.built.level, 1.0, &mut self.work)?;
        let (feet, _) = reachability
            .best_start(&reachability.walk(JUMP_HEIGHT, &mut self.work)?, &mut self.work)?;
        let start_px = Some(best.built.map_px(feet));
        self.play(Interpretation { start_px, ..best.interpretation.clone() }, JUMP_HEIGHT)
    }
}
