//! Remote calls, each run at most once: clients' requests and the host's commands.

use super::{Host, Output};
use crate::wire::control::{Ask, Down};
use crate::{Call, CallId, CallOutcome, ClientId, Event, Refusal, Request, limits, pack};

impl Host {
    pub(super) fn take_call(&mut self, from: ClientId, serial: u64, retry: bool, ask: Ask) {
        let Some(client) = self.clients.get(&from) else { return };
        if retry {
            // An earlier host may have run it without living to say so.
            let known = client.record.completed.iter().find(|(done, _)| *done == serial);
            let outcome = known.map_or(CallOutcome::TimedOut, |(_, outcome)| outcome.clone());
            return self
                .tell(|client| client.member.id == from, &Down::Outcome { serial, outcome });
        }
        let result = match ask {
            Ask::Chat { to, text } => {
                self.spend_chat(from).and_then(|()| self.chat(from, to, text))
            }
            Ask::Room(command) => {
                self.spend_chat(from).and_then(|()| self.command(Some(from), command))
            }
            Ask::Rules { name, data }
                if name.len() > limits::LABEL_BYTES || data.len() > limits::SMALL_PAYLOAD_BYTES =>
            {
                Err(too_large())
            }
            Ask::Rules { name, data } if self.has_room_for_event() => {
                return self.pending.push(Event::Call(Request {
                    from,
                    serial,
                    name,
                    data: data.into_vec(),
                }));
            }
            Ask::Rules { .. } => {
                Err(Refusal::new("rate_limited", "too many calls are waiting for the next tick"))
            }
        };
        self.complete(
            from,
            serial,
            result
                .map_or_else(|no| CallOutcome::Refused(no.message), |()| CallOutcome::Acknowledged),
        );
    }

    pub(super) fn spend_chat(&mut self, id: ClientId) -> Result<(), Refusal> {
        let lifted = self.settings.step_on_input;
        if lifted
            || self.clients.get_mut(&id).is_some_and(|client| client.chat_budget.spend(self.now))
        {
            return Ok(());
        }
        Err(Refusal::new(
            "rate_limited",
            format!("at most {} chat lines and commands a second", limits::CHAT_PER_S),
        ))
    }

    pub(super) fn complete(&mut self, id: ClientId, serial: u64, outcome: CallOutcome) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let completed = &mut client.record.completed;
        completed.push_back((serial, outcome.clone()));
        completed.drain(..completed.len().saturating_sub(limits::OPEN_CALLS));
        self.legacy_changed();
        self.tell(|client| client.member.id == id, &Down::Outcome { serial, outcome });
    }

    /// Commands a client. The outcome comes as an [`Output::Outcome`].
    pub fn call<C: Call>(&mut self, to: ClientId, call: &C) -> CallId {
        self.call_encoded(to, C::NAME, pack::encode(call))
    }

    pub fn call_encoded(&mut self, to: ClientId, name: &str, data: Vec<u8>) -> CallId {
        self.last_command += 1;
        let serial = self.last_command;
        let reachable = self
            .clients
            .get(&to)
            .is_some_and(|client| matches!(client.link, super::client::Link::Native(_)));
        if reachable && data.len() <= limits::SMALL_PAYLOAD_BYTES {
            self.commands.insert(serial, (to, self.now + limits::CALL_TIMEOUT_S));
            let request = Request { from: ClientId(0), serial, name: name.into(), data };
            self.tell(|client| client.member.id == to, &Down::Command(request));
        } else {
            let why = if reachable {
                too_large().message
            } else {
                format!("client {to} takes no commands")
            };
            self.outputs.push_back(Output::Outcome(CallId(serial), CallOutcome::Refused(why)));
        }
        CallId(serial)
    }

    pub(super) fn take_answer(&mut self, from: ClientId, serial: u64, outcome: CallOutcome) {
        if self.commands.get(&serial).is_some_and(|&(asked, _)| asked == from) {
            self.commands.remove(&serial);
            self.outputs.push_back(Output::Outcome(CallId(serial), outcome));
        }
    }
}

fn too_large() -> Refusal {
    Refusal::new("too_large", format!("a call holds at most {} bytes", limits::SMALL_PAYLOAD_BYTES))
}
