//! The last minute as this window saw it.

use std::collections::VecDeque;

use ledgehop_core::{Blob, Config, Signal, Tick};
use ledgehop_sim::last_minute::LastMinute;
use ledgehop_sim::moment::Moment;
use ledgehop_sim::world::World;

/// Predictions that wait for the server's word. Prediction itself stops before there are so many.
const MOST_PREDICTIONS: usize = 256;
const MOST_SIGNALS_IN_A_TICK: usize = 16;

/// One confirmed tick.
pub(super) struct Entry {
    pub(super) moment: Moment,
    /// Those that arrived while this was the newest tick.
    pub(super) signals: Vec<Signal>,
    /// What this window showed for the tick, if the server then decided on another state.
    pub(super) misprediction: Option<World>,
}

#[derive(Default)]
pub(super) struct History {
    pub(super) entries: LastMinute<Entry>,
    predictions: VecDeque<World>,
    /// The mode and the level's own files, which the entries' worlds belong to.
    level: (String, Vec<Blob>),
}

impl History {
    pub(super) fn follow(
        &mut self,
        config: &Config,
        confirmed: &[Moment],
        predicted: Option<&Moment>,
        signals: &[Signal],
    ) {
        let is_same_part = |(ours, theirs): (&Blob, &Blob)| ours.digest() == theirs.digest();
        let (mode, parts) = &self.level;
        let is_same_level = *mode == config.mode
            && parts.len() == config.level_parts().len()
            && parts.iter().zip(config.level_parts()).all(is_same_part);
        if !is_same_level {
            *self = Self {
                level: (config.mode.clone(), config.level_parts().into()),
                ..Self::default()
            };
        }
        let Some(newest) = confirmed.last().map(|moment| moment.world.tick) else { return };
        if self.newest() > Some(newest) {
            // The room has been rewound.
            self.entries.forget_from(newest);
            self.predictions.clear();
        }
        let known = self.newest();
        for moment in &confirmed[confirmed.partition_point(|it| Some(it.world.tick) <= known)..] {
            self.add(moment);
        }
        if let Some(entry) = self.entries.at_mut(newest) {
            let room = MOST_SIGNALS_IN_A_TICK.saturating_sub(entry.signals.len());
            entry.signals.extend(signals.iter().take(room).cloned());
        }
        let last_predicted = self.predictions.back().map_or(newest, |it| it.tick.max(newest));
        if let Some(Moment { world, .. }) = predicted.filter(|it| it.world.tick > last_predicted)
            && self.predictions.len() < MOST_PREDICTIONS
        {
            self.predictions.push_back(world.clone());
        }
    }

    fn add(&mut self, moment: &Moment) {
        let world = &moment.world;
        while self.predictions.pop_front_if(|it| it.tick < world.tick).is_some() {}
        // Others' inputs are often guessed wrong to no effect, so only the state counts.
        let state = |world: &World| world.state.to_tree(None).ok();
        let predicted = self.predictions.pop_front_if(|it| it.tick == world.tick);
        let misprediction = predicted.filter(|predicted| state(predicted) != state(world));
        let entry = Entry { moment: moment.clone(), signals: Vec::new(), misprediction };
        self.entries.add(entry, |entry| &entry.moment.world);
    }

    pub(super) fn newest(&self) -> Option<Tick> {
        self.entries.span().map(|[_, newest]| newest)
    }

    /// The entries from the tick `from` to the tick `to`.
    pub(super) fn between(&self, from: Tick, to: Tick) -> impl Iterator<Item = &Entry> {
        self.entries.since(from).take_while(move |(tick, _)| *tick <= to).map(|(_, entry)| entry)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use ledgehop_core::Content;

    use super::*;

    /// A moment whose state is one number.
    pub(in crate::app::debugger) fn moment(tick: Tick, state: i32) -> Moment {
        let world = World {
            tick,
            state: Box::new(state),
            inputs: Vec::new(),
            in_match: false,
            seating: None,
        };
        Moment { world, bodies: Vec::new().into() }
    }

    fn level(file: &[u8]) -> Config {
        let mut content = Content::default();
        content.parts.push(Blob::new(file));
        Config::new("free", "cave", content)
    }

    fn ticks(history: &History, keep: impl Fn(&Entry) -> bool) -> Vec<Tick> {
        history.between(0, Tick::MAX).filter(|it| keep(it)).map(|it| it.moment.world.tick).collect()
    }

    #[test]
    fn a_tick_counts_as_corrected_only_if_the_server_decided_on_another_state_than_was_shown() {
        let mut history = History::default();
        history.follow(&level(b"a"), &[moment(1, 0)], Some(&moment(2, 5)), &[]);
        history.follow(&level(b"a"), &[moment(1, 0)], Some(&moment(3, 6)), &[]);
        history.follow(&level(b"a"), &[moment(2, 5), moment(3, 7), moment(4, 8)], None, &[]);
        assert_eq!(ticks(&history, |_| true), [1, 2, 3, 4]);
        assert_eq!(ticks(&history, |entry| entry.misprediction.is_some()), [3]);
    }

    #[test]
    fn a_rewind_forgets_the_future_and_another_level_forgets_everything() {
        let mut history = History::default();
        history.follow(&level(b"a"), &[1, 2, 3, 4].map(|tick| moment(tick, 0)), None, &[]);
        history.follow(&level(b"a"), &[moment(2, 0)], None, &[]);
        assert_eq!(ticks(&history, |_| true), [1, 2]);
        history.follow(&level(b"b"), &[moment(3, 0)], None, &[]);
        assert_eq!(ticks(&history, |_| true), [3]);
    }
}
