//! What each client of the plain protocol is told: the room's events, and the states it waits for.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use ledgehop_sim::world::World;
use ledgehop_sim::{ClientId, Member, Route, Seconds, Tick, limits, pack};
use rmpv::Value;

use super::audience::Audience;
use super::event::{Movement, RoomEvent};
use super::journal::turns;
use super::output::{Output, Outputs};
use super::ticker::Ticker;
use crate::budget::Budget;
use crate::wire::plain;
use crate::{ChatLine, Refusal, RefusalCode};

/// A request for a state, which is answered after `tick`, or at `deadline` if that is sooner.
pub(super) struct Poll {
    pub(super) ticket: u64,
    pub(super) tick: Tick,
    pub(super) deadline: Seconds,
}

#[derive(Default)]
struct Reader {
    chat_only: bool,
    /// What happened since its welcome or last state.
    events: VecDeque<Arc<[u8]>>,
    events_lost: u64,
    polls: Vec<Poll>,
}

impl Reader {
    fn take_events(&mut self) -> Vec<Arc<[u8]>> {
        if self.events_lost > 0 {
            let count = std::mem::take(&mut self.events_lost);
            self.events.push_front(event("events_lost", [("count", count.into())]).into());
        }
        std::mem::take(&mut self.events).into()
    }
}

pub(super) struct PlainClients {
    readers: BTreeMap<ClientId, Reader>,
    /// The reply to `level`, once that has been asked for.
    description: Option<Vec<u8>>,
    description_budget: Option<Budget>,
}

impl PlainClients {
    pub(super) fn new(unlimited: bool) -> Self {
        let bytes_per_s = limits::DESCRIPTION_BYTES_PER_S as f64;
        Self {
            readers: BTreeMap::new(),
            description: None,
            description_budget: (!unlimited).then(|| Budget::new(bytes_per_s, bytes_per_s)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.readers.is_empty()
    }

    pub(super) fn attach(&mut self, id: ClientId, chat_only: bool) {
        self.readers.insert(id, Reader { chat_only, ..Reader::default() });
    }

    pub(super) fn detach(&mut self, id: ClientId) {
        self.readers.remove(&id);
    }

    /// How many of a client's requests are waiting for a state.
    pub(super) fn polls_of(&self, id: ClientId) -> usize {
        self.readers.get(&id).map_or(0, |reader| reader.polls.len())
    }

    pub(super) fn add_poll(&mut self, id: ClientId, poll: Poll) {
        if let Some(reader) = self.readers.get_mut(&id) {
            reader.polls.push(poll);
        }
    }

    /// Has every poll answered after `tick`, since the inputs for later ones are gone.
    pub(super) fn hasten_polls(&mut self, tick: Tick) {
        for poll in self.readers.values_mut().flat_map(|reader| &mut reader.polls) {
            poll.tick = tick;
        }
    }

    pub(super) fn read(&mut self, room_event: &RoomEvent, outputs: &mut Outputs) {
        match room_event {
            RoomEvent::Disconnected { member, reason } => {
                let Some(reader) = self.readers.remove(&member.id) else { return };
                let Some(reason) = reason else { return };
                for Poll { ticket, .. } in reader.polls {
                    let bytes = plain::error(reason);
                    outputs.push_back(Output::Reply { client: member.id, ticket, bytes });
                }
            }
            RoomEvent::Moved { member, movement } => self.tell_all(|| moved(member, *movement)),
            RoomEvent::StatusChanged { before, after } => {
                for word in turns(before, after) {
                    self.tell_all(|| event(word, []));
                }
                for (name, value) in &after.options {
                    if before.options.get(name).is_some_and(|earlier| earlier != value) {
                        let [name, value] = [name, value].map(|text| Value::from(text.as_str()));
                        self.tell_all(|| event("option", [("name", name), ("value", value)]));
                    }
                }
            }
            RoomEvent::SetupChanged { info, is_loaded: true } => {
                self.description = None;
                let name = ("name", info.level.as_str().into());
                let mode = ("mode", info.mode.as_str().into());
                self.tell_all(|| event("level", [name, mode]));
            }
            RoomEvent::Announced(text) => {
                self.tell_all(|| event("system", [("text", text.as_str().into())]));
            }
            RoomEvent::Chat { line, hearers } => {
                self.tell(|id, _| hearers.contains(&id), || chat(line));
            }
            RoomEvent::Emitted { data, hearers } => {
                let may_hear = |id| hearers.as_ref().is_none_or(|hearers| hearers.contains(&id));
                self.tell(|id, it| !it.chat_only && may_hear(id), || plain::signal_event(data));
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
        hears: impl Fn(ClientId, &Reader) -> bool,
        encode: impl FnOnce() -> Vec<u8>,
    ) {
        if !self.readers.iter().any(|(&id, reader)| hears(id, reader)) {
            return;
        }
        let encoded: Arc<[u8]> = encode().into();
        for (_, reader) in self.readers.iter_mut().filter(|(id, reader)| hears(**id, reader)) {
            reader.events.push_back(encoded.clone());
            if reader.events.len() > limits::WAITING_EVENTS {
                reader.events.pop_front();
                reader.events_lost += 1;
            }
        }
    }

    pub(super) fn describe_level(
        &mut self,
        now: Seconds,
        ticker: &Ticker,
    ) -> Result<Vec<u8>, Refusal> {
        let describe = || plain::level(&ticker.info().level, &ticker.setup().game.describe());
        let reply = self.description.get_or_insert_with(describe);
        let bytes = reply.len() as f64;
        if self.description_budget.as_mut().is_none_or(|budget| budget.overdraw(now, bytes)) {
            return Ok(reply.clone());
        }
        let megabytes = limits::DESCRIPTION_BYTES_PER_S >> 20;
        Err(RefusalCode::RateLimited.because(format!("at most {megabytes} MB of levels a second")))
    }

    /// Answers the polls that are due, and says whose they were.
    pub(super) fn answer(
        &mut self,
        now: Seconds,
        ticker: &Ticker,
        audience: Audience,
        outputs: &mut Outputs,
    ) -> Vec<ClientId> {
        let world = ticker.world();
        let observe = |world: &World| ticker.setup().game.observe(&*world.state, world.tick);
        let is_due = |poll: &mut Poll| poll.tick <= world.tick || poll.deadline <= now;
        let mut observed = None;
        let mut answered = Vec::new();
        for (&client, reader) in &mut self.readers {
            for Poll { ticket, .. } in Vec::from_iter(reader.polls.extract_if(.., is_due)) {
                let shown = match audience.outlook_of(client, ticker) {
                    _ if reader.chat_only => &pack::encode(&()),
                    Some(outlook) => &observe(&outlook.world),
                    None => &*observed.get_or_insert_with(|| observe(world)),
                };
                let bytes = plain::state(world.tick, shown, &reader.take_events());
                outputs.push_back(Output::Reply { client, ticket, bytes });
                answered.push(client);
            }
        }
        answered
    }
}

fn event<const N: usize>(kind: &str, fields: [(&str, Value); N]) -> Vec<u8> {
    plain::tagged(kind, &plain::map(fields))
}

fn moved(member: &Member, movement: Movement) -> Vec<u8> {
    let kind = match movement {
        Movement::Joined | Movement::Watching => "join",
        Movement::Returned => "return",
        Movement::Dropped => "drop",
        _ => "leave",
    };
    let players = Vec::from_iter(member.players.iter().map(|player| Value::from(player.id.0)));
    let name = member.name.as_str();
    event(
        kind,
        [("client", member.id.0.into()), ("name", name.into()), ("players", players.into())],
    )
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
