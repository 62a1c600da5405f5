//! Serving clients of the plain protocol.

use std::collections::VecDeque;
use std::sync::Arc;

use super::client::{Client, Link};
use super::{Host, Output};
use crate::clock::Seconds;
use crate::wire::plain::{self, PlainRequest};
use crate::{ClientId, Input, Layout, Refusal, Tick, limits};

/// A request for a state is answered after this long, even if no tick comes.
const LONGEST_WAIT_S: Seconds = 0.8;

#[derive(Default)]
pub(super) struct PlainLink {
    /// What happened since its welcome or last state.
    events: VecDeque<Arc<[u8]>>,
    events_lost: u64,
    waiting: Vec<Waiting>,
}

struct Waiting {
    ticket: u64,
    tick: Tick,
    deadline: Seconds,
}

impl PlainLink {
    pub(super) fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(super) fn refuse_all(
        &mut self,
        client: ClientId,
        reason: &Refusal,
        outputs: &mut VecDeque<Output>,
    ) {
        let refuse = |waiting: Waiting| Output::Reply {
            client,
            ticket: waiting.ticket,
            bytes: plain::error(reason),
        };
        outputs.extend(self.waiting.drain(..).map(refuse));
    }
}

impl Host {
    /// Takes a request whose token has been checked. Its answer will carry `ticket`.
    pub fn receive_plain(&mut self, at: Seconds, id: ClientId, ticket: u64, request: PlainRequest) {
        self.now = self.now.max(at);
        let leaving = matches!(request, PlainRequest::Leave);
        let reply =
            self.serve(id, ticket, request).unwrap_or_else(|refusal| Some(plain::error(&refusal)));
        self.outputs.extend(reply.map(|bytes| Output::Reply { client: id, ticket, bytes }));
        if leaving {
            self.dismiss(id, &gone());
            self.remove(id, "left");
        }
    }

    /// The answer, or `None` if it must wait for a tick.
    fn serve(
        &mut self,
        id: ClientId,
        ticket: u64,
        request: PlainRequest,
    ) -> Result<Option<Vec<u8>>, Refusal> {
        let client =
            self.clients.get_mut(&id).filter(|client| !client.member.away).ok_or_else(gone)?;
        (client.heard_at, client.has_spoken) = (self.now, true);
        let backed_up = matches!(&client.link, Link::Plain(plain) if plain.waiting.len() >= limits::WAITING_REQUESTS);
        let mut waiting =
            Waiting { ticket, tick: self.tick() + 1, deadline: self.now + LONGEST_WAIT_S };
        match request {
            PlainRequest::Leave => return Ok(Some(plain::ok())),
            PlainRequest::Chat { to, text } => {
                self.spend_chat(id)?;
                return self.chat(id, to, text).map(|()| Some(plain::ok()));
            }
            PlainRequest::Command(command) => {
                self.spend_chat(id)?;
                return self.command(Some(id), command).map(|()| Some(plain::ok()));
            }
            PlainRequest::Level => {
                self.spend_chat(id)?;
                return self.describe_level().map(Some);
            }
            _ if backed_up => {
                let message =
                    format!("at most {} requests may be unanswered", limits::WAITING_REQUESTS);
                return Err(Refusal::new("rate_limited", message));
            }
            PlainRequest::Poll => {}
            PlainRequest::Input { buttons, axes, pointer } => {
                let input = named_input(&self.controls, &buttons, &axes, pointer)?;
                self.queue_plain_input(id, input, &mut waiting)?;
            }
            PlainRequest::Reset { seed }
                if self.settings.step_on_input || self.leader() == Some(id) =>
            {
                self.spend_chat(id)?;
                self.reset(seed);
                self.release_waiting();
                // The first tick, with everyone idle, seats the players that the reply shows.
                let next = waiting.tick;
                let seats = self.clients.values_mut().flat_map(|client| &mut client.seats);
                seats.for_each(|seat| seat.offer(next, Input::default(), next));
            }
            PlainRequest::Reset { .. } => {
                return Err(Refusal::new(
                    "not_allowed",
                    "only the first player can reset, unless the server steps on input",
                ));
            }
        }
        if let Some(Link::Plain(plain)) = self.clients.get_mut(&id).map(|client| &mut client.link) {
            plain.waiting.push(waiting);
        }
        Ok(None)
    }

