//! How the host carries out the room's commands.

use ledgehop_sim::clock::SPEEDS;
use ledgehop_sim::{CallOutcome, ClientId, Event, Phase, Seconds};

use super::Host;
use super::bans::Authority;
use super::client::Presence;
use super::event::Movement;
use super::levels::{Asker, Waiting};
use super::output::Output;
use crate::wire::plain;
use crate::{Command, Refusal, RefusalCode};

/// Added to the largest lead, so that news of a pause can survive some loss on its way.
const NOTICE_S: Seconds = 0.1;
const LONGEST_NOTICE_S: Seconds = 1.0;

pub(super) fn refused<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::bad_request(message))
}

impl Host {
    /// Runs the operator's command. Its result comes as an [`Output::Commanded`] with `ticket`.
    pub fn command(&mut self, now: Seconds, ticket: u64, command: Command) {
        self.note_time(now);
        self.take_command(Asker::Operator { ticket }, command);
    }

    /// Commands keep their order, so one that loads a level holds up those behind it.
    pub(super) fn take_command(&mut self, asker: Asker, command: Command) {
        if self.levels.is_loading() {
            if let Err(refusal) = self.levels.hold(Waiting::Command(asker, command)) {
                self.answer(asker, Err(refusal));
            }
            return;
        }
        let result = self.run_command(asker, command.clone());
        if result.is_ok() && asker.authority() == Authority::Operator {
            self.home.follow(&command, self.current_match.status());
        }
        if !self.levels.is_loading() {
            self.answer(asker, result);
        }
    }

    pub(super) fn answer(&mut self, asker: Asker, result: Result<(), Refusal>) {
        match asker {
            Asker::Operator { ticket } => self.outputs.push_back(Output::Commanded(ticket, result)),
            Asker::Room => {
                if let Err(refusal) = result {
                    self.say(&format!("That cannot be done: {}.", refusal.message));
                }
            }
            Asker::Native { client, serial } => {
                let outcome = match result {
                    Ok(()) => CallOutcome::Acknowledged,
                    Err(refusal) => CallOutcome::Refused(refusal.message),
                };
                self.end_call(client, serial, outcome);
            }
            Asker::Plain { client, ticket } => {
                let bytes = result.map_or_else(|refusal| plain::error(&refusal), |()| plain::ok());
                self.roster.hear(client, self.now);
                self.outputs.push_back(Output::Reply { client, ticket, bytes });
            }
        }
    }

    fn run_command(&mut self, asker: Asker, command: Command) -> Result<(), Refusal> {
        let Some(id) = asker.client() else { return self.run_leaders_command(asker, command) };
        match command {
            Command::Ready(ready) => self.roster.set_ready(id, ready),
            Command::Identify(name, avatar) => {
                self.roster.identify(id, &name, avatar).or_else(refused)?
            }
            Command::JoinGroup(group) => self.roster.join_group(id, group).or_else(refused)?,
            Command::LeaveGroup(group) => self.roster.leave_group(id, &group),
            Command::Propose(motion) => self.call_vote(id, *motion)?,
            Command::Choose(local, name, value) => self.choose(id, local, &name, &value)?,
            Command::Sit(local, name, avatar) => self.sit(id, local, &name, avatar)?,
            Command::Rise(local) => self.rise(id, local)?,
            Command::Vote(is_yes) => self.ballot.cast(id, is_yes)?,
            _ if self.roster.leader() == Some(id) => self.run_leaders_command(asker, command)?,
            _ => return Err(RefusalCode::NotAllowed.because("only the host can do that")),
        }
        Ok(())
    }

    fn run_leaders_command(&mut self, asker: Asker, command: Command) -> Result<(), Refusal> {
        let status = self.current_match.status();
        match command {
            Command::Start => {
                self.check_start()?;
                self.start_match();
            }
            Command::End => {
                self.check_end()?;
                self.end_match();
            }
            Command::Pause if self.roster.is_empty() => {
                return refused("nobody is here to pause for");
            }
            Command::Pause => self.set_pace(true, status.speed)?,
            Command::Resume => self.set_pace(false, status.speed)?,
            Command::Speed(speed) if SPEEDS.contains(&speed) => {
                self.set_pace(status.paused, speed)?
            }
            Command::Speed(_) => return refused("the speed must be from 0.25 to 4"),
            Command::Mode(name) => self.choose_mode(asker, &name)?,
            Command::Level(name) => self.choose_level(asker, name)?,
            Command::Bring(mode, name, file) => self.bring_level(asker, &mode, &name, file)?,
            Command::Computers(count) => self.set_computers(count)?,
            Command::Kick(id) => self.kick(asker, id, Movement::Kicked)?,
            Command::Ban(id) => self.kick(asker, id, Movement::Banned)?,
            Command::Set(name, value) => self.set_option(&name, &value)?,
            Command::Unban => self.roster.lift_bans(asker.authority()),
            _ => return refused("only a client can do that"),
        }
        Ok(())
    }

