//! The simulation thread: drain the one queue, step the host, and hand out what it says.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam::channel::{Receiver, Sender};
use ledgehop_core::internal::{
    Arrival, ClientPacket, Host, Info, Output, PlainRequest, Wake, encode, plain,
};
use ledgehop_core::{CallId, CallOutcome, ClientId, Lane, Refusal, Seconds};

use super::metrics::Metrics;
use super::ports::Ports;
use super::recording::Recording;
use super::watcher::Watcher;
use super::{Remote, ServerSettings};
use crate::gate;
use crate::handshake::{self, Admission, Reach, Verdict};
use crate::secure::Cipher;
use crate::wait::{Outbox, now, until};

/// Whatever any thread has for the simulation. It is handled first come, first served.
pub(crate) enum Inbound {
    /// From the port with this number in [`Ports`], which may have closed since.
    Client {
        client: ClientId,
        port: u64,
        at: Seconds,
        news: FromClient,
    },
    Info(Box<gate::Sender>),
    Join(Box<Join>),
    Run(Box<dyn FnOnce(&mut Simulation) + Send>),
    Stop,
}

pub(crate) enum FromClient {
    Packet(Lane, ClientPacket),
    Plain(u64, PlainRequest),
    Reconnected,
}

pub(crate) struct Join {
    pub(super) from: gate::Sender,
    pub(super) arrival: Arrival,
    /// For Ledgehop's own client: the rest of the handshake, and the keys.
    pub(super) secure: Option<(Vec<u8>, Arc<Cipher>)>,
}

pub(crate) struct Simulation {
    pub(super) host: Host,
    ports: Ports,
    to_lobby: Option<Outbox<(gate::Sender, Vec<u8>)>>,
    reach: Reach,
    has_password: bool,
    recording: Option<Recording>,
    watcher: Option<Watcher>,
    calls: BTreeMap<CallId, Sender<CallOutcome>>,
    remote: Remote,
    metrics: Arc<Metrics>,
}

