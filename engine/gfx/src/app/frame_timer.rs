//! What `--quit-after` measures.

use ledgehop_core::{Lane, Seconds, Stats};
use serde_json::{Value, json};

#[derive(Default)]
pub(super) struct FrameTimer {
    work_ms: Vec<f64>,
    /// When updates first came as datagrams, or else at all, and the session's counts then.
    first: Option<(Seconds, Stats)>,
    last: (Seconds, Stats),
}

impl FrameTimer {
    pub(super) fn note(&mut self, time: Seconds, work_s: Seconds, stats: Option<Stats>) {
        self.work_ms.push(work_s * 1000.0);
        let Some(stats) = stats.filter(|stats| stats.updates > 0) else { return };
        self.last = (time, stats);
        if self.first.is_none_or(|(_, first)| first.lane != Lane::Udp && stats.lane == Lane::Udp) {
            self.first = Some(self.last);
        }
    }

    pub(super) fn report(mut self) -> Option<Value> {
        self.work_ms.sort_unstable_by(f64::total_cmp);
        let work = &self.work_ms;
        let (since, first) = self.first.unwrap_or_default();
        let (until, last) = self.last;
        let per_s = |count: fn(&Stats) -> u64| {
            count(&last).saturating_sub(count(&first)) as f64 / (until - since).max(1.0)
        };
        Some(json!({
            "frames": work.len(),
            "mean_ms": work.iter().sum::<f64>() / work.len() as f64,
            "median_ms": work.get(work.len() / 2)?,
            "p99_ms": work[work.len() * 99 / 100],
            "updates_per_s": per_s(|stats| stats.updates),
            "corrections_per_min": 60.0 * per_s(|stats| stats.corrections),
            "desyncs": last.desyncs,
            "rejoins": last.rejoins,
            "on_datagrams": last.lane == Lane::Udp,
        }))
    }
}
