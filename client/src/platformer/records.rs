//! Best race times, and the ghost of each best run. They are kept in `records.toml`.

use std::collections::BTreeMap;

use ledgehop_core::{Digest, Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::Signal;
use ledgehop_gfx::{Canvas, Color};
use ledgehop_net::Stored;
use serde::{Deserialize, Serialize};

use super::characters::stand;
use super::sheets::Sheets;
use crate::bodies::feet_of;
use crate::files::TITLE;

/// A ghost has a point for every this many ticks.
const SAMPLE_TICKS: f64 = 4.0;
/// Its points are in sixteenths of a tile.
const POINTS_PER_TILE: f32 = 16.0;
/// A longer step between two points is a respawn.
const LONGEST_STEP: f32 = 3.0;
/// More than any race that the rules allow.
const MOST_POINTS: usize = 6000;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Records {
    /// By the level's name and a hash of its ground, so an edited level starts afresh.
    best: BTreeMap<String, Run>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Run {
    ticks: u32,
    /// Each checkpoint, with the time at it.
    splits: Vec<[u32; 2]>,
    /// Where the feet were.
    path: Vec<[i32; 2]>,
}

impl Run {
    /// The feet's place and velocity, `ticks` into the run.
    fn at(&self, ticks: f64) -> Option<([f32; 2], [f32; 2])> {
        let index = (ticks / SAMPLE_TICKS) as usize;
        let share = (ticks / SAMPLE_TICKS).fract() as f32;
        let points = self.path.get(index..)?.first_chunk()?;
        let [from, to] = points.map(|point| point.map(|at| at as f32 / POINTS_PER_TILE));
        let step = Some([to[0] - from[0], to[1] - from[1]])
            .filter(|[x, y]| x.hypot(*y) < LONGEST_STEP)
            .unwrap_or_default();
        Some(([from[0] + step[0] * share, from[1] + step[1] * share], step))
    }
}

impl Records {
    fn offer(&mut self, level: &str, run: Run) {
        if self.best.get(level).is_none_or(|best| run.ticks < best.ticks) {
            self.best.insert(level.into(), run);
        }
    }
}

/// How a time compares with the best run's at the same place.
pub(super) struct Comparison {
    pub(super) ticks: i64,
    pub(super) is_record: bool,
}

pub(super) struct BestRuns {
    records: Stored<Records>,
    level: String,
    /// Each local player's run so far.
    runs: Vec<Run>,
    /// When the round of those runs began.
    go_at: Tick,
}

impl BestRuns {
    pub(super) fn new() -> Self {
        let records = Stored::in_config_folder(TITLE, "records.toml");
        if let Some(error) = records.error() {
            tracing::warn!("{error}. Until that is fixed, no best time is saved.");
        }
        Self { records, level: String::new(), runs: Vec::new(), go_at: 0 }
    }

    pub(super) fn choose_level(&mut self, scene: &Scene<Platformer>) {
        self.level = key(&scene.config().level, scene.game());
    }

    fn best(&self) -> Option<&Run> {
        self.records.value.best.get(&self.level)
    }

    pub(super) fn best_ticks(&self) -> Option<u32> {
        self.best().map(|run| run.ticks)
    }

    /// Notes where the local players are, and draws the best run beside them.
    pub(super) fn follow(&mut self, scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
        let Some(round) = scene.state().round.as_ref().filter(|round| round.is_under_way()) else {
            return;
        };
        if self.go_at != round.go_at {
            self.runs = vec![Run::default(); scene.local_players().len()];
            self.go_at = round.go_at;
        }
        let ticks = (scene.tick() - round.go_at as f64).max(0.0);
        for (run, &id) in self.runs.iter_mut().zip(scene.local_players()) {
            let Some(body) = scene.body(id) else { continue };
            let feet = feet_of(body).map(|at| (at * POINTS_PER_TILE).round() as i32);
            let points = ((ticks / SAMPLE_TICKS + 0.25) as usize + 1).min(MOST_POINTS);
            run.path.resize(points.max(run.path.len()), feet);
        }
        let me = canvas.watched().first().copied().unwrap_or_default();
        if let Some((feet, [across, down])) = self.best().and_then(|best| best.at(ticks)) {
            let column = match down {
                _ if down < -0.1 => 10,
                _ if down > 0.1 => 11,
                _ if across == 0.0 => 0,
                _ => 4 + (ticks / 4.0) as u32 % 6,
            };
            let ghost = sheets.player(me, column, 0.4, canvas).flip(across < 0.0, false);
            stand(ghost, feet, [1.0; 2], canvas);
            canvas.label(
                &canvas.hud().translate("Your best run"),
                [feet[0], feet[1] - 1.3],
                Color::WHITE.faded(0.4),
            );
        }
    }

    /// Takes a local player's split or finish, and saves a new best.
    pub(super) fn note(
        &mut self,
        signal: &Signal,
        scene: &Scene<Platformer>,
    ) -> Option<Comparison> {
        let (Signal::Split { player, ticks, .. } | Signal::Finished { player, ticks, .. }) =
            *signal
        else {
            return None;
        };
        // Extra help is a second jump, with which a time does not compare.
        if scene.state().player(player)?.is_assisted {
            return None;
        }
        let best = self.best().cloned();
        let run =
            self.runs.get_mut(scene.local_players().iter().position(|&local| local == player)?)?;
        let against = |before: u32| i64::from(ticks) - i64::from(before);
        if let Signal::Split { checkpoint, .. } = *signal {
            if run.splits.len() < MOST_POINTS {
                run.splits.push([checkpoint, ticks]);
            }
            let [_, before] = best?.splits.into_iter().find(|[passed, _]| *passed == checkpoint)?;
            return Some(Comparison { ticks: against(before), is_record: false });
        }
        let run = Run { ticks, ..run.clone() };
        let is_record = best.as_ref().is_none_or(|best| ticks < best.ticks);
        if is_record
            && let Err(error) = self.records.update(|records| records.offer(&self.level, run))
        {
            tracing::warn!("the best time was not saved: {error}");
        }
        Some(Comparison { ticks: best.map_or(0, |best| against(best.ticks)), is_record })
    }
}

fn key(name: &str, game: &Platformer) -> String {
    let Platformer { level, course, .. } = game;
    let goals = course.goals.iter().map(|goal| goal.rect.feet());
    let ends = course.spawns.iter().copied().chain(goals);
    let ends = ends.flat_map(|point| [point.x, point.y]).flat_map(i32::to_le_bytes);
    let ground =
        Vec::from_iter(level.cells.iter().map(|cell| u8::from(cell.is_some())).chain(ends));
    let name = String::from_iter(name.chars().take(64));
    format!("{name}-{}", &Digest::of(&ground).to_string()[..12])
}

#[cfg(test)]
mod tests {
    use ledgehop_core::{Config, Game};

    use super::*;

    #[test]
    fn every_released_level_that_has_a_goal_keeps_its_records() {
        let released_keys = [
            "meadow-9ef75e32e7f4",
            "downs-2968f38483e1",
            "quarry-0f8ba63cef3e",
            "belfry-6685356f3ae1",
            "gates-c0274ebfe33d",
            "ferry-a9a066e5cb7c",
            "shoulders-39ff3ea841b9",
            "brook-fe4e0a3eb4ad",
            "chasm-c21975dea520",
            "spire-ddcdf5f316f4",
        ];
        for released in released_keys {
            let (name, _) = released.split_once('-').unwrap();
            let config = Config::new("free", name, Platformer::read_level(name).unwrap());
            assert_eq!(key(name, &Platformer::load(&config).unwrap()), released);
        }
    }

    #[test]
    fn the_first_releases_records_open_whole_and_only_a_faster_run_replaces_one() {
        let mut records = Stored::<Records>::open(
            concat!(env!("CARGO_MANIFEST_DIR"), "/samples/records-v1.toml").into(),
        )
        .value;
        let best = Run {
            ticks: 3012,
            splits: vec![[0, 700], [1, 1530]],
            path: vec![[48, 320], [64, 312], [900, 100]],
        };
        records.offer("downs-0123456789ab", Run { ticks: 3013, ..Run::default() });
        assert_eq!(records.best["downs-0123456789ab"], best);
        assert_eq!(
            [2.0, 6.0, 8.0].map(|ticks| best.at(ticks).map(|(feet, _)| feet)),
            [Some([3.5, 19.75]), Some([4.0, 19.5]), None]
        );
        records.offer("downs-0123456789ab", Run { ticks: 3011, ..Run::default() });
        assert_eq!(records.best["downs-0123456789ab"].ticks, 3011);
    }
}
