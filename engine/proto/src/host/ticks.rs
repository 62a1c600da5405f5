//! Sealing each tick's frame, stepping the game, and acting on what it says.

use super::Host;
use super::client::Link;
use crate::clock::whole;
use crate::signals::Said;
use crate::wire::control::Down;
use crate::wire::plain;
use crate::{CallOutcome, Event, Frame, Phase, Pointer, Signal, Tick, limits};

/// After a longer stall, the missed ticks are skipped and not caught up on.
const MOST_CATCH_UP: Tick = 120;

impl Host {
    /// True if any tick ran.
    pub(super) fn run_due_ticks(&mut self) -> bool {
        let before = self.tick();
        if self.settings.step_on_input {
            while self.round_is_complete() && self.tick() < before + MOST_CATCH_UP {
                self.run_tick();
                self.answer_plain_clients();
            }
        } else if !self.is_idle() {
            let due = whole(self.timeline.elapsed(self.now));
            if due > before + MOST_CATCH_UP {
                self.skip_to(due - 1);
            }
            while self.tick() < due {
                self.run_tick();
            }
        }
        self.tick() > before
    }

    pub(super) fn skip_to(&mut self, tick: Tick) {
        if tick > self.tick() {
            self.scene.world.tick = tick;
            self.history.clear();
        }
    }

    /// Whether every player has sent input for the next tick.
    fn round_is_complete(&self) -> bool {
        let mut playing = self.clients.values().filter(|client| client.is_playing()).peekable();
        let anyone = playing.peek().is_some();
        anyone
            && !self.status.paused
            && playing.all(|client| client.seats.iter().all(|seat| !seat.queue.is_empty()))
    }

    fn run_tick(&mut self) {
        let frame = self.seal_frame();
        let scene = &mut self.scene;
        self.history.add_frame(self.settings.sync, &scene.world.inputs, &frame);
        if let Some(recorder) = &mut self.recorder {
            recorder.before_tick(self.now, &scene.info, &scene.parts, &scene.world, &frame);
        }
        let said = scene.world.step(&*scene.game, &frame, false);
        if let Some(recorder) = &mut self.recorder {
            recorder.after_tick(
                &scene.world,
                &said,
                self.clients.values().map(|client| &client.member),
            );
        }
        self.act_on(said, &frame);
    }

    fn seal_frame(&mut self) -> Frame {
        let (game, world) = (&*self.scene.game, &self.scene.world);
        let tick = world.tick + 1;
        let (mut inputs, mut sharers) = (Vec::with_capacity(world.inputs.len()), Vec::new());
        for client in self.clients.values_mut() {
            for (player, seat) in client.member.players.iter().zip(&mut client.seats) {
                if let Link::Computer(pilot) = &mut client.link {
                    *pilot = pilot.take().or_else(|| game.pilot(self.rng.bits()));
                    let input = pilot
                        .as_mut()
                        .map(|steer| steer(game, &*world.state, world.tick, player.id));
                    seat.offer(tick, input.unwrap_or_default(), world.tick);
                }
                let (pointed, input) = (seat.held.pointer, seat.take(tick));
                if player.slot.is_none() {
                    continue;
                }
                if seat.mask.pointer == Pointer::Shared {
                    self.shared_pointer =
                        input.pointer.filter(|_| input.pointer != pointed).or(self.shared_pointer);
                    sharers.push(inputs.len());
                }
                inputs.push((player.id, input));
            }
        }
        for at in sharers {
            inputs[at].1.pointer = self.shared_pointer;
        }
        let mut events = std::mem::take(&mut self.pending);
        while let Some((_, event)) = self.scheduled.pop_front_if(|(due, _)| *due <= tick) {
            events.push(event);
        }
        Frame::new(tick, inputs, events)
    }

    fn act_on(&mut self, said: Said, frame: &Frame) {
        self.history.add_cues(said.cues);
        for data in said.emitted {
            self.tell_plain(|client| !client.record.chat_only, || plain::signal_event(&data));
            self.tell_followers(&Down::Signal(Signal { player: None, data }));
        }
        for (to, channel, data) in said.messages {
            if let Err(refusal) = self.deliver(None, &to, channel.name, data) {
                tracing::warn!("the rules' message was not sent: {refusal}");
            }
        }
        for event in &frame.events {
            let Event::Call(call) = event else { continue };
            let reply = said
                .replies
                .iter()
                .find(|(to, serial, _)| (*to, *serial) == (call.from, call.serial));
            let outcome = match reply {
                Some((_, _, data)) if data.len() <= limits::SMALL_PAYLOAD_BYTES => {
                    CallOutcome::Replied(data.clone())
                }
                Some(_) => {
                    tracing::warn!(
                        "a reply is over {} bytes, so it is left out",
                        limits::SMALL_PAYLOAD_BYTES
                    );
                    CallOutcome::Acknowledged
                }
                None => CallOutcome::Acknowledged,
            };
            self.complete(call.from, call.serial, outcome);
        }
        if said.highlight {
            self.tell_followers(&Down::Highlight(frame.tick));
        }
        if said.match_ended && self.status.phase == Phase::Playing {
            self.end_match();
        } else if said.round_ended {
            self.fill_seats();
        }
    }
}
