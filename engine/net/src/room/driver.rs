//! Runs one room: gives its host what has come, and carries out what the host says.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crossbeam::channel::Sender;
use ledgehop_core::{CallId, CallOutcome, Refusal};
use ledgehop_proto::host::{Census, Host, LevelJob, Output, Wake};
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::plain;

use super::clients::Clients;
use super::level_cache::{Reader, Shelf};
use super::recorder::Binder;
use super::recording::Recording;
use crate::ServerSettings;
use crate::metrics::Metrics;
use crate::queue::{FromClient, Inbound, Order, Queue};
use crate::room::watcher::Watcher;
use crate::system::{now, spawn};

pub(crate) struct Runner {
    pub(crate) host: Host,
    clients: Clients,
    has_password: bool,
    /// Where the one replay goes, or else each match's.
    recording: Option<Recording>,
    binder: Option<Binder>,
    watcher: Option<Watcher>,
    /// On a server of many rooms, the levels that they share.
    reader: Option<Reader>,
    /// Those who wait for the results of calls, and of commands by their tickets.
    callers: BTreeMap<CallId, Sender<CallOutcome>>,
    commanders: BTreeMap<u64, Sender<Result<(), Refusal>>>,
    last_ticket: u64,
    queue: Queue,
    metrics: Arc<Metrics>,
}

impl Runner {
    pub(crate) fn new(
        host: Host,
        settings: &ServerSettings,
        queue: Queue,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            host,
            clients: Clients::new(settings, queue.clone(), metrics.clone()),
            has_password: settings.password.as_ref().is_some_and(|password| !password.is_empty()),
            recording: None,
            binder: None,
            watcher: None,
            reader: None,
            callers: BTreeMap::new(),
            commanders: BTreeMap::new(),
            last_ticket: 0,
            queue,
            metrics,
        }
    }

    pub(crate) fn record_to(&mut self, recording: Recording) {
        self.host.set_recording(true);
        self.recording = Some(recording);
    }

    pub(crate) fn record_each_match_to(&mut self, binder: Binder) {
        self.host.record_each_match();
        self.binder = Some(binder);
    }

    pub(crate) fn share_levels(&mut self, shelf: Arc<Shelf>) {
        self.reader = Some(Reader::new(shelf, self.queue.clone()));
    }

    /// When it next needs to advance. Lanes that are being opened cannot wait for a tick.
    pub(crate) fn next_wake(&self) -> Wake {
        match self.host.next_wake() {
            Wake::ForTick(time) if self.clients.is_opening() => Wake::By(time),
            wake => wake,
        }
    }

    /// Runs what is due. `before_sending` sees the room as clients are about to.
    pub(crate) fn advance(&mut self, before_sending: impl FnOnce(&mut Self)) {
        let started = now();
        let ticks = self.host.advance(started);
        before_sending(self);
        self.dispatch();
        self.metrics.count_ticks(ticks, now() - started);
    }

    /// Sends the goodbyes of a host that has closed, and waits for its replay to be written.
    pub(crate) fn finish(mut self) {
        self.dispatch();
        if let Some(recording) = self.recording.take() {
            recording.finish();
        }
    }

    pub(crate) fn census(&mut self) -> Census {
        let mut census = self.host.census(now());
        for person in &mut census.people {
            person.transport = self.clients.transport_of(person.id);
        }
        census
    }

    pub(crate) fn handle(&mut self, inbound: Inbound) {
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
            Inbound::Client { .. } | Inbound::Stop(_) | Inbound::Maker(..) | Inbound::End(..) => {}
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
            Order::Census(answer) => tell(&answer, self.census()),
            Order::Banish(is_banned) => self.host.banish(&*is_banned),
            Order::Drain => self.host.drain(),
            Order::IsDrained(answer) => tell(&answer, self.host.is_drained()),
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
            Output::Record(bytes) => self.record(bytes),
            Output::Overloaded => self.metrics.count_overload(),
            Output::NewRecording => {
                if let Some(binder) = &mut self.binder {
                    binder.start_file();
                }
            }
            Output::Load(job) => self.load(*job),
            Output::Watch { level, .. } if let Some(reader) = &mut self.reader => {
                reader.follow(&level)
            }
            Output::Watch { level, sources } => {
                let queue = self.queue.clone();
                let reload = move |level, read| queue.order(Order::Reload { level, read });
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

    fn record(&mut self, bytes: Vec<u8>) {
        if let Some(binder) = &mut self.binder {
            binder.append(bytes);
        } else if self.recording.as_ref().is_some_and(|recording| !recording.append(bytes)) {
            self.stop_recording("the disk cannot keep up");
        }
    }

    /// Loads a level on a thread of its own, while the ticks go on.
    fn load(&mut self, job: LevelJob) {
        let shelf = self.reader.as_ref().filter(|_| job.is_shared()).map(Reader::shelf);
        if let Some(setup) = shelf.as_ref().and_then(|shelf| shelf.find(&job)) {
            return self.host.take_level(now(), Ok(setup));
        }
        let queue = self.queue.clone();
        let run = move || match shelf {
            Some(shelf) => shelf.load(job),
            None => job.run(),
        };
        let started = spawn("level loader", move || {
            // Commands wait for this, so there must be a result.
            let loaded = catch_unwind(AssertUnwindSafe(run));
            let panicked = |_| Err("the game panicked while it loaded the level".into());
            queue.order(Order::TakeLevel(loaded.unwrap_or_else(panicked)));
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
