//! The Cost tab: the bytes of each of the state's fields, and the time that a tick takes.

use std::cmp::Reverse;
use std::collections::VecDeque;

use ledgehop_core::{Stage, Tick};
use ledgehop_platform::time::now;
use ledgehop_sim::codec::{self, Baselines, Tree};

use super::history::History;
use super::shapes::last_step;
use super::widgets::{Area, Widgets, take_row, visible_rows};
use crate::draw::LINE;
use crate::{Align, Color};

const KEPT_TIMINGS: usize = 120;
const REFRESH_S: f64 = 0.5;
/// The changes of this many ticks are averaged.
const MEASURED_TICKS: Tick = 15;

#[derive(Debug, PartialEq)]
struct FieldCost {
    name: String,
    /// What it adds to a whole snapshot, such as a late joiner gets.
    whole_bytes: usize,
    /// What it adds to the delta of one tick, on average.
    tick_bytes: f64,
}

#[derive(Default)]
pub(super) struct Costs {
    /// The seconds that cloning the state, stepping it and taking its checksum took on recent frames.
    timings: VecDeque<[f64; 3]>,
    fields: Vec<FieldCost>,
    measured_at: Option<f64>,
}

/// The cost of each field of the last of `states`, which are of successive ticks, dearest first.
fn field_costs(states: &[Tree]) -> Vec<FieldCost> {
    let Some(Tree::Record(names, _)) = states.last() else { return Vec::new() };
    let bytes = |tree, from| codec::encode(tree, from).map_or(0, |bytes| bytes.len());
    let cost = |(at, name): (usize, &String)| {
        let field = Vec::from_iter(states.iter().filter_map(|state| state.children().get(at)));
        let changes = field.windows(3).filter(|trees| trees[1] != trees[2]).map(|trees| {
            let [older, recent] = [trees[0], trees[1]].map(Some);
            bytes(trees[2], Baselines { recent, older, gaps: (1, 1), follows_keys: true })
        });
        FieldCost {
            name: name.clone(),
            whole_bytes: field.last().map_or(0, |tree| bytes(tree, Baselines::default())),
            tick_bytes: changes.sum::<usize>() as f64 / field.windows(3).len().max(1) as f64,
        }
    };
    let mut costs = Vec::from_iter(names.iter().enumerate().map(cost));
    costs.sort_by_key(|cost| Reverse(cost.whole_bytes));
    costs
}

impl Costs {
    pub(super) fn measure(&mut self, stage: &Stage, history: &History, time: f64) {
        let started = now();
        let (mut world, frame) = last_step(stage.predicted);
        let cloned = now();
        world.step(&**stage.game, &frame, true);
        let stepped = now();
        std::hint::black_box(world.checksum().ok());
        self.timings.push_back([cloned - started, stepped - cloned, now() - stepped]);
        self.timings.drain(..self.timings.len().saturating_sub(KEPT_TIMINGS));

        if self.measured_at.is_none_or(|at| time - at > REFRESH_S) {
            self.measured_at = Some(time);
            let until = history.newest().unwrap_or(0).min(world.tick);
            let recent = history.between(until.saturating_sub(MEASURED_TICKS), until);
            let states = recent.filter_map(|entry| entry.moment.world.state.to_tree(None).ok());
            self.fields = field_costs(&Vec::from_iter(states));
        }
    }

    pub(super) fn draw(&self, widgets: &Widgets, mut area: Area, scroll: &mut usize) {
        let row = |[left, top, width, _]: Area, [name, first, second]: [&str; 3], color| {
            widgets.text(name, [left, top], width * 0.5, color);
            widgets.hud.text(first, [left + width * 0.72, top], Align::Right, color);
            widgets.hud.text(second, [left + width, top], Align::Right, color);
        };
        row(take_row(&mut area, LINE + 2.0), ["Microseconds", "Usual", "Longest"], Color::MUTED);
        for (at, name) in [(1, "step"), (0, "clone of the state"), (2, "checksum")] {
            let mut times = Vec::from_iter(self.timings.iter().map(|timing| timing[at] * 1e6));
            times.sort_by(f64::total_cmp);
            let [usual, longest] = [times.get(times.len() / 2), times.last()]
                .map(|time| format!("{:.0}", time.unwrap_or(&0.0)));
            row(take_row(&mut area, LINE), [name, &usual, &longest], Color::WHITE);
        }
        take_row(&mut area, 4.0);
        let note = "These are this build's times, and a shipped one is faster. Below is what each \
                    field adds to a whole state, and to a tick's changes when those are sent.";
        widgets.paragraph(&mut area, note, Color::MUTED);
        row(take_row(&mut area, LINE + 2.0), ["Bytes", "Whole", "Each tick"], Color::MUTED);
        for (at, place) in visible_rows(area, LINE, self.fields.len(), scroll) {
            let FieldCost { name, whole_bytes, tick_bytes } = &self.fields[at];
            row(place, [name, &whole_bytes.to_string(), &format!("{tick_bytes:.1}")], Color::WHITE);
        }
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::Rng;

    use super::*;

    #[test]
    fn a_large_field_that_stays_costs_only_in_a_whole_state_and_a_restless_one_on_every_tick() {
        #[derive(serde::Serialize)]
        struct State {
            dice: u32,
            map: Vec<u8>,
        }
        let mut rng = Rng::new(1);
        let map = Vec::from_iter((0..1000).map(|_| rng.bits() as u8));
        let state =
            |_| codec::to_tree(&State { dice: rng.bits() as u32, map: map.clone() }).unwrap();
        let [map, dice] = &field_costs(&Vec::from_iter((0..10).map(state)))[..] else { panic!() };
        assert_eq!((map.name.as_str(), map.tick_bytes), ("map", 0.0));
        assert!((1000..1600).contains(&map.whole_bytes), "{map:?}");
        assert!((4.0..9.0).contains(&dice.tick_bytes), "{dice:?}");
    }
}
