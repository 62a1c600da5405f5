//! Prometheus metrics. No label holds anything that a client wrote.

use ledgehop_core::{Phase, Refusal, Seconds};
use ledgehop_proto::host::RoomReport;
use prometheus::core::Collector;
use prometheus::{
    GaugeVec, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts,
    Registry, Result, TextEncoder,
};

use super::lane_name;

const TICK_BUCKETS_S: [Seconds; 6] = [0.0001, 0.00025, 0.0005, 0.001, 0.004, 0.016];
const SOUND: &str = "the metrics' names are sound and differ";

pub(crate) struct Metrics {
    registry: Registry,
    players: IntGauge,
    clients: IntGauge,
    sent: IntCounter,
    received: IntCounter,
    ticks: Histogram,
    overloads: IntCounter,
    round_trips: GaugeVec,
    refusals: IntCounterVec,
    rooms: IntGaugeVec,
    matches: IntGauge,
    rooms_made: IntCounter,
    rooms_ended: IntCounterVec,
    lanes: IntGaugeVec,
    draining: IntGauge,
}

fn registered<M: Collector + Clone + 'static>(registry: &Registry, metric: Result<M>) -> M {
    let metric = metric.expect(SOUND);
    registry.register(Box::new(metric.clone())).expect(SOUND);
    metric
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let registry = Registry::new_custom(Some("ledgehop".into()), None).expect(SOUND);
        let ticks = HistogramOpts::new("tick_seconds", "Time to step and send one tick.")
            .buckets(TICK_BUCKETS_S.into());
        let round_trips =
            Opts::new("round_trip_seconds", "Clients' round trips, as they report them.");
        let refusals = Opts::new("refusals_total", "Requests that were refused.");
        let rooms_ended = Opts::new("rooms_ended_total", "Rooms that have ended.");
        let lanes = Opts::new("lanes", "Connected clients, by what carries their updates.");
        let gauge = |name, help| registered(&registry, IntGauge::new(name, help));
        let counter = |name, help| registered(&registry, IntCounter::new(name, help));
        let rooms = Opts::new("rooms", "Rooms that are open.");
        Self {
            rooms: registered(&registry, IntGaugeVec::new(rooms, &["kind"])),
            matches: gauge("matches", "Rooms in which a match is on."),
            rooms_made: counter("rooms_made_total", "Rooms made on demand."),
            rooms_ended: registered(&registry, IntCounterVec::new(rooms_ended, &["why"])),
            lanes: registered(&registry, IntGaugeVec::new(lanes, &["transport", "lane"])),
            draining: gauge("draining", "1 while the server drains."),
            players: gauge("players", "Taken seats."),
            clients: gauge("clients", "Connected clients, spectators included."),
            sent: counter("sent_bytes_total", "Bytes sent from clients' ports."),
            received: counter("received_bytes_total", "Bytes received on clients' ports."),
            ticks: registered(&registry, Histogram::with_opts(ticks)),
            overloads: counter("overloads_total", "Times that a room had to be slowed."),
            round_trips: registered(&registry, GaugeVec::new(round_trips, &["of"])),
            refusals: registered(&registry, IntCounterVec::new(refusals, &["code"])),
            registry,
        }
    }

    pub(crate) fn count_ticks(&self, ticks: u64, took_s: Seconds) {
        for _ in 0..ticks {
            self.ticks.observe(took_s / ticks as f64);
        }
    }

    pub(crate) fn count_overload(&self) {
        self.overloads.inc();
    }

    pub(crate) fn count_sent(&self, bytes: usize) {
        self.sent.inc_by(bytes as u64);
    }

    pub(crate) fn count_received(&self, bytes: usize) {
        self.received.inc_by(bytes as u64);
    }

    pub(crate) fn count_refusal(&self, refusal: &Refusal) {
        tracing::debug!(code = refusal.code, "refused: {refusal}");
        self.refusals.with_label_values(&[&refusal.code]).inc();
    }

    pub(crate) fn count_room_made(&self) {
        self.rooms_made.inc();
    }

    pub(crate) fn count_room_ended(&self, why: &'static str) {
        self.rooms_ended.with_label_values(&[why]).inc();
    }

    /// The page for a scraper, from each room's report and whether it is public.
    pub(crate) fn render(&self, rooms: &[(bool, RoomReport)], is_draining: bool) -> String {
        for (kind, is_public) in [("public", true), ("private", false)] {
            let count = rooms.iter().filter(|(public, _)| *public == is_public).count();
            self.rooms.with_label_values(&[kind]).set(count as i64);
        }
        let rooms = rooms.iter().map(|(_, report)| report);
        let people = rooms.clone().flat_map(|room| &room.people);
        let connected = people.clone().filter(|person| person.is_connected);
        self.draining.set(is_draining.into());
        self.matches.set(rooms.clone().filter(|room| room.phase == Phase::Playing).count() as i64);
        self.players.set(rooms.map(|room| room.players as i64).sum());
        self.clients.set(connected.clone().count() as i64);
        self.lanes.reset();
        for person in connected {
            self.lanes.with_label_values(&[person.transport, lane_name(person.lane)]).inc();
        }
        let pings_ms = Vec::from_iter(people.filter_map(|person| person.ping_ms));
        let total_ms: u32 = pings_ms.iter().copied().map(u32::from).sum();
        let mean_ms = f64::from(total_ms) / pings_ms.len().max(1) as f64;
        let worst_ms = pings_ms.iter().copied().max().unwrap_or(0);
        self.round_trips.with_label_values(&["mean"]).set(mean_ms / 1000.0);
        self.round_trips.with_label_values(&["max"]).set(f64::from(worst_ms) / 1000.0);
        TextEncoder::new().encode_to_string(&self.registry.gather()).unwrap_or_default()
    }
}
