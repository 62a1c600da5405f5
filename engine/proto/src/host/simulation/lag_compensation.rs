//! Lag compensation: the recent past, from which the host tells the rules what each client has on its screen.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use ledgehop_sim::rules::Loaded;
use ledgehop_sim::sight::Screen;
use ledgehop_sim::world::World;
use ledgehop_sim::{Body, ClientId, Member, Tick};

/// A client's lag follows what it says by this much in a tick. An honest one drifts more slowly, and a
/// liar cannot pick the best moment for each shot.
const MOST_DRIFT_TICKS: f64 = 0.125;

struct Lag {
    stated: f64,
    believed: f64,
}

pub(super) struct LagCompensation {
    most_ticks: Tick,
    /// The bodies after each recent tick, the newest first.
    trail: VecDeque<Arc<[Body]>>,
    lags: BTreeMap<ClientId, Lag>,
}

impl LagCompensation {
    pub(super) fn new(most_ticks: Tick) -> Self {
        Self { most_ticks, trail: VecDeque::new(), lags: BTreeMap::new() }
    }

    pub(super) fn forget_past(&mut self) {
        self.trail.clear();
    }

    pub(super) fn forget(&mut self, client: ClientId) {
        self.lags.remove(&client);
    }

    /// Takes a client's word for how far behind it draws the others.
    pub(super) fn note_lag(&mut self, id: ClientId, ticks: f64) {
        let stated = ticks.min(self.most_ticks as f64);
        self.lags.entry(id).or_insert(Lag { stated, believed: stated }).stated = stated;
    }

    /// What `members` show as they play the tick after `world`'s. Call it once for each tick.
    pub(super) fn screens<'a>(
        &mut self,
        game: &dyn Loaded,
        world: &World,
        members: impl Iterator<Item = &'a Member>,
    ) -> Vec<Screen> {
        if self.most_ticks == 0 {
            return Vec::new();
        }
        self.trail.truncate(self.most_ticks as usize);
        self.trail.push_front(game.bodies(&*world.state, world.tick).into());
        for lag in self.lags.values_mut() {
            lag.believed += (lag.stated - lag.believed).clamp(-MOST_DRIFT_TICKS, MOST_DRIFT_TICKS);
        }
        members.filter(|member| !member.players.is_empty()).map(|it| self.screen_of(it)).collect()
    }

    fn screen_of(&self, member: &Member) -> Screen {
        let oldest = self.trail.len() - 1;
        let lag = self.lags.get(&member.id).map_or(0.0, |lag| lag.believed);
        // The newest bodies are one tick old already.
        let age = (lag - 1.0).clamp(0.0, oldest as f64);
        let aged = |ticks: usize| self.trail[ticks.min(oldest)].clone();
        Screen {
            players: member.players.iter().map(|player| player.id).collect(),
            past: [aged(age as usize + 1), aged(age as usize)],
            back: age.fract() as f32,
            present: aged(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Counter;
    use ledgehop_sim::MatchRunner;

    #[test]
    fn a_client_that_lies_about_its_lag_is_believed_slowly_and_within_the_bound() {
        let runner = MatchRunner::on_game(Counter, "free", 0).unwrap();
        let mut compensation = LagCompensation::new(20);
        compensation.note_lag(ClientId(1), 4.0);
        compensation.note_lag(ClientId(1), 8000.0);
        let mut believed_after = |ticks| {
            for _ in 0..ticks {
                compensation.screens(&Counter, runner.world(), [].into_iter());
            }
            compensation.lags[&ClientId(1)].believed
        };
        assert_eq!([believed_after(8), believed_after(1000)], [5.0, 20.0]);
    }
}