    pub(super) fn check_end(&self) -> Result<(), Refusal> {
        if self.current_match.is_on() { Ok(()) } else { refused("no match is on") }
    }

    pub(super) fn check_start(&self) -> Result<(), Refusal> {
        let anyone = self.roster.playing().chain(self.roster.computers()).next().is_some();
        match self.current_match.status().phase {
            Phase::Free => refused("free play needs no start"),
            Phase::Playing => refused("a match is already on"),
            _ if self.current_match.is_draining() => refused("the server is about to stop"),
            _ if !anyone => refused("nobody is here to play"),
            _ => self.game().objection().map_or(Ok(()), refused),
        }
    }

    pub(super) fn start_match(&mut self) {
        self.fill_seats();
        self.ticker.push(Event::Start);
        self.current_match.start();
        self.resume();
    }

    pub(super) fn end_match(&mut self) {
        self.ticker.push(Event::End);
        self.current_match.end(self.now);
        self.roster.clear_readiness();
        self.fill_seats();
        self.resume();
    }

    /// Ends whatever is on, since nobody is playing it.
    pub(super) fn rest(&mut self) {
        if self.current_match.is_on() {
            self.end_match();
        }
        self.current_match.rest(self.ticker.setup().mode);
        self.resume();
    }

    /// Goes back to the lobby or to free play, in a world that has just started.
    pub(super) fn restart(&mut self) {
        self.current_match.rest(self.ticker.setup().mode);
        self.roster.clear_readiness();
        self.fill_seats();
        self.resume();
    }

    /// Pauses, resumes or changes the speed, on a tick that no client has predicted yet.
    pub(super) fn set_pace(&mut self, paused: bool, speed: f64) -> Result<(), Refusal> {
        let status = self.current_match.status();
        let before = if status.paused { 0.0 } else { status.speed };
        let after = if paused { 0.0 } else { speed };
        if after != before {
            self.change_speed(before, after)?;
        }
        self.current_match.set_pace(paused, speed);
        Ok(())
    }

    pub(super) fn change_speed(&mut self, before: f64, after: f64) -> Result<(), Refusal> {
        let lead_s = self.replicator.longest_lead_s();
        let notice_s = lead_s.map_or(0.0, |lead_s| (lead_s + NOTICE_S).min(LONGEST_NOTICE_S));
        self.ticker.change_speed(self.now, notice_s, before, self.strain.applied_to(after))
    }

    fn resume(&mut self) {
        // If it is refused, the room stays paused and says so.
        self.set_pace(false, self.current_match.status().speed).ok();
    }

    fn set_computers(&mut self, count: usize) -> Result<(), Refusal> {
        if count > 0 && self.game().pilot(0).is_none() {
            return refused(format!("{} has no computer players", self.rules.name()));
        }
        self.current_match.set_computers(count);
        self.fill_seats_between_matches();
        Ok(())
    }

    fn kick(&mut self, by: Asker, id: ClientId, movement: Movement) -> Result<(), Refusal> {
        let Some(client) = self.roster.get(id) else {
            return refused(format!("there is no client {id}"));
        };
        if by.client() == Some(id) || self.roster.is_owner(id) {
            return refused("the host cannot be removed");
        }
        if client.presence == Presence::Computer {
            self.current_match.set_computers(self.roster.computers().count() - 1);
        }
        let how = if matches!(by, Asker::Room) { "by a vote" } else { "by the host" };
        let mut reason = RefusalCode::Kicked.because(format!("you were kicked {how}"));
        if movement == Movement::Banned {
            reason = RefusalCode::Banned.because(format!("you were banned {how}"));
            if let Some(peer) = client.record.peer.clone() {
                self.roster.ban(peer, by.authority());
            }
        }
        self.remove(id, movement, Some(reason));
        Ok(())
    }
}
