//! The lanes of a server's clients, and the line of those who are waiting for some.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use ledgehop_core::{ClientId, Refusal, RefusalCode};
use ledgehop_proto::host::Host;
use ledgehop_proto::wire::handshake::Exposure;

use crate::ServerSettings;
use crate::metrics::Metrics;
use crate::queue::{Applicant, ClientLanes, IdleLanes, Opened, Origin, Pass, Queue};
use crate::system::now;

struct Connected {
    origin: Origin,
    lanes: Box<dyn ClientLanes>,
    transport: &'static str,
}

pub(super) struct Clients {
    lanes: BTreeMap<ClientId, Connected>,
    last_lanes: u64,
    /// They are served one at a time, so that no port is opened for a seat that another will take.
    applicants: VecDeque<Box<Applicant>>,
    is_opening: bool,
    exposure: Exposure,
    queue: Queue,
    metrics: Arc<Metrics>,
}

impl Clients {
    pub(super) fn new(settings: &ServerSettings, queue: Queue, metrics: Arc<Metrics>) -> Self {
        let everywhere = settings.listen_ip().is_unspecified();
        Self {
            lanes: BTreeMap::new(),
            last_lanes: 0,
            applicants: VecDeque::new(),
            is_opening: false,
            exposure: Exposure { everywhere, announced: settings.lan, one_port: settings.one_port },
            queue,
            metrics,
        }
    }

    pub(super) fn lanes(&self, client: ClientId) -> Option<&dyn ClientLanes> {
        self.lanes.get(&client).map(|connected| &*connected.lanes)
    }

    pub(super) fn transport_of(&self, client: ClientId) -> &'static str {
        self.lanes.get(&client).map_or("", |connected| connected.transport)
    }

    pub(super) fn is_current(&self, origin: Origin) -> bool {
        self.lanes.get(&origin.client).is_some_and(|connected| connected.origin == origin)
    }

    pub(super) fn close(&mut self, client: ClientId) {
        self.lanes.remove(&client);
    }

    /// Whether a transport is finding lanes for someone.
    pub(super) fn is_opening(&self) -> bool {
        self.is_opening
    }

    pub(super) fn line_up(&mut self, applicant: Box<Applicant>) {
        self.applicants.push_back(applicant);
    }

    /// Deals with the first in the line, as far as that takes no time. False if there is none to
    /// deal with now.
    pub(super) fn serve_next(&mut self, host: &mut Host) -> bool {
        let Some(applicant) = self.applicants.pop_front_if(|_| !self.is_opening) else {
            return false;
        };
        match host.check(now(), applicant.application.arrival()) {
            Err(refusal) => applicant.refuse(&refusal, &self.metrics),
            Ok(returning) => {
                // Its old port may be the only one that there is for it.
                if let Some(client) = returning {
                    self.close(client);
                }
                self.is_opening = true;
                if let Some(opened) = applicant.caller.clone().open_lanes(applicant, &self.queue) {
                    self.finish(opened, host);
                }
            }
        }
        true
    }

    pub(super) fn finish(&mut self, Opened { applicant, lanes }: Opened, host: &mut Host) {
        self.is_opening = false;
        match lanes.and_then(|lanes| self.admit(&applicant, lanes, host)) {
            Ok(welcome) => applicant.answer(welcome),
            Err(refusal) => applicant.refuse(&refusal, &self.metrics),
        }
    }

    fn admit(
        &mut self,
        applicant: &Applicant,
        lanes: Box<dyn IdleLanes>,
        host: &mut Host,
    ) -> Result<Vec<u8>, Refusal> {
        let application = &applicant.application;
        let welcome = host.join(now(), application.arrival())?;
        let berth = lanes.berth();
        let transport = lanes.transport();
        self.last_lanes += 1;
        let origin = Origin { client: welcome.client, lanes: self.last_lanes };
        let pass = Pass { origin, guard: application.guard(), queue: self.queue.clone() };
        // If no thread can be had, the seat lapses like that of any client that never connects.
        let lanes = lanes.start(pass).map_err(|error| {
            RefusalCode::Full.because(format!("cannot start a thread: {error}"))
        })?;
        self.lanes.insert(origin.client, Connected { origin, lanes, transport });
        Ok(application.welcome(welcome, berth, self.exposure))
    }
}
