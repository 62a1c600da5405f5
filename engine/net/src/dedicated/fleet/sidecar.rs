//! Keeps Agones' sidecar told of a server's health, rooms and codes.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, Sender};
use ledgehop_core::{Seconds, printable};
use ledgehop_proto::rooms::Code;
use serde_json::{Value, json};

use super::rest::{CODES, ROOMS, Rest, SEATS, success};
use crate::Error;
use crate::dedicated::rooms::{Capacity, RoomManager};
use crate::server::ServerControl;
use crate::system::{JoinOnDrop, now, spawn};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
const USUAL_PORT: u16 = 9358;
/// The fleet's `allocationOverflow` puts this on a busy server that it no longer wants.
const OVERFLOW_LABEL: &str = "ledgehop-drain";
const LOOK_EVERY: Duration = Duration::from_millis(200);
const HEALTH_EVERY_S: Seconds = 2.0;
/// The front door counts those whom it sends. Not all come, so the truth is restated this often.
const RESTATE_EVERY_S: Seconds = 10.0;

/// Dropping it tells Agones that the server has finished.
pub(crate) struct Sidecar {
    _running: Sender<()>,
    _thread: JoinOnDrop,
}

impl Sidecar {
    pub(crate) fn start(rooms: Arc<RoomManager>) -> Result<Self, Error> {
        let port = std::env::var(PORT_VARIABLE).map_or(Ok(USUAL_PORT), |port| port.parse());
        let port = port.map_err(|_| Error::Setting(format!("{PORT_VARIABLE} must be a port")))?;
        let rest = Rest::new(&format!("http://127.0.0.1:{port}"), None)?;
        let mut reporter = Reporter {
            rest,
            rooms,
            reported: None,
            is_allocated: None,
            healthy_at: Seconds::MIN,
            last_error: None,
        };
        let (running, stopped) = crossbeam_channel::bounded(0);
        let thread = spawn("agones", move || {
            while stopped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let result = reporter.report();
                reporter.note(result);
            }
            let result = reporter.post("/shutdown");
            reporter.note(result);
        })?;
        Ok(Self { _running: running, _thread: thread.into() })
    }
}

struct Reporter {
    rest: Rest,
    rooms: Arc<RoomManager>,
    reported: Option<(Capacity, Seconds)>,
    /// Whether the last state that was asked of Agones is `Allocated`. `None` before the first.
    is_allocated: Option<bool>,
    healthy_at: Seconds,
    last_error: Option<String>,
}

impl Reporter {
    fn call(&self, method: &str, path: &str, body: Value) -> Result<Value, String> {
        success(path, self.rest.call(method, path, &body)?)
    }

    fn post(&self, path: &str) -> Result<(), String> {
        self.call("POST", path, json!({})).map(drop)
    }

    /// The sidecar may start late, so a failure is logged once and tried again.
    fn note(&mut self, result: Result<(), String>) {
        let error = result.err();
        if let Some(why) = error.as_ref().filter(|_| error != self.last_error) {
            tracing::warn!("Agones' sidecar has not been told: {}", printable(why));
        }
        self.last_error = error;
    }

    fn report(&mut self) -> Result<(), String> {
        if now() - self.healthy_at > HEALTH_EVERY_S && self.rooms.health().is_ok() {
            self.post("/health")?;
            self.healthy_at = now();
            self.drain_if_replaced()?;
        }
        let capacity = self.rooms.capacity();
        let is_changed = self.reported.as_ref().is_none_or(|(last, _)| *last != capacity);
        if !is_changed && self.reported.as_ref().is_some_and(|(_, at)| now() - at < RESTATE_EVERY_S)
        {
            return Ok(());
        }
        self.send_capacity(&capacity)?;
        self.settle_state(!capacity.codes.is_empty(), is_changed)?;
        self.reported = Some((capacity, now()));
        Ok(())
    }

    /// Agones never deletes a server that is `Allocated`, so after an update the old ones must stop
    /// taking rooms.
    fn drain_if_replaced(&self) -> Result<(), String> {
        let record = self.call("GET", "/gameserver", Value::Null)?;
        if record["object_meta"]["labels"][OVERFLOW_LABEL] == "true" && !self.rooms.is_draining() {
            tracing::info!("the fleet has replaced this server");
            self.rooms.drain();
        }
        Ok(())
    }

    fn send_capacity(
        &self,
        Capacity { codes, spare_rooms, open_seats }: &Capacity,
    ) -> Result<(), String> {
        let counters = [(ROOMS, codes.len(), codes.len() + spare_rooms), (SEATS, 0, *open_seats)];
        for (name, count, capacity) in counters {
            let body = json!({"count": count.to_string(), "capacity": capacity.to_string()});
            self.call("PATCH", &format!("/v1beta1/counters/{name}"), body)?;
        }
        self.send_codes(codes)
    }

    /// Sends the changes one at a time, since setting the whole list discards changes that the
    /// sidecar has yet to store.
    fn send_codes(&self, codes: &[Code]) -> Result<(), String> {
        let path = format!("/v1beta1/lists/{CODES}");
        let list = self.call("GET", &path, Value::Null)?;
        let listed = list["values"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let listed = BTreeSet::from_iter(listed.map(String::from));
        let wanted = BTreeSet::from_iter(codes.iter().map(ToString::to_string));
        for code in listed.difference(&wanted) {
            self.call("POST", &format!("{path}:removeValue"), json!({"value": code}))?;
        }
        for code in wanted.difference(&listed) {
            self.call("POST", &format!("{path}:addValue"), json!({"value": code}))?;
        }
        Ok(())
    }

    /// Agones may delete a server that is `Ready`, and never one that is `Allocated`. So this server
    /// is `Allocated` while it has rooms, and `Ready` once it has had none for a while.
    fn settle_state(&mut self, has_rooms: bool, is_changed: bool) -> Result<(), String> {
        if self.is_allocated.is_none() {
            self.post("/ready")?;
            self.is_allocated = Some(false);
        }
        if has_rooms && self.is_allocated == Some(false) {
            self.post("/allocate")?;
            self.is_allocated = Some(true);
        }
        if has_rooms || is_changed || self.rooms.is_draining() {
            return Ok(());
        }
        if self.call("GET", "/gameserver", Value::Null)?["status"]["state"] == "Allocated" {
            self.post("/ready")?;
        }
        self.is_allocated = Some(false);
        Ok(())
    }
}
