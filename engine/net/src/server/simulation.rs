//! The simulation thread: drain the one queue, step the host, and hand out what it says.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use crossbeam::channel::{Receiver, Sender};
use ledgehop_core::{CallId, CallOutcome, Refusal};
use ledgehop_proto::PeerName;
use ledgehop_proto::host::{Host, LevelJob, Output, Wake};
use ledgehop_proto::wire::handshake::Exposure;
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::plain;

use super::clients::Clients;
use super::recording::Recording;
use super::remote::Remote;
use crate::ServerSettings;
use crate::metrics::Metrics;
use crate::queue::{FromClient, Inbound, Order};
use crate::system::{now, spawn, until};
use crate::transport::Listener;
use crate::watcher::Watcher;

/// Drops what is still queued when it goes, even in a panic, so that nobody waits on for an answer.
struct Queue(Receiver<Inbound>);

impl Drop for Queue {
    fn drop(&mut self) {
        while self.0.try_recv().is_ok() {}
    }
}

pub(super) struct Simulation {
    host: Host,
    clients: Clients,
    has_password: bool,
    recording: Option<Recording>,
    watcher: Option<Watcher>,
    /// Those who wait for the results of calls, and of commands by their tickets.
    callers: BTreeMap<CallId, Sender<CallOutcome>>,
    commanders: BTreeMap<u64, Sender<Result<(), Refusal>>>,
    last_ticket: u64,
    remote: Remote,
    metrics: Arc<Metrics>,
    /// Dropped in this order: no thread is left waiting for room in the queue, and the listener
    /// waits for the threads of lanes that have been closed.
    queue: Option<Queue>,
    listener: Box<dyn Listener>,
}

impl Simulation {
    pub(super) fn new(
        host: Host,
        settings: &ServerSettings,
        queue: Receiver<Inbound>,
        listener: Box<dyn Listener>,
        remote: Remote,
        metrics: Arc<Metrics>,
    ) -> Self {
        let everywhere = settings.listen_ip().is_unspecified();
        Self {
            host,
            clients: Clients::new(
                Exposure { everywhere, announced: settings.lan, one_port: settings.one_port },
                metrics.clone(),
            ),
            has_password: settings.password.as_ref().is_some_and(|password| !password.is_empty()),
            recording: None,
            watcher: None,
            callers: BTreeMap::new(),
            commanders: BTreeMap::new(),
            last_ticket: 0,
            remote,
            metrics,
            queue: Some(Queue(queue)),
            listener,
        }
    }

    pub(super) fn record_to(&mut self, recording: Recording) {
        self.host.set_recording(true);
        self.recording = Some(recording);
    }

    pub(super) fn run(mut self) {
        let Some(queue) = self.queue.take() else { return };
        let survivor = self.serve(&queue.0);
        drop(queue);
        // The lobby port is freed first, because a successor on this machine will want it.
        self.listener.stop_accepting();
        self.host.shut_down(now(), survivor.as_ref());
        self.dispatch();
        if let Some(recording) = self.recording.take() {
            recording.finish();
        }
    }

    /// Runs until it is told to stop, and gives the rival that it stops for, if any.
    fn serve(&mut self, queue: &Receiver<Inbound>) -> Option<PeerName> {
        loop {
            self.advance();
            let first = match self.host.next_wake() {
                Wake::Never => queue.recv().ok(),
                // Not waiting on the queue spares every sender the cost of waking this thread.
                Wake::ForTick(time) if !self.clients.is_opening() => {
                    thread::sleep(until(time));
                    None
                }
                Wake::ForTick(time) | Wake::By(time) => queue.recv_timeout(until(time)).ok(),
            };
            for inbound in first.into_iter().chain(queue.try_iter().take(queue.len())) {
                match inbound {
                    Inbound::Stop(survivor) => return survivor,
                    inbound => self.handle(inbound),
                }
            }
        }
    }

    fn advance(&mut self) {
        let started = now();
        let ticks = self.host.advance(started);
        self.dispatch();
        self.metrics.count_ticks(ticks, now() - started);
    }

