//! A room's connections to its clients, and the line of those who are waiting to be let in.

use std::collections::{BTreeMap, VecDeque};

use crossbeam_channel::Receiver;
use ledgehop_core::{ClientId, Refusal, Seconds};
use ledgehop_proto::host::{Host, RoomReport};
use ledgehop_proto::wire::handshake::Exposure;

use super::queue::{Inbound, Origin, Queue};
use crate::ServerSettings;
use crate::transport::{Applicant, ClientEgress, FromClient, Place, answer_closed};

struct Connected {
    origin: Origin,
    egress: ClientEgress,
    transport: &'static str,
}

/// An applicant for whom a transport is finding a place.
struct Placing {
    applicant: Applicant,
    place: Receiver<Result<Place, Refusal>>,
}

pub(super) struct Clients {
    connected: BTreeMap<ClientId, Connected>,
    admissions: u64,
    /// Applicants are served one at a time, so that no port is opened for a seat that another takes.
    applicants: VecDeque<Box<Applicant>>,
    placing: Option<Placing>,
    exposure: Exposure,
    queue: Queue,
}

impl Clients {
    pub(super) fn new(settings: &ServerSettings, queue: Queue) -> Self {
        let everywhere = settings.listen_ip().is_unspecified();
        Self {
            connected: BTreeMap::new(),
            admissions: 0,
            applicants: VecDeque::new(),
            placing: None,
            exposure: Exposure { everywhere, announced: settings.lan, one_port: settings.one_port },
            queue,
        }
    }

    pub(super) fn egress(&mut self, client: ClientId) -> Option<&mut ClientEgress> {
        Some(&mut self.connected.get_mut(&client)?.egress)
    }

    pub(super) fn close(&mut self, client: ClientId) {
        self.connected.remove(&client);
    }

    /// The host's report, with the transport that each client is on.
    pub(super) fn report(&self, now: Seconds, host: &mut Host) -> RoomReport {
        let mut report = host.report(now);
        for person in &mut report.people {
            person.transport = self.connected.get(&person.id).map_or("", |it| it.transport);
        }
        report
    }

    /// Gives the host a client's message, unless it came by a connection that has closed since.
    pub(super) fn deliver(
        &mut self,
        from: Origin,
        at: Seconds,
        message: FromClient,
        host: &mut Host,
    ) {
        let client = from.client;
        match (self.connected.get_mut(&client).filter(|it| it.origin == from), message) {
            (Some(_), FromClient::Packet(lane, packet)) => host.receive(at, client, lane, packet),
            (Some(_), FromClient::Reconnected) => host.reconnected(client),
            (Some(connected), FromClient::Plain(request, responder)) => {
                host.receive_plain(at, client, connected.egress.await_reply(responder), request);
            }
            (None, FromClient::Plain(_, responder)) => answer_closed(responder),
            (None, _) => {}
        }
    }

    /// Whether a transport is finding a place for someone.
    pub(super) fn is_placing(&self) -> bool {
        self.placing.is_some()
    }

    pub(super) fn line_up(&mut self, applicant: Box<Applicant>) {
        self.applicants.push_back(applicant);
    }

    /// Takes the applicant who is first in line one step further. False if no step can be taken now.
    pub(super) fn serve_line(&mut self, now: Seconds, host: &mut Host) -> bool {
        let placed = self.placing.as_ref().and_then(|placing| placing.place.try_recv().ok());
        if let Some(place) = placed
            && let Some(Placing { applicant, .. }) = self.placing.take()
        {
            self.admit(now, applicant, place, host);
        } else if let Some(applicant) = self.applicants.pop_front_if(|_| self.placing.is_none()) {
            self.start_placing(now, *applicant, host);
        } else {
            return false;
        }
        true
    }

    fn start_placing(&mut self, now: Seconds, applicant: Applicant, host: &mut Host) {
        match host.check(now, applicant.join.attempt()) {
            Err(refusal) => return applicant.refuse(&refusal),
            // A returning client's old port may be the only one that there is for it.
            Ok(Some(returning)) => self.close(returning),
            Ok(None) => {}
        }
        let (sender, place) = crossbeam_channel::bounded(1);
        let queue = self.queue.clone();
        applicant.find_place(move |found| {
            sender.send(found).ok();
            queue.push(Inbound::Placed);
        });
        self.placing = Some(Placing { applicant, place });
    }

    fn admit(
        &mut self,
        now: Seconds,
        applicant: Applicant,
        place: Result<Place, Refusal>,
        host: &mut Host,
    ) {
        let attempt = applicant.join.attempt();
        let (welcome, place) = match place.and_then(|place| Ok((host.join(now, attempt)?, place))) {
            Ok(seated) => seated,
            Err(refusal) => return applicant.refuse(&refusal),
        };
        self.admissions += 1;
        let origin = Origin { client: welcome.client, admission: self.admissions };
        let queue = self.queue.clone();
        let enqueue =
            Box::new(move |at, message| queue.offer(Inbound::Client { from: origin, at, message }));
        let transport = applicant.route.transport;
        if let Some(egress) = applicant.admit(welcome, place, self.exposure, enqueue) {
            self.connected.insert(origin.client, Connected { origin, egress, transport });
        }
    }
}
