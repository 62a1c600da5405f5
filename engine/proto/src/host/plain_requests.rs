//! How the host serves clients of the plain protocol.

use ledgehop_sim::input::{button_bits, with_button_bits};
use ledgehop_sim::rules::definition;
use ledgehop_sim::{ClientId, Input, Layout, Route, Seconds, limits, text};

use super::Host;
use super::client::{Client, Presence};
use super::event::{Movement, RoomEvent};
use super::levels::{Asker, Waiting};
use super::output::Output;
use super::plain::Poll;
use crate::wire::plain::{self, PlainRequest};
use crate::{Refusal, RefusalCode};

/// A request for a state is answered after this long, even if no tick comes.
const LONGEST_WAIT_S: Seconds = 0.8;
/// A pointer is given in tiles, and kept in these.
const POINTER_UNITS_PER_TILE: f32 = 256.0;

impl Host {
    /// Takes a request whose token has been checked. Its answer will carry `ticket`.
    pub fn receive_plain(&mut self, at: Seconds, id: ClientId, ticket: u64, request: PlainRequest) {
        self.note_time(at);
        if let Err(refusal) = self.serve(id, ticket, request) {
            self.reply(id, ticket, plain::error(&refusal));
        }
    }

    fn reply(&mut self, client: ClientId, ticket: u64, bytes: Vec<u8>) {
        self.outputs.push_back(Output::Reply { client, ticket, bytes });
    }

    fn serve(
        &mut self,
        client: ClientId,
        ticket: u64,
        request: PlainRequest,
    ) -> Result<(), Refusal> {
        if !self.roster.get(client).is_some_and(Client::is_connected) {
            return Err(gone());
        }
        self.roster.hear(client, self.now);
        self.roster.confirm(client, self.now);
        if self.levels.holds_up(client) {
            return self.levels.hold(Waiting::Plain { client, ticket, request });
        }
        let asker = Asker::Plain { client, ticket };
        match request {
            PlainRequest::Leave => {
                self.answer(asker, Ok(()));
                self.remove(client, Movement::Left, Some(gone()));
            }
            PlainRequest::Chat { to, text } => {
                let result = self.chat(client, to, text);
                self.answer(asker, result);
            }
            PlainRequest::ChatToDigits { id, text } => {
                let result = self.route_to_digits(id).and_then(|to| self.chat(client, to, text));
                self.answer(asker, result);
            }
            PlainRequest::Command(command) => self.take_clients_command(asker, client, command),
            PlainRequest::Level => {
                self.spend_chat(client)?;
                let description = self.plain_clients.describe_level(self.now, &self.ticker)?;
                self.reply(client, ticket, description);
            }
            PlainRequest::Poll => {
                let poll = self.next_state(client, ticket)?;
                self.plain_clients.add_poll(client, poll);
            }
            PlainRequest::Input { buttons, axes, pointer } => {
                let mut poll = self.next_state(client, ticket)?;
                let input = named_input(self.ticker.controls(), &buttons, &axes, pointer)?;
                self.queue_input(client, input, &mut poll)?;
                self.plain_clients.add_poll(client, poll);
            }
            PlainRequest::Reset { seed } => {
                let poll = self.next_state(client, ticket)?;
                self.check_reset(client)?;
                self.return_to_departure();
                if self.levels.is_loading() {
                    return self.levels.hold(Waiting::Plain { client, ticket, request });
                }
                self.reset(seed);
                self.plain_clients.add_poll(client, poll);
            }
        }
        Ok(())
    }

    /// Never guesses between a client and a group, since a whisper would reach the wrong people.
    fn route_to_digits(&self, id: ClientId) -> Result<Route, Refusal> {
        let name = id.0.to_string();
        if !self.roster.clients().any(|client| client.member.groups.contains(&name)) {
            return Ok(Route::Client(id));
        }
        if self.roster.get(id).is_none() {
            return Ok(Route::Group(name));
        }
        Err(Refusal::bad_request(format!(
            "`to` could be client {name} or the group of that name; send an integer or a str, not bin"
        )))
    }

