//! What each client of the plain protocol is told: the room's events, and the states it waits for.

use std::cell::{LazyCell, OnceCell};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use ledgehop_sim::codec::{self, Baselines};
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;
use ledgehop_sim::{ClientId, Member, Route, Seconds, Tick, limits, pack};
use rmpv::Value;

use super::view::HostView;
use crate::host::event::{PresenceChange, RoomEvent, status_words};
use crate::host::output::{Output, Outputs};
use crate::token_bucket::TokenBucket;
use crate::wire::plain;
use crate::{ChatLine, Refusal, RefusalCode};

/// A request for a state, which is answered after `tick`, or at `deadline` if that is sooner.
pub(super) struct Poll {
    pub(super) ticket: u64,
    pub(super) tick: Tick,
    pub(super) deadline: Seconds,
}

#[derive(Default)]
struct PlainClient {
    chat_only: bool,
    wants_snapshots: bool,
    /// What happened since its welcome or last state.
    events: VecDeque<Arc<[u8]>>,
    events_lost: u64,
    polls: Vec<Poll>,
}

impl PlainClient {
    fn take_events(&mut self) -> Vec<Arc<[u8]>> {
        if self.events_lost > 0 {
            let count = std::mem::take(&mut self.events_lost);
            self.events.push_front(event("events_lost", [("count", count.into())]).into());
        }
        std::mem::take(&mut self.events).into()
    }
}

pub(super) struct PlainClients {
    clients: BTreeMap<ClientId, PlainClient>,
    description_budget: Option<TokenBucket>,
}

impl PlainClients {
    pub(super) fn new(unlimited: bool) -> Self {
        let bytes_per_s = limits::DESCRIPTION_BYTES_PER_S as f64;
        Self {
            clients: BTreeMap::new(),
            description_budget: (!unlimited).then(|| TokenBucket::new(bytes_per_s, bytes_per_s)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.clients.is_empty()
    }

    pub(super) fn attach(&mut self, id: ClientId, chat_only: bool) {
        self.clients.insert(id, PlainClient { chat_only, ..PlainClient::default() });
    }

    pub(super) fn detach(&mut self, id: ClientId) {
        self.clients.remove(&id);
    }

    /// How many of a client's requests are waiting for a state.
    pub(super) fn polls_of(&self, id: ClientId) -> usize {
        self.clients.get(&id).map_or(0, |receiver| receiver.polls.len())
    }

    pub(super) fn add_poll(&mut self, id: ClientId, poll: Poll) {
        if let Some(receiver) = self.clients.get_mut(&id) {
            receiver.polls.push(poll);
        }
    }

    /// Forgets a client, and answers its open requests with any `reason`.
    pub(super) fn disconnect(
        &mut self,
        client: ClientId,
        reason: Option<&Refusal>,
        outputs: &mut Outputs,
    ) {
        let Some((gone, reason)) = self.clients.remove(&client).zip(reason) else { return };
        for Poll { ticket, .. } in gone.polls {
            outputs.push_back(Output::Reply { client, ticket, bytes: plain::error(reason) });
        }
    }

    pub(super) fn tell_of_setup(&mut self, is_reset: bool, view: HostView) {
        if is_reset {
            // The inputs for later ticks are gone, so every poll is answered after the next.
            for poll in self.clients.values_mut().flat_map(|receiver| &mut receiver.polls) {
                poll.tick = view.tick() + 1;
            }
        } else {
            let info = view.simulation.info();
            let fields =
                [("name", info.level.as_str().into()), ("mode", info.mode.as_str().into())];
            self.tell_all(|| event("level", fields));
        }
    }

    pub(super) fn tell_of_signal(&mut self, signal: &[u8], view: HostView) {
        let hears = |id, client: &PlainClient| !client.chat_only && view.may_hear(id, signal);
        self.tell(hears, || plain::signal_event(signal));
    }

    pub(super) fn tell_of(&mut self, room_event: &RoomEvent, outputs: &mut Outputs) {
        match room_event {
            &RoomEvent::RequestEnded { client, ticket, ref result } => {
                let bytes = result.as_ref().map_or_else(plain::error, |()| plain::ok());
                outputs.push_back(Output::Reply { client, ticket, bytes });
            }
            RoomEvent::PresenceChanged { member, change } => {
                self.tell_all(|| presence(member, *change))
            }
            RoomEvent::StatusChanged { before, after } => {
                for word in status_words(before, after) {
                    self.tell_all(|| event(word, []));
                }
                for (name, value) in &after.options {
                    if before.options.get(name).is_some_and(|earlier| earlier != value) {
                        let [name, value] = [name, value].map(|text| Value::from(text.as_str()));
                        self.tell_all(|| event("option", [("name", name), ("value", value)]));
                    }
                }
            }
            RoomEvent::Announced(text) => {
                self.tell_all(|| event("system", [("text", text.as_str().into())]));
            }
            RoomEvent::Told { client, text } => {
                self.tell(
                    |id, _| id == *client,
                    || event("system", [("text", text.as_str().into())]),
                );
            }
            RoomEvent::Chat { line, hearers } => {
                self.tell(|id, _| hearers.contains(&id), || chat(line));
            }
            RoomEvent::Chose { player, name, value } => {
                let [name, value] = [name, value].map(|text| Value::from(text.as_str()));
                let fields = [("player", player.0.into()), ("name", name), ("value", value)];
                self.tell_all(|| event("choice", fields));
            }
            _ => {}
        }
    }

    fn tell_all(&mut self, encode: impl FnOnce() -> Vec<u8>) {
        self.tell(|_, _| true, encode);
    }

    fn tell(
        &mut self,
        hears: impl Fn(ClientId, &PlainClient) -> bool,
        encode: impl FnOnce() -> Vec<u8>,
    ) {
        let encoded = LazyCell::new(|| Arc::<[u8]>::from(encode()));
        for (_, receiver) in self.clients.iter_mut().filter(|(id, receiver)| hears(**id, receiver))
        {
            receiver.events.push_back(Arc::clone(&encoded));
            if receiver.events.len() > limits::WAITING_EVENTS {
                receiver.events.pop_front();
                receiver.events_lost += 1;
            }
        }
    }

    pub(super) fn describe_level(&mut self, view: HostView) -> Result<Vec<u8>, Refusal> {
        let HostView { now, simulation, .. } = view;
        self.within_budget(now, || {
            let description = simulation.game().describe(&*simulation.world().state);
            plain::level(&simulation.info().level, &description)
        })
    }

    /// Each state that `client` is sent from now on has a snapshot.
    pub(super) fn describe_setup(
        &mut self,
        client: ClientId,
        view: HostView,
    ) -> Result<Vec<u8>, Refusal> {
        let HostView { now, simulation, .. } = view;
        let reply = self.within_budget(now, || {
            plain::setup(simulation.info().number, simulation.runner().level())
        })?;
        if let Some(receiver) = self.clients.get_mut(&client) {
            receiver.wants_snapshots = !receiver.chat_only;
        }
        Ok(reply)
    }

    fn within_budget(
        &mut self,
        now: Seconds,
        describe: impl FnOnce() -> Vec<u8>,
    ) -> Result<Vec<u8>, Refusal> {
        if self.description_budget.as_mut().is_some_and(|budget| budget.left(now) < 1.0) {
            let megabytes = limits::DESCRIPTION_BYTES_PER_S >> 20;
            let message = format!("at most {megabytes} MB of levels a second");
            return Err(RefusalCode::RateLimited.because(message));
        }
        let reply = describe();
        if let Some(budget) = &mut self.description_budget {
            budget.overdraw(now, reply.len() as f64);
        }
        Ok(reply)
    }

    /// Answers the polls that are due, and says whose they were.
    pub(super) fn answer(&mut self, view: HostView, outputs: &mut Outputs) -> Vec<ClientId> {
        let HostView { now, simulation, .. } = view;
        let tick = simulation.world().tick;
        let is_due = |poll: &mut Poll| poll.tick <= tick || poll.deadline <= now;
        let whole = EncodedWorld::new(simulation.world());
        let nothing = LazyCell::new(|| pack::encode(&()));
        let mut answered = Vec::new();
        for (&client, receiver) in &mut self.clients {
            let visible = LazyCell::new(|| view.visible_to(client));
            let own = LazyCell::new(|| visible.as_ref().map(|it| EncodedWorld::new(&it.world)));
            for Poll { ticket, .. } in Vec::from_iter(receiver.polls.extract_if(.., is_due)) {
                let shown = || own.as_ref().unwrap_or(&whole);
                let world =
                    if receiver.chat_only { &nothing } else { shown().plain(simulation.game()) };
                let snapshot = receiver.wants_snapshots.then(|| shown().snapshot()).flatten();
                let snapshot = snapshot.map(|bytes| (simulation.info().number, bytes));
                let bytes = plain::state(tick, world, &receiver.take_events(), snapshot);
                outputs.push_back(Output::Reply { client, ticket, bytes });
                answered.push(client);
            }
        }
        answered
    }
}

/// The forms in which a world is sent. Each is encoded when the first client needs it.
struct EncodedWorld<'a> {
    world: &'a World,
    plain: OnceCell<Vec<u8>>,
    snapshot: OnceCell<Option<Vec<u8>>>,
}

impl<'a> EncodedWorld<'a> {
    fn new(world: &'a World) -> Self {
        Self { world, plain: OnceCell::new(), snapshot: OnceCell::new() }
    }

