//! The network overlay, on F3.

use std::collections::VecDeque;

use ledgehop_core::{Lane, Stage, Stats};
use ledgehop_net::{Client, PathCounts};

use crate::{Align, Canvas, Color, Hud};

const SAMPLE_S: f64 = 0.25;
const SAMPLES: usize = 80;
/// Each graph's name and unit, and the least that its full height stands for.
const GRAPHS: [(&str, &str, f64); 6] = [
    ("Round trip", "ms", 50.0),
    ("Loss", "%", 20.0),
    ("Down", "B/s", 2000.0),
    ("Up", "B/s", 2000.0),
    ("Clock error", "ms", 8.0),
    ("Corrections", "/s", 8.0),
];

#[derive(Default)]
pub(in crate::app) struct NetGraph {
    pub(in crate::app) is_shown: bool,
    last_stats: Stats,
    sampled_at: f64,
    samples: VecDeque<[f64; GRAPHS.len()]>,
}

impl NetGraph {
    pub(in crate::app) fn toggle(&mut self) {
        self.is_shown = !self.is_shown;
    }

    pub(in crate::app) fn sample(&mut self, stats: Stats, time: f64) {
        let passed = time - self.sampled_at;
        if passed < SAMPLE_S {
            return;
        }
        let before = self.last_stats;
        self.last_stats = stats;
        self.sampled_at = time;
        let more = |count: fn(&Stats) -> u64| count(&stats).saturating_sub(count(&before)) as f64;
        let lost = more(|stats| stats.updates_lost);
        self.samples.push_back([
            stats.round_trip * 1000.0,
            lost * 100.0 / (lost + more(|stats| stats.updates)).max(1.0),
            more(|stats| stats.bytes_down) / passed,
            more(|stats| stats.bytes_up) / passed,
            stats.clock_error.abs() * 1000.0,
            more(|stats| stats.corrections) / passed,
        ]);
        self.samples.drain(..self.samples.len().saturating_sub(SAMPLES));
    }

    /// Outlines every body where the server last said it was.
    pub(in crate::app) fn outline(&self, stage: &Stage, canvas: &Canvas) {
        for body in stage.server_bodies().iter().filter(|_| self.is_shown) {
            let corner = |[x, y]: [f32; 2]| {
                [body.position[0] + x * body.size[0], body.position[1] + y * body.size[1]]
            };
            let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner);
            for side in 0..4 {
                canvas.line(corners[side], corners[(side + 1) % 4], Color::WHITE);
            }
        }
    }

    pub(in crate::app) fn draw(&self, hud: &Hud, client: &Client, by_web: bool) {
        let session = client.session();
        let stats = session.stats();
        let left = hud.size()[0] - 196.0;
        let mut top = hud.size()[1] - 170.0;
        hud.panel([left - 5.0, top - 4.0, 196.0, 32.0 + 16.0 * GRAPHS.len() as f32]);
        let lanes = if by_web { ["WebSocket", "WebRTC"] } else { ["ZeroMQ", "UDP"] };
        let game = format!("{} sync, {} desyncs", session.sync(), stats.desyncs);
        let heading = match client.paths() {
            Some(PathCounts { direct, relayed }) if client.server().is_some() => {
                format!("Hosting: {direct} direct, {relayed} by relay")
            }
            Some(PathCounts { relayed: 0, .. }) => format!("Direct, {game}"),
            Some(_) => format!("Relay, {game}"),
            None if client.is_private() => format!("Offline, {game}"),
            None => format!("{}, {game}", lanes[usize::from(stats.lane == Lane::Udp)]),
        };
        hud.text(&heading, [left, top], Align::Left, Color::GOLD);
        let [lead, delay] = [stats.lead, stats.delay].map(|seconds| seconds * 1000.0);
        let margins = format!("{lead:.0} ms ahead, others {delay:.0} ms behind");
        hud.text(&margins, [left, top + 12.0], Align::Left, Color::MUTED);
        top += 26.0;
        for (at, (name, unit, least)) in GRAPHS.into_iter().enumerate() {
            let values = || self.samples.iter().map(|sample| sample[at]);
            let most = values().fold(least, f64::max);
            let recent = values().rev().take(8).fold(0.0, |sum, value| sum + value) / 8.0;
            hud.text(name, [left, top], Align::Left, Color::MUTED);
            let reading = format!("{recent:.0} {unit}");
            hud.text(&reading, [left + 102.0, top], Align::Right, Color::WHITE);
            hud.rect([left + 106.0, top, SAMPLES as f32, 14.0], Color::WHITE.faded(0.08));
            for (x, value) in values().enumerate() {
                let height = (value / most * 14.0).ceil() as f32;
                hud.rect([left + 106.0 + x as f32, top + 14.0 - height, 1.0, height], Color::GREEN);
            }
            top += 16.0;
        }
    }
}
