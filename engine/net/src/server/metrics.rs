//! Prometheus metrics. No label holds anything that a client wrote.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ledgehop_core::{Refusal, Room, Seconds};

use super::{Remote, spawn};
use crate::Error;
use crate::address::reachable;

const TICK_BUCKETS_S: [Seconds; 7] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.004, 0.016, Seconds::INFINITY];
/// A scraper gets this long to ask, and to read.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Metrics {
    ticks: AtomicU64,
    tick_ns: AtomicU64,
    tick_buckets: [AtomicU64; TICK_BUCKETS_S.len()],
    sent: AtomicU64,
    received: AtomicU64,
    refusals: Mutex<BTreeMap<String, u64>>,
}

impl Metrics {
    pub(super) fn count_ticks(&self, ticks: u64, took: Seconds) {
        self.ticks.fetch_add(ticks, Relaxed);
        self.tick_ns.fetch_add((took * 1e9) as u64, Relaxed);
        let bucket = TICK_BUCKETS_S.partition_point(|&bound| bound < took / ticks as f64);
        self.tick_buckets[bucket].fetch_add(ticks, Relaxed);
    }

    pub(super) fn count_sent(&self, bytes: usize) {
        self.sent.fetch_add(bytes as u64, Relaxed);
    }

    pub(super) fn count_received(&self, bytes: usize) {
        self.received.fetch_add(bytes as u64, Relaxed);
    }

    pub(super) fn count_refusal(&self, refusal: &Refusal) {
        tracing::debug!(code = refusal.code, "refused: {refusal}");
        if let Ok(mut refusals) = self.refusals.lock() {
            *refusals.entry(refusal.code.clone()).or_default() += 1;
        }
    }

    fn render(&self, room: &Room) -> String {
        let mut text = String::new();
        let mut family = |name: &str, kind: &str, help: &str, samples: Vec<(String, f64)>| {
            text += &format!("# HELP ledgehop_{name} {help}\n# TYPE ledgehop_{name} {kind}\n");
            text.extend(
                samples.iter().map(|(suffix, value)| format!("ledgehop_{name}{suffix} {value}\n")),
            );
        };
        let one = |value: f64| vec![(String::new(), value)];
        let read = |counter: &AtomicU64| counter.load(Relaxed) as f64;
        family("players", "gauge", "Taken seats.", one(room.players().count() as f64));
        let connected = room.members().filter(|member| !member.away && !member.computer);
        family(
            "clients",
            "gauge",
            "Connected clients, spectators included.",
            one(connected.count() as f64),
        );
        family(
            "sent_bytes_total",
            "counter",
            "Bytes sent from clients' ports.",
            one(read(&self.sent)),
        );
        family(
            "received_bytes_total",
            "counter",
            "Bytes received on clients' ports.",
            one(read(&self.received)),
        );

        let mut so_far = 0.0;
        let buckets = TICK_BUCKETS_S.iter().zip(&self.tick_buckets).map(|(bound, count)| {
            so_far += read(count);
            (format!("_bucket{{le=\"{}\"}}", bound.to_string().replace("inf", "+Inf")), so_far)
        });
        let totals =
            [("_sum".into(), read(&self.tick_ns) / 1e9), ("_count".into(), read(&self.ticks))];
        family(
            "tick_seconds",
            "histogram",
            "Time to step and send one tick.",
            buckets.chain(totals).collect(),
        );

        let pings = Vec::from_iter(
            room.members()
                .filter_map(|member| room.ping_ms(member.id))
                .map(|ms| f64::from(ms) / 1000.0),
        );
        let (mean, worst) = (
            pings.iter().sum::<f64>() / pings.len().max(1) as f64,
            pings.iter().copied().fold(0.0, f64::max),
        );
        let trips = vec![("{of=\"mean\"}".into(), mean.abs()), ("{of=\"max\"}".into(), worst)];
        family("round_trip_seconds", "gauge", "Clients' round trips, as they report them.", trips);

        let refusals = self.refusals.lock().map(|refusals| refusals.clone()).unwrap_or_default();
        let refusals =
            refusals.iter().map(|(code, count)| (format!("{{code=\"{code}\"}}"), *count as f64));
        family("refusals_total", "counter", "Requests that were refused.", refusals.collect());
        text
    }
}

/// Serves metrics until it is dropped.
pub(super) struct Endpoint {
    address: SocketAddr,
    stopped: Arc<AtomicBool>,
}

impl Endpoint {
    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        self.stopped.store(true, Relaxed);
        // Only a connection ends the wait for one.
        TcpStream::connect_timeout(&reachable(self.address), PATIENCE).ok();
    }
}

pub(super) fn serve(
    address: SocketAddr,
    metrics: Arc<Metrics>,
    remote: Remote,
) -> Result<Endpoint, Error> {
    let failed =
        || Error::system(format!("serve metrics on {address} (choose another with --metrics)"));
    let listener = TcpListener::bind(address).map_err(failed())?;
    let endpoint =
        Endpoint { address: listener.local_addr().map_err(failed())?, stopped: Arc::default() };
    let stopped = endpoint.stopped.clone();
    spawn("metrics", move || {
        for stream in listener.incoming().take_while(|_| !stopped.load(Relaxed)) {
            let page = || {
                metrics.render(
                    &remote.run(|simulation| simulation.host.room().clone()).unwrap_or_default(),
                )
            };
            if stream.and_then(|stream| answer(stream, page)).is_err() {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
    })?;
    Ok(endpoint)
}

fn answer(mut stream: TcpStream, page: impl FnOnce() -> String) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let (mut request, mut length, started) = ([0; 4096], 0, std::time::Instant::now());
    while !request[..length].ends_with(b"\r\n\r\n") && started.elapsed() < PATIENCE {
        match stream.read(&mut request[length..])? {
            0 => break,
            read => length += read,
        }
    }
    let (status, body) = match request.starts_with(b"GET /metrics") {
        true => ("200 OK", page()),
        false => ("404 Not Found", "The metrics are at /metrics.\n".into()),
    };
    let head = "Content-Type: text/plain; version=0.0.4\r\nConnection: close";
    stream.write_all(
        format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
            .as_bytes(),
    )
}