impl Simulation {
    pub(super) fn new(
        host: Host,
        settings: &ServerSettings,
        ports: Ports,
        to_lobby: Outbox<(gate::Sender, Vec<u8>)>,
        remote: Remote,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            host,
            ports,
            to_lobby: Some(to_lobby),
            reach: Reach {
                everywhere: settings.listen_ip().is_unspecified(),
                announced: settings.lan,
            },
            has_password: settings.password.as_ref().is_some_and(|password| !password.is_empty()),
            recording: None,
            watcher: None,
            calls: BTreeMap::new(),
            remote,
            metrics,
        }
    }

    pub(super) fn record_to(&mut self, recording: Recording) {
        self.host.set_recording(true);
        self.recording = Some(recording);
    }

    pub(super) fn stop_recording(&mut self, why: &str) {
        if self.recording.take().is_some() {
            tracing::error!("the recording has stopped, and the match goes on: {why}");
            self.host.set_recording(false);
            self.host.say("The recording has stopped.");
        }
    }

    pub(super) fn info(&self) -> Info {
        Info { password: self.has_password, ..self.host.info() }
    }

    pub(super) fn call(
        &mut self,
        client: ClientId,
        name: &str,
        data: Vec<u8>,
        outcome: Sender<CallOutcome>,
    ) {
        self.calls.insert(self.host.call_encoded(client, name, data), outcome);
    }

    pub(super) fn run(mut self, queue: Receiver<Inbound>, lobby: JoinHandle<()>) {
        'serving: loop {
            let (started, tick) = (now(), self.host.tick());
            self.host.advance(started);
            self.dispatch();
            if self.host.tick() > tick {
                self.metrics.count_ticks(self.host.tick() - tick, now() - started);
            }
            let first = match self.host.next_wake() {
                Wake::Never => queue.recv().ok(),
                Wake::By(time) => queue.recv_timeout(until(time)).ok(),
                Wake::ForTick(time) => {
                    // Not waiting on the queue spares every sender the cost of waking this thread.
                    thread::sleep(until(time));
                    None
                }
            };
            for inbound in first.into_iter().chain(queue.try_iter().take(queue.len())) {
                if !self.handle(inbound) {
                    break 'serving;
                }
            }
        }
        // The lobby port is freed first, because a successor on this machine will want it.
        self.to_lobby = None;
        // What is still queued is dropped, so that no thread goes on waiting for an answer.
        queue.try_iter().for_each(drop);
        drop(queue);
        lobby.join().ok();
        self.host.shut_down(now());
        self.dispatch();
        self.recording.take().into_iter().for_each(Recording::finish);
    }

    /// False to stop.
    fn handle(&mut self, inbound: Inbound) -> bool {
        match inbound {
            Inbound::Client { client, port, at, news } if self.ports.is_current(client, port) => {
                match news {
                    FromClient::Packet(lane, packet) => self.host.receive(at, client, lane, packet),
                    FromClient::Plain(ticket, request) => {
                        self.host.receive_plain(at, client, ticket, request)
                    }
                    FromClient::Reconnected => self.host.reconnected(client),
                }
            }
            Inbound::Client { .. } => {}
            Inbound::Info(from) => self.answer(*from, plain::info(&self.info())),
            Inbound::Join(join) => self.join(*join),
            Inbound::Run(job) => job(self),
            Inbound::Stop => return false,
        }
        true
    }

    fn answer(&self, to: gate::Sender, bytes: Vec<u8>) {
        if let Some(lobby) = &self.to_lobby {
            lobby.send((to, bytes));
        }
    }

    fn join(&mut self, Join { from, arrival, secure }: Join) {
        let verdict = self.admit(arrival, secure.as_ref().map(|(_, cipher)| cipher.clone()));
        if let Err(refusal) = &verdict {
            self.metrics.count_refusal(refusal);
        }
        let reply = match (secure, &verdict) {
            (Some((answer, cipher)), _) => handshake::step(
                "knock",
                &answer,
                &cipher.seal(Lane::ZeroMq, &encode(&verdict)).unwrap_or_default(),
            ),
            (None, Ok(admission)) => plain::welcome(&admission.welcome, admission.port),
            (None, Err(refusal)) => plain::error(refusal),
        };
        self.answer(from, reply);
    }

    fn admit(&mut self, arrival: Arrival, cipher: Option<Arc<Cipher>>) -> Verdict {
        // Whoever has just left gives their port back first.
        self.dispatch();
        if let Some(returning) = self.host.check(&arrival)? {
            self.ports.close(returning);
        }
        let sockets = self.ports.open(cipher)?;
        let (port, welcome) = (sockets.port, self.host.join(now(), arrival)?);
        // If no thread can be had, the seat lapses like that of any client that never connects.
        self.ports
            .serve(sockets, &welcome)
            .map_err(|error| Refusal::new("full", error.to_string()))?;
        Ok(Admission { welcome, port, reach: self.reach })
    }

    fn dispatch(&mut self) {
        while let Some(output) = self.host.poll_output() {
            match output {
                Output::Packet { client, lane, bytes } => self.ports.send(client, lane, bytes),
                Output::Reply { client, ticket, bytes } => self.ports.reply(client, ticket, bytes),
                Output::Close(client) => self.ports.close(client),
                Output::Record(bytes) => {
                    if self.recording.as_ref().is_some_and(|recording| !recording.append(bytes)) {
                        self.stop_recording("the disk cannot keep up");
                    }
                }
                Output::Watch { level, sources } => {
                    let remote = self.remote.clone();
                    let reload = move |level: String, read| {
                        remote.run(move |simulation| simulation.host.reload(&level, read));
                    };
                    self.watcher = Watcher::start(self.host.rules(), level, sources, reload);
                }
                Output::Outcome(call, outcome) => {
                    drop(self.calls.remove(&call).map(|caller| caller.send(outcome)))
                }
            }
        }
    }
}