    fn describe_level(&mut self) -> Result<Vec<u8>, Refusal> {
        let scene = &mut self.scene;
        let reply = scene
            .description
            .get_or_insert_with(|| plain::level(&scene.info.level, &scene.game.describe()));
        if self.settings.step_on_input || self.level_budget.overdraw(self.now, reply.len() as f64) {
            return Ok(reply.clone());
        }
        let megabytes = limits::DESCRIPTION_BYTES_PER_S >> 20;
        Err(Refusal::new("rate_limited", format!("at most {megabytes} MB of levels a second")))
    }

    /// After a reset, inputs for later ticks are gone, so nobody may go on waiting for those.
    fn release_waiting(&mut self) {
        let next = self.tick() + 1;
        for client in self.clients.values_mut() {
            if let Link::Plain(plain) = &mut client.link {
                plain.waiting.iter_mut().for_each(|waiting| waiting.tick = next);
            }
        }
    }

    fn queue_plain_input(
        &mut self,
        id: ClientId,
        input: Input,
        waiting: &mut Waiting,
    ) -> Result<(), Refusal> {
        let current = self.tick();
        let seat = self.clients.get_mut(&id).and_then(|client| client.seats.first_mut());
        let seat = seat
            .ok_or_else(|| Refusal::bad_request("a spectator has no player to move; send poll"))?;
        if self.settings.step_on_input {
            waiting.tick = seat.queue.last_key_value().map_or(current, |(&tick, _)| tick) + 1;
            waiting.deadline = Seconds::INFINITY;
        } else if let Some(&earlier) = seat.queue.get(&waiting.tick) {
            // Two inputs in one tick: a tap still counts, and the later one holds after it.
            seat.offer(
                waiting.tick,
                Input { buttons: earlier.buttons | input.buttons, ..input },
                current,
            );
            waiting.tick += 1;
        }
        seat.offer(waiting.tick, input, current);
        Ok(())
    }

    pub(super) fn tell_plain(
        &mut self,
        pick: impl Fn(&Client) -> bool,
        event: impl Fn() -> Vec<u8>,
    ) {
        let mut encoded: Option<Arc<[u8]>> = None;
        for client in self.clients.values_mut().filter(|client| !client.member.away && pick(client))
        {
            let Link::Plain(plain) = &mut client.link else { continue };
            plain.events.push_back(encoded.get_or_insert_with(|| event().into()).clone());
            if plain.events.len() > limits::WAITING_EVENTS {
                plain.events.pop_front();
                plain.events_lost += 1;
            }
        }
    }

    pub(super) fn answer_plain_clients(&mut self) {
        let (now, game, world) = (self.now, &self.scene.game, &self.scene.world);
        let mut observed = None;
        for (&id, client) in &mut self.clients {
            let Link::Plain(link) = &mut client.link else { continue };
            for due in link
                .waiting
                .extract_if(.., |waiting| waiting.tick <= world.tick || waiting.deadline <= now)
            {
                client.heard_at = now;
                if link.events_lost > 0 {
                    let count = std::mem::take(&mut link.events_lost);
                    link.events.push_front(
                        plain::tagged("events_lost", &plain::map([("count", count.into())])).into(),
                    );
                }
                let world_bytes = match client.record.chat_only {
                    true => &crate::pack::encode(&()),
                    false => {
                        &*observed.get_or_insert_with(|| game.observe(&*world.state, world.tick))
                    }
                };
                let bytes = plain::state(
                    world.tick,
                    world_bytes,
                    &Vec::from(std::mem::take(&mut link.events)),
                );
                self.outputs.push_back(Output::Reply { client: id, ticket: due.ticket, bytes });
            }
        }
    }
}

fn gone() -> Refusal {
    Refusal::new("bad_token", "this client is no longer connected; join again")
}

fn named_input(
    controls: &Layout,
    buttons: &[String],
    axes: &[(String, f32)],
    pointer: Option<[f32; 2]>,
) -> Result<Input, Refusal> {
    let unknown = |what: &str, name: &str, known: &[String]| {
        let name: String = name.chars().take(limits::LABEL_BYTES).collect();
        Refusal::bad_request(format!(
            "this game has no {what} {name:?}; it has: {}",
            known.join(", ")
        ))
    };
    let mut input = Input::default()
        .with_pointer(pointer.map(|point| point.map(|tiles| (tiles * 256.0) as i32)));
    for name in buttons {
        input = input.with(
            controls.find_button(name).ok_or_else(|| unknown("button", name, &controls.buttons))?,
            true,
        );
    }
    for (name, value) in axes {
        input = input.with_axis(
            controls.find_axis(name).ok_or_else(|| unknown("axis", name, &controls.axes))?,
            *value,
        );
    }
    Ok(input)
}