    fn handle(&mut self, inbound: Inbound) {
        match inbound {
            Inbound::Client { from, at, news } if self.clients.is_current(from) => match news {
                FromClient::Packet(lane, packet) => {
                    self.host.receive(at, from.client, lane, packet)
                }
                FromClient::Plain(ticket, request) => {
                    self.host.receive_plain(at, from.client, ticket, request);
                }
                FromClient::Reconnected => self.host.reconnected(from.client),
            },
            Inbound::Client { .. } | Inbound::Stop(_) => {}
            Inbound::Info(caller, turn) => caller.answer(plain::info(&self.info()), turn),
            Inbound::Join(applicant) => {
                self.clients.line_up(applicant);
                self.serve_applicants();
            }
            Inbound::Opened(opened) => {
                // What was meant for a returning client's old lanes must not go to its new ones.
                self.dispatch();
                self.clients.finish(*opened, &mut self.host);
                self.serve_applicants();
            }
            Inbound::Order(order) => self.obey(*order),
        }
    }

    fn serve_applicants(&mut self) {
        // Whoever has just left gives their port back first.
        self.dispatch();
        while self.clients.serve_next(&mut self.host) {
            self.dispatch();
        }
    }

    fn info(&mut self) -> Info {
        Info { password: self.has_password, ..self.host.info(now()) }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Info(answer) => tell(&answer, self.info()),
            Order::Room(answer) => tell(&answer, self.host.room().clone()),
            Order::Command(command, result) => {
                self.last_ticket += 1;
                self.commanders.insert(self.last_ticket, result);
                self.host.command(now(), self.last_ticket, command);
            }
            Order::Say(text, done) => {
                self.host.say(&text);
                tell(&done, ());
            }
            Order::Send { to, channel, data, result } => {
                tell(&result, self.host.deliver(None, &to, channel.name(), &data));
            }
            Order::Call { client, name, data, outcome } => {
                self.callers.insert(self.host.call(now(), client, name, data), outcome);
            }
            Order::Reload { level, read } => self.host.reload(level, read),
            Order::SetWebDoor(door) => self.host.set_web_door(door),
            Order::TakeLevel(loaded) => self.host.take_level(now(), loaded),
            Order::StopRecording { why, done } => {
                self.stop_recording(&why);
                tell(&done, ());
            }
        }
    }

    fn stop_recording(&mut self, why: &str) {
        if self.recording.take().is_some() {
            tracing::error!("the recording has stopped, and the match goes on: {why}");
            self.host.set_recording(false);
            self.host.say("The recording has stopped.");
        }
    }

    fn dispatch(&mut self) {
        while let Some(output) = self.host.poll_output() {
            self.carry_out(output);
        }
    }

    fn carry_out(&mut self, output: Output) {
        match output {
            Output::Packet { client, lane, bytes } => {
                if let Some(lanes) = self.clients.lanes(client) {
                    lanes.send(lane, bytes);
                }
            }
            Output::Reply { client, ticket, bytes } => {
                if let Some(lanes) = self.clients.lanes(client) {
                    lanes.reply(ticket, bytes);
                }
            }
            Output::Close(client) => self.clients.close(client),
            Output::Record(bytes) => {
                if self.recording.as_ref().is_some_and(|recording| !recording.append(bytes)) {
                    self.stop_recording("the disk cannot keep up");
                }
            }
            Output::Load(job) => self.load(job),
            Output::Watch { level, sources } => {
                let remote = self.remote.clone();
                let reload = move |level, read| remote.order(Order::Reload { level, read });
                self.watcher = Watcher::start(self.host.rules(), level, sources, reload);
            }
            Output::Commanded(ticket, result) => {
                if let Some(commander) = self.commanders.remove(&ticket) {
                    tell(&commander, result);
                }
            }
            Output::Outcome(call, outcome) => {
                if let Some(caller) = self.callers.remove(&call) {
                    tell(&caller, outcome);
                }
            }
        }
    }

    /// Loads a level on a thread of its own, while the ticks go on.
    fn load(&mut self, job: LevelJob) {
        let remote = self.remote.clone();
        let started = spawn("level loader", move || {
            // Commands wait for this, so there must be a result.
            let loaded = catch_unwind(AssertUnwindSafe(|| job.run()));
            let panicked = |_| Err("the game panicked while it loaded the level".into());
            remote.order(Order::TakeLevel(loaded.unwrap_or_else(panicked)));
        });
        if let Err(error) = started {
            self.host.take_level(now(), Err(error.into()));
        }
    }
}

/// Whoever asked may have stopped waiting.
fn tell<T>(asker: &Sender<T>, answer: T) {
    asker.send(answer).ok();
}
