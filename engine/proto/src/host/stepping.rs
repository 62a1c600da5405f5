//! One tick: what the rules are told, and what the host does with what they signal.

use ledgehop_sim::frame::{serial_of, set_screens, set_seating};
use ledgehop_sim::rules::definition;
use ledgehop_sim::signals::StepOutput;
use ledgehop_sim::{CallOutcome, Event, Frame, limits};

use super::event::RoomEvent;
use super::{Host, client};

impl Host {
    pub(super) fn run_tick(&mut self) {
        let mut frame = self.ticker.seal_frame();
        if let Some(seating) = self.news_for_rules() {
            set_seating(&mut frame, seating);
        }
        self.is_seating_stale = false;
        self.cut_recording(&frame);
        let members = self.roster.clients().map(|client| &client.member);
        let game = &*self.ticker.setup().game;
        set_screens(&mut frame, self.hindsight.screens(game, self.ticker.world(), members.clone()));
        let (output, inputs_before) = self.ticker.step(self.now, &frame, members);
        self.replicator.add_frame(&inputs_before, &frame);
        self.act_on(output, &frame);
    }

    fn emit_signal(&mut self, data: Vec<u8>) {
        let may_hear = |client: &&client::Client| {
            self.game().may_hear(&data, &Vec::from_iter(client.players()))
        };
        let list_hearers =
            || self.roster.people().filter(may_hear).map(client::Client::id).collect();
        let hearers = definition(&self.rules).has_secrets.then(list_hearers);
        self.emit(RoomEvent::Emitted { data, hearers });
    }

    fn act_on(&mut self, output: StepOutput, frame: &Frame) {
        self.replicator.add_cues(frame.tick, output.cues);
        for data in output.emitted {
            self.emit_signal(data);
        }
        for (to, channel, data) in output.messages {
            if let Err(refusal) = self.deliver(None, &to, channel.name(), &data) {
                tracing::warn!("the rules' message was not sent: {refusal}");
            }
        }
        for event in &frame.events {
            let Event::Call(call) = event else { continue };
            let serial = serial_of(call);
            let mut replies = output.replies.iter();
            let reply = replies.find(|(to, answers, _)| *to == call.from() && *answers == serial);
            self.end_call(call.from(), serial, outcome_of(reply.map(|(.., data)| data)));
        }
        if output.highlight {
            self.emit(RoomEvent::Highlight(frame.tick));
        }
        if let Some(level) = output.wanted_level {
            self.move_on_to(level);
        } else if output.wants_chosen_level {
            self.move_back();
        } else if output.wants_next_level {
            self.move_on();
        }
        if output.match_ended && self.current_match.is_on() {
            self.end_match();
        } else if output.round_ended {
            self.fill_seats();
        }
    }
}

fn outcome_of(reply: Option<&Vec<u8>>) -> CallOutcome {
    let most = limits::SMALL_PAYLOAD_BYTES;
    match reply {
        Some(data) if data.len() <= most => CallOutcome::Replied(data.clone()),
        Some(_) => {
            tracing::warn!("a reply is over {most} bytes, so it is left out");
            CallOutcome::Acknowledged
        }
        None => CallOutcome::Acknowledged,
    }
}