    fn plain(&self, game: &dyn Loaded) -> &[u8] {
        self.plain.get_or_init(|| game.observe(&*self.world.state, self.world.tick))
    }

    /// It is `None` for a state that is past the codec's limits.
    fn snapshot(&self) -> Option<&[u8]> {
        let encode = || codec::encode(&self.world.to_tree().ok()?, Baselines::default()).ok();
        self.snapshot.get_or_init(encode).as_deref()
    }
}

fn event<const N: usize>(kind: &str, fields: [(&str, Value); N]) -> Vec<u8> {
    plain::tagged(kind, &plain::map(fields))
}

fn presence(member: &Member, change: PresenceChange) -> Vec<u8> {
    let kind = match change {
        PresenceChange::Joined | PresenceChange::Watching => "join",
        PresenceChange::Returned => "return",
        PresenceChange::Dropped => "drop",
        _ => "leave",
    };
    let players = Vec::from_iter(member.players.iter().map(|player| Value::from(player.id.0)));
    let name = member.name.as_str().into();
    event(kind, [("client", member.id.0.into()), ("name", name), ("players", players.into())])
}

fn chat(line: &ChatLine) -> Vec<u8> {
    let audience = match &line.to {
        Route::Client(id) => id.0.into(),
        Route::Group(group) => group.as_str().into(),
        _ => Value::Nil,
    };
    let fields = [
        ("from", line.from.0.into()),
        ("name", line.name.as_str().into()),
        ("to", audience),
        ("text", line.text.as_str().into()),
    ];
    event("chat", fields)
}