    fn next_state(&self, client: ClientId, ticket: u64) -> Result<Poll, Refusal> {
        if self.plain_clients.polls_of(client) >= limits::WAITING_REQUESTS {
            let message =
                format!("at most {} requests may be unanswered", limits::WAITING_REQUESTS);
            return Err(RefusalCode::RateLimited.because(message));
        }
        Ok(Poll { ticket, tick: self.ticker.tick() + 1, deadline: self.now + LONGEST_WAIT_S })
    }

    /// Gives the input its tick, and has `poll` wait for that one.
    fn queue_input(&mut self, id: ClientId, input: Input, poll: &mut Poll) -> Result<(), Refusal> {
        let current = self.ticker.tick();
        let player = self.roster.get(id).and_then(|client| client.players().next());
        let Some(seat) = player.and_then(|player| self.ticker.seat_mut(player)) else {
            return Err(Refusal::bad_request("a spectator has no player to move; send poll"));
        };
        if self.settings.step_on_input {
            poll.tick = seat.filled_until(current) + 1;
            poll.deadline = Seconds::INFINITY;
        } else if let Some(earlier) = seat.queued_for(poll.tick) {
            // Two inputs in one tick: a tap still counts, and the later one holds after it.
            let both = with_button_bits(input, button_bits(earlier) | button_bits(input));
            seat.offer(poll.tick, both, current);
            poll.tick += 1;
        }
        seat.offer(poll.tick, input, current);
        Ok(())
    }

    fn check_reset(&mut self, id: ClientId) -> Result<(), Refusal> {
        if !self.settings.step_on_input && definition(&self.rules).has_secrets {
            let message = "whoever picks the seed knows this game's secrets, so it takes no reset";
            return Err(RefusalCode::NotAllowed.because(message));
        }
        if !self.settings.step_on_input && self.roster.leader() != Some(id) {
            let message = "only the first player can reset, unless the server steps on input";
            return Err(RefusalCode::NotAllowed.because(message));
        }
        self.spend_chat(id)
    }

    /// Starts the level afresh. Its first tick, with everyone idle, seats the players.
    fn reset(&mut self, seed: u64) {
        self.ticker.reset(seed);
        self.emit(RoomEvent::SetupChanged { info: self.ticker.info().clone(), is_loaded: false });
        self.restart();
        if self.ticker.setup().mode.has_matches && self.game().objection().is_none() {
            self.start_match();
        }
        let next = self.ticker.tick() + 1;
        for client in self.roster.people() {
            for player in client.players() {
                let Some(seat) = self.ticker.seat_mut(player) else { continue };
                // Ledgehop's own client sends only changes, so what it holds must stay held.
                if client.presence == Presence::Native {
                    seat.rest_for_a_tick();
                } else {
                    seat.release();
                    seat.offer(next, Input::default(), next);
                }
            }
        }
        self.plain_clients.hasten_polls(next);
    }
}

fn gone() -> Refusal {
    RefusalCode::BadToken.because("this client is no longer connected; join again")
}

fn named_input(
    controls: &Layout,
    buttons: &[String],
    axes: &[(String, f32)],
    pointer: Option<[f32; 2]>,
) -> Result<Input, Refusal> {
    let unknown = |what: &str, name: &str, known: &[String]| {
        let name = text::cut(name, limits::LABEL_BYTES);
        let known = known.join(", ");
        Refusal::bad_request(format!("this game has no {what} {name:?}; it has: {known}"))
    };
    let pointer = pointer.map(|point| point.map(|tiles| (tiles * POINTER_UNITS_PER_TILE) as i32));
    let mut input = Input::default().with_pointer(pointer);
    for name in buttons {
        let button = controls.find_button(name);
        input = input.with(button.ok_or_else(|| unknown("button", name, &controls.buttons))?, true);
    }
    for (name, value) in axes {
        let axis = controls.find_axis(name).ok_or_else(|| unknown("axis", name, &controls.axes))?;
        input = input.with_axis(axis, *value);
    }
    Ok(input)
}
