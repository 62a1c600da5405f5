//! Prometheus metrics. No label holds anything that a client wrote.

use ledgehop_core::{Refusal, Room, Seconds};
use prometheus::core::Collector;
use prometheus::{
    GaugeVec, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts, Registry,
    TextEncoder,
};

const TICK_BUCKETS_S: [Seconds; 6] = [0.0001, 0.00025, 0.0005, 0.001, 0.004, 0.016];

pub(crate) struct Metrics {
    registry: Registry,
    players: IntGauge,
    clients: IntGauge,
    sent: IntCounter,
    received: IntCounter,
    ticks: Histogram,
    round_trips: GaugeVec,
    refusals: IntCounterVec,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        Self::register().expect("the metrics' names are sound and differ")
    }

    fn register() -> prometheus::Result<Self> {
        let registry = Registry::new_custom(Some("ledgehop".into()), None)?;
        let ticks = HistogramOpts::new("tick_seconds", "Time to step and send one tick.");
        let round_trips =
            Opts::new("round_trip_seconds", "Clients' round trips, as they report them.");
        let refusals = Opts::new("refusals_total", "Requests that were refused.");
        let metrics = Self {
            players: IntGauge::new("players", "Taken seats.")?,
            clients: IntGauge::new("clients", "Connected clients, spectators included.")?,
            sent: IntCounter::new("sent_bytes_total", "Bytes sent from clients' ports.")?,
            received: IntCounter::new("received_bytes_total", "Bytes received on clients' ports.")?,
            ticks: Histogram::with_opts(ticks.buckets(TICK_BUCKETS_S.into()))?,
            round_trips: GaugeVec::new(round_trips, &["of"])?,
            refusals: IntCounterVec::new(refusals, &["code"])?,
            registry,
        };
        let collectors: [Box<dyn Collector>; 7] = [
            Box::new(metrics.players.clone()),
            Box::new(metrics.clients.clone()),
            Box::new(metrics.sent.clone()),
            Box::new(metrics.received.clone()),
            Box::new(metrics.ticks.clone()),
            Box::new(metrics.round_trips.clone()),
            Box::new(metrics.refusals.clone()),
        ];
        for collector in collectors {
            metrics.registry.register(collector)?;
        }
        Ok(metrics)
    }

    pub(crate) fn count_ticks(&self, ticks: u64, took_s: Seconds) {
        for _ in 0..ticks {
            self.ticks.observe(took_s / ticks as f64);
        }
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

    /// The page for a scraper.
    pub(crate) fn render(&self, room: &Room) -> String {
        let connected = room.members().filter(|member| !member.away && !member.computer);
        self.players.set(room.players().count() as i64);
        self.clients.set(connected.count() as i64);
        let pings_ms = Vec::from_iter(room.members().filter_map(|member| room.ping_ms(member.id)));
        let total_ms: u32 = pings_ms.iter().copied().map(u32::from).sum();
        let mean_ms = f64::from(total_ms) / pings_ms.len().max(1) as f64;
        let worst_ms = pings_ms.iter().copied().max().unwrap_or(0);
        self.round_trips.with_label_values(&["mean"]).set(mean_ms / 1000.0);
        self.round_trips.with_label_values(&["max"]).set(f64::from(worst_ms) / 1000.0);
        TextEncoder::new().encode_to_string(&self.registry.gather()).unwrap_or_default()
    }
}
