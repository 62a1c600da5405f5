//! Picks among the readings of a map by playing each. The plainest stays unless another is far better.

use std::rc::Rc;

use super::assemble::Source;
use super::builder::{Built, Start};
use super::evidence::Evidence;
use super::plan::Part;
use super::reading::{Amendment, Reading};
use crate::draft::DraftContent;
use crate::loader::Loader;
use crate::meaning::{Meaning, SOLID};
use crate::reach::{GROWTHS, LEAST_GROUND, RISE, Tour, Verdict, Work};
use crate::{EntityKind, UNITS_PER_TILE};

/// About half a second's worth, however large the map is.
const WORK: usize = 70_000_000;
/// The work of placing one filled cell or object.
const PLACING: usize = 12;
/// How much better another reading has to be, and how much worse evidence may make one.
const MARGIN: f64 = 0.3;
const TOLERANCE: f64 = 0.15;
const MOST_CHANGES: usize = 3;

struct Trial {
    reading: Reading,
    built: Built,
    verdict: Verdict,
}

impl Trial {
    fn is_playable(&self) -> bool {
        self.verdict.is_playable() && self.built.start != Start::Displaced
    }

    /// A spawn that had to be moved far shows that the ground has been misread.
    fn penalty(&self) -> f64 {
        1.5 * f64::from(self.built.start == Start::Displaced)
    }

    fn score(&self) -> f64 {
        self.verdict.score() - self.penalty()
    }

    fn purpose(&self) -> f64 {
        self.verdict.purpose() - self.penalty()
    }
}

struct Judge<'a, 'b> {
    source: Source<'a>,
    loader: &'a mut Loader<'b>,
    work: Work,
    /// What it takes to build the map once.
    building_work: usize,
}

pub(super) fn best_reading(source: Source, loader: &mut Loader) -> Reading {
    if source.draft.is_exact() {
        return Reading::default();
    }
    let cells = source.draft.layers.iter().map(|layer| match &layer.content {
        DraftContent::Grid(grid) => grid.cells.len(),
        _ => 0,
    });
    let placed: usize = source.parts().map(|part| part.count).sum();
    let building_work = cells.sum::<usize>() + PLACING * placed;
    Judge { source, loader, work: Work(WORK), building_work }.search()
}

impl Source<'_> {
    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.plans.iter().flat_map(|plan| &plan.parts)
    }

    fn count(&self, kind: EntityKind) -> usize {
        let parts = self.parts().filter(|part| part.meaning == Some(Meaning::Entity(kind)));
        parts.map(|part| part.count).sum()
    }

    /// Steps that one player cannot take may be meant for two.
    fn is_scale_in_doubt(&self) -> bool {
        let is_for_a_team = self.count(EntityKind::Spawn) > 1 && self.draft.rooms <= 1;
        let has_locks = self.count(EntityKind::Plate).min(self.count(EntityKind::Door)) > 0;
        self.side_file.tile_px.is_none() && !is_for_a_team && !has_locks
    }
}

impl Judge<'_, '_> {
    fn search(mut self) -> Reading {
        let Source { draft, side_file, plans } = self.source;
        let evidence = Evidence::new(draft, plans, side_file);
        let amendments = Vec::from_iter(evidence.amendments().into_iter().map(Rc::new));
        let is_ground_plain = self.source.parts().any(Part::is_plainly_solid);
        let grounds = if is_ground_plain { Vec::new() } else { evidence.grounds() };
        let grounds = Vec::from_iter(grounds.into_iter().map(Rc::new));
        let is_spawn_marked = self.source.count(EntityKind::Spawn) > 0 || side_file.spawn.is_some();
        if amendments.is_empty()
            && grounds.is_empty()
            && is_spawn_marked
            && !self.source.is_scale_in_doubt()
        {
            return Reading::default();
        }
        let Some(mut best) = self.play(Reading::default(), RISE) else {
            // Too large to be played out, so the evidence stands untested.
            return Reading { amendments, ..Reading::default() };
        };
        for amendment in &amendments {
            if let Some(trial) = self.play(best.reading.with(amendment), RISE)
                && trial.purpose() >= best.purpose() - TOLERANCE
            {
                best = trial;
            }
        }
        for _ in 0..MOST_CHANGES {
            let Some(better) = self.improve(&best, &grounds) else { break };
            best = better;
        }
        best.reading
    }

    fn play(&mut self, reading: Reading, rise: u8) -> Option<Trial> {
        self.work.spend(self.building_work)?;
        let built = self.source.try_out(&reading, self.loader).ok()?;
        self.work.spend(built.work)?;
        let verdict =
            Tour::new(&built.level, 1.0, &mut self.work)?.walk(rise, &mut self.work)?.verdict();
        Some(Trial { reading, built, verdict })
    }

    fn improve(&mut self, best: &Trial, grounds: &[Rc<Amendment>]) -> Option<Trial> {
        let is_ground = |meaning| matches!(meaning, Some(SOLID | Meaning::Platform));
        let has_ground = self.source.parts().any(|part| is_ground(part.meaning))
            || best.reading.amendments.iter().any(|it| it.meaning == SOLID);
        if best.is_playable() && (has_ground || grounds.len() < 2) {
            return None;
        }
        let mut others = Vec::new();
        if !best.is_playable() {
            others.push(self.with_larger_player(best));
            others.push(self.with_another_start(best));
        }
        for ground in grounds.iter().filter(|ground| !best.reading.has(ground)) {
            others.push(self.play(best.reading.with(ground), RISE));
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
        let is_settled = !self.source.is_scale_in_doubt() || best.reading.tile_px.is_some();
        if is_settled || best.verdict.is_playable() || best.verdict.ground.whole < LEAST_GROUND {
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
        for growth in marked.into_iter().chain(GROWTHS) {
            let reading =
                Reading { tile_px: Some((usual_px * growth).round()), ..best.reading.clone() };
            // Steps that only a perfect jump would clear do not count.
            let Some(trial) = self.play(reading, RISE - 1) else { continue };
            // With nothing to go to, only more ground shows that it has helped.
            let gain = trial.verdict.ground.part as f64 * growth - best.verdict.ground.part as f64;
            if trial.is_playable() && (trial.verdict.has_targets() || gain >= LEAST_GROUND as f64) {
                return Some(trial);
            }
        }
        None
    }

    fn with_another_start(&mut self, best: &Trial) -> Option<Trial> {
        if best.built.start != Start::Chosen {
            return None;
        }
        let tour = Tour::new(&best.built.level, 1.0, &mut self.work)?;
        let (feet, _) = tour.best_start(&tour.walk(RISE, &mut self.work)?, &mut self.work)?;
        let start_px = Some(best.built.map_px(feet));
        self.play(Reading { start_px, ..best.reading.clone() }, RISE)
    }
}
