//! Says what cannot be reached in a level, and which line of its side file would mend that.

use crate::reach::{JUMP_HEIGHT, PLAYER_SCALES, Playability, Reachability, WorkBudget};
use crate::stored::validate;
use crate::{Entity, EntityKind, Import, Report, UNITS_PER_TILE};

/// Enough for 1000 by 1000 tiles.
const WORK: usize = 80_000_000;

pub(crate) fn work() -> WorkBudget {
    WorkBudget(WORK)
}

impl Import {
    /// Walks the level as one player would with the arrow keys, and fills in the report's
    /// [`reach`](Report::reach) and [`remedies`](Report::remedies).
    pub fn check_reach(&mut self) {
        let mut work = work();
        let findings = validate(&self.level).ok().and_then(|()| self.advise(&mut work));
        let too_large = || (vec!["the level is too large to be walked".into()], Vec::new());
        let (reach, remedies) = findings.unwrap_or_else(too_large);
        self.report.reach = reach;
        self.report.remedies = remedies;
    }

    fn advise(&self, work: &mut WorkBudget) -> Option<(Vec<String>, Vec<String>)> {
        let reachability = Reachability::new(&self.level, 1.0, work)?;
        let found = reachability.walk(JUMP_HEIGHT, work)?;
        let playability = found.playability();
        let reach = describe(&playability, &found.missed(), &self.report);
        let mut remedies = Vec::new();
        if !playability.is_playable() {
            if let Some(remedy) = self.larger_player(work) {
                remedies.push(remedy);
            }
            if let Some((feet, from_there)) = reachability.best_start(&found, work)
                && from_there.is_playable()
            {
                remedies.push(line_placing("spawn", feet, &self.report));
            }
        }
        if playability.goals.part == 0 {
            let spawn = self.level.entities.iter().find(|it| it.kind == EntityKind::Spawn)?.feet();
            let reached =
                found.grounds().filter(|&(_, is_reached)| is_reached).map(|(feet, _)| feet);
            let farthest =
                reached.max_by_key(|feet| feet[0].abs_diff(spawn[0]) + feet[1].abs_diff(spawn[1]));
            if let Some(feet) = farthest {
                remedies.push(line_placing("goal", feet, &self.report));
            }
        }
        Some((reach, remedies))
    }

    fn larger_player(&self, work: &mut WorkBudget) -> Option<String> {
        for player_scale in PLAYER_SCALES {
            if Reachability::new(&self.level, player_scale, work)?
                .walk(JUMP_HEIGHT - 1, work)?
                .playability()
                .is_playable()
            {
                return Some(format!(
                    "tile_px = {}",
                    f64::from(self.level.art.pixels_per_tile) * player_scale
                ));
            }
        }
        None
    }
}

/// In a project of several levels, it moves only this one's.
fn line_placing(key: &str, feet: [i32; 2], report: &Report) -> String {
    let cell = cell_of(feet, report);
    match &report.selected_level {
        Some(level) => format!("{key}s.{} = {cell}", toml_edit::Key::new(level)),
        None => format!("{key} = {cell}"),
    }
}

/// The map's own cell that these feet stand in.
fn cell_of([x, y]: [i32; 2], report: &Report) -> String {
    let inside =
        [x, y - UNITS_PER_TILE / 4].map(|units| f64::from(units) / f64::from(UNITS_PER_TILE));
    format!("{:?}", report.cell_at(inside))
}

fn describe(playability: &Playability, missed: &[&Entity], report: &Report) -> Vec<String> {
    let mut lines =
        vec![format!("{:.0}% of the ground can be reached", 100.0 * playability.ground.fraction())];
    if playability.is_stuck() {
        lines.push("a player is stuck at the spawn".into());
    }
    let (goals, coins_and_enemies): (Vec<&Entity>, Vec<&Entity>) =
        missed.iter().partition(|entity| entity.kind == EntityKind::Goal);
    lines.push(match goals.first() {
        _ if playability.goals.whole == 0 => "there is no goal".into(),
        Some(goal) if playability.lacks_way_to_goal() => {
            format!("the goal at {} cannot be reached", cell_of(goal.feet(), report))
        }
        _ => "the goal can be reached".into(),
    });
    if let Some(first) = coins_and_enemies.first() {
        let count = format!(
            "{} of {} coins and enemies",
            coins_and_enemies.len(),
            playability.coins_and_enemies.whole
        );
        lines.push(format!("{count} cannot be reached, as at {}", cell_of(first.feet(), report)));
    } else if playability.coins_and_enemies.whole > 0 {
        lines.push("every coin and enemy can be reached".into());
    }
    lines
}
