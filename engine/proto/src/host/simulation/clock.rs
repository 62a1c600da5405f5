//! When a host's ticks run, and what it does when they cannot keep up.

use ledgehop_sim::{Seconds, Tick};

use super::{Host, Output, Wake};

/// How often timeouts are checked while no tick is coming.
const HOUSEKEEPING_S: Seconds = 0.05;
/// After a longer stall, the missed ticks are skipped and not caught up on.
const MOST_CATCH_UP: Tick = 120;
/// A host that is behind still listens and sends after this many ticks.
const TICKS_AT_ONCE: Tick = 4;

impl Host {
    /// Runs whatever is due at `now`, and gives the number of ticks that ran. If it is far behind, it
    /// runs a few and asks to be woken at once.
    pub fn advance(&mut self, now: Seconds) -> u64 {
        self.advance_at_most(now, TICKS_AT_ONCE)
    }

    /// The same in one go, for a loop that comes round only once a frame.
    pub(crate) fn catch_up(&mut self, now: Seconds) {
        self.advance_at_most(now, MOST_CATCH_UP);
    }

    /// When [`Host::advance`] is next needed.
    pub fn next_wake(&self) -> Wake {
        if self.is_idle() {
            return Wake::Never;
        }
        let soon = self.now + HOUSEKEEPING_S;
        let time_of = |ticks| self.ticker.timeline().time_of(self.ticker.tick() + ticks);
        let Some(first) = time_of(1).filter(|&at| at <= soon) else { return Wake::By(soon) };
        if self.relay.is_urgent() {
            return Wake::By(first);
        }
        // Waking costs about as much as a tick, so one that nobody would see waits for the next.
        let is_awaited = !self.plain_clients.is_empty() || self.replicator.awaits(first);
        Wake::ForTick(time_of(2).filter(|&at| at <= soon && !is_awaited).unwrap_or(first))
    }

    pub(super) fn is_idle(&self) -> bool {
        self.roster.is_empty() && !self.ticker.has_events_due()
    }

    /// Runs up to `most` ticks by the clock, or all that have their input.
    pub(super) fn run_due_ticks(&mut self, most: Tick) -> u64 {
        let mut first = self.ticker.tick();
        let last = first + MOST_CATCH_UP;
        if self.settings.step_on_input {
            // Otherwise the tick of arrival would depend on how fast the level loads.
            let may_tick = |host: &Self| host.all_have_sent_input() && !host.levels.is_moving_on();
            while may_tick(self) && self.ticker.tick() < last {
                self.run_tick();
                self.answer_plain_clients();
            }
        } else if !self.is_idle() {
            let due = self.ticker.due_tick(self.now);
            if due > last {
                self.skip_to(due - 1);
                first = self.ticker.tick();
            }
            while self.ticker.tick() < due.min(first + most) {
                self.run_tick();
            }
            self.follow_strain(self.ticker.tick() < due);
        }
        self.ticker.tick() - first
    }

    /// The tick on which the countdown will start the match.
    pub(super) fn start_tick(&self) -> Option<Tick> {
        Some(self.ticker.due_tick(self.current_match.countdown_ends()?) + 1)
    }

    /// Runs the ticks before the start, so that it falls on the tick that clients have been told.
    pub(super) fn run_up_to_start(&mut self) -> u64 {
        let first = self.ticker.tick();
        let last = self.start_tick().map_or(first, |start| start - 1);
        while self.ticker.tick()
            < last.min(self.ticker.due_tick(self.now)).min(first + TICKS_AT_ONCE)
        {
            self.run_tick();
        }
        self.ticker.tick() - first
    }

    fn follow_strain(&mut self, is_behind: bool) {
        let status = self.current_match.status();
        let speed = status.speed;
        let was_slowed = self.strain.is_slowed();
        if status.paused || !self.strain.note(self.now, self.ticker.tick(), is_behind, speed) {
            return;
        }
        // If too many changes are waiting, the next one makes up for it.
        self.change_speed(speed, speed).ok();
        if !was_slowed {
            let percent = (100.0 * self.strain.applied_to(speed) / speed).round();
            tracing::warn!("overloaded: the ticks cannot keep up, so the game slows to {percent}%");
            self.outputs.push_back(Output::Overloaded);
        } else if !self.strain.is_slowed() {
            tracing::info!("the game is back at its full speed");
        }
    }

    pub(super) fn skip_to(&mut self, tick: Tick) {
        if self.ticker.skip_to(tick) {
            self.replicator.forget_history();
        }
    }

    fn all_have_sent_input(&self) -> bool {
        let mut players = self.roster.playing().flat_map(|client| client.players()).peekable();
        !self.current_match.status().paused
            && players.peek().is_some()
            && players.all(|player| self.ticker.has_input(player))
    }
}
