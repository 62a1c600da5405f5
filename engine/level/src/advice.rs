//! Says what cannot be reached in a level, and which line of its side file would fix that.

use crate::level::in_tiles;
use crate::limits::Quota;
use crate::reach::{Explorer, Jump, PLAYER_SCALES, Rating, rate};
use crate::stored::validate;
use crate::{Entity, EntityKind, Import, Report, UNITS_PER_TILE};

/// The work that a check may do, which is enough for about 30,000 places to stand.
pub(crate) fn work() -> Quota {
    Quota::new(160_000_000, "cells to search")
}

impl Import {
    /// Walks the level as one player would with the arrow keys, and fills in the report's
    /// [`reach`](Report::reach) and [`remedies`](Report::remedies).
    pub fn check_reach(&mut self) {
        if !self.level.entities.iter().any(Entity::is_spawn) {
            self.report.reach = vec!["the level has no spawn to walk from".into()];
            return;
        }
        let mut work = work();
        let findings = validate(&self.level).ok().and_then(|()| self.advise(&mut work));
        let too_large = || (vec!["the level is too large to be walked".into()], Vec::new());
        let (reach, remedies) = findings.unwrap_or_else(too_large);
        self.report.reach = reach;
        self.report.remedies = remedies;
    }

    fn advise(&self, work: &mut Quota) -> Option<(Vec<String>, Vec<String>)> {
        let explorer = Explorer::new(&self.level, 1.0, work).ok()?;
        let found = explorer.walk(Jump::Full, work).ok()?;
        let rating = found.rating();
        let reach = describe(&rating, &found.missed(), &self.report);
        let mut remedies = Vec::new();
        if !rating.is_playable() {
            remedies.extend(self.larger_player(work));
            if let Some((feet, from_there)) = explorer.best_start(&found, work)
                && from_there.is_playable()
            {
                remedies.push(line_placing("spawn", feet, &self.report));
            }
        }
        if rating.goals.part == 0 {
            let spawn = self.level.entities.iter().find(|it| it.is_spawn())?.feet();
            let reached =
                found.grounds().filter(|&(_, is_reached)| is_reached).map(|(feet, _)| feet);
            let farthest =
                reached.max_by_key(|feet| feet[0].abs_diff(spawn[0]) + feet[1].abs_diff(spawn[1]));
            remedies.extend(farthest.map(|feet| line_placing("goal", feet, &self.report)));
        }
        Some((reach, remedies))
    }

    fn larger_player(&self, work: &mut Quota) -> Option<String> {
        for scale in PLAYER_SCALES {
            if rate(&self.level, scale, Jump::Careless, work).ok()?.is_playable() {
                let tile_px = f64::from(self.level.art.pixels_per_tile) * scale;
                return Some(format!("tile_px = {tile_px}"));
            }
        }
        None
    }
}

/// A line for the side file. In a project of several levels, it applies only to the selected one.
fn line_placing(key: &str, feet: [i32; 2], report: &Report) -> String {
    let cell = cell_of(feet, report);
    match &report.selected_level {
        Some(level) => format!("{key}s.{} = {cell}", toml_edit::Key::new(level)),
        None => format!("{key} = {cell}"),
    }
}

/// The map's own cell that these feet stand in.
fn cell_of([x, y]: [i32; 2], report: &Report) -> String {
    format!("{:?}", report.cell_at(in_tiles([x, y - UNITS_PER_TILE / 4])))
}

fn describe(rating: &Rating, missed: &[&Entity], report: &Report) -> Vec<String> {
    let mut lines =
        vec![format!("{:.0}% of the ground can be reached", 100.0 * rating.ground.fraction())];
    if rating.is_stuck() {
        lines.push("a player is stuck at the spawn".into());
    }
    let (goals, side_targets): (Vec<&Entity>, Vec<&Entity>) =
        missed.iter().partition(|entity| entity.kind == EntityKind::Goal);
    lines.push(match goals.first() {
        _ if rating.goals.whole == 0 => "there is no goal".into(),
        Some(goal) if rating.lacks_way_to_goal() => {
            format!("the goal at {} cannot be reached", cell_of(goal.feet(), report))
        }
        _ => "the goal can be reached".into(),
    });
    if let Some(first) = side_targets.first() {
        let count =
            format!("{} of {} coins and enemies", side_targets.len(), rating.side_targets.whole);
        lines.push(format!("{count} cannot be reached, as at {}", cell_of(first.feet(), report)));
    } else if rating.side_targets.whole > 0 {
        lines.push("every coin and enemy can be reached".into());
    }
    lines
}
