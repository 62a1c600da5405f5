//! How the room serves what clients, votes and the operator ask of it.

use ledgehop_sim::clock::SPEEDS;
use ledgehop_sim::setup::LevelJob;
use ledgehop_sim::{CallOutcome, Channel, ClientId, Mode, Route, limits, printable, text};

use super::bans::Authority;
use super::client::{Client, Presence};
use super::held::{Asker, Held};
use super::votes::Verdict;
use super::{ServerRoom, messages};
use crate::host::event::{PresenceChange, RoomEvent};
use crate::host::output::Output;
use crate::refusal::NO_PLAYERS_LEVELS;
use crate::wire::control::{CallBody, Routed};
use crate::wire::plain::PlainRequest;
use crate::{Command, DebugRequest, Refusal, RefusalCode};

fn refused<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::bad_request(message))
}

fn gone() -> Refusal {
    RefusalCode::BadToken.because("this client is no longer connected; join again")
}

impl ServerRoom {
    /// Passes on a native client's message, and tells the sender if a reliable one cannot go.
    pub(super) fn take_message(&mut self, from: ClientId, routed: Routed, came_reliably: bool) {
        let Routed { to, channel, data } = routed;
        let Some(declared) = self.rules().channel(&channel) else { return };
        let is_hosts_own = [Channel::SYSTEM, Channel::CHAT].contains(&declared.channel);
        let is_controller = self.roster.get(from).is_some_and(Client::is_controller);
        if declared.reliable != came_reliably || is_hosts_own || is_controller {
            return;
        }
        match self.route_message(Some(from), &to, &channel, &data) {
            Ok(event) => self.events.push_back(event),
            Err(why) if came_reliably => {
                self.events.extend(RoomEvent::undelivered(Some(from), &channel, &why))
            }
            Err(_) => {}
        }
    }

    /// An earlier host may have run the call without living to say so, so it is never run here.
    pub(super) fn answer_retry(&mut self, client: ClientId, serial: u64) {
        let mut completed = self.roster.get(client).into_iter().flat_map(|it| &it.record.completed);
        let known = completed.find(|(done, _)| *done == serial);
        let outcome = known.map_or(CallOutcome::TimedOut, |(_, outcome)| outcome.clone());
        self.events.push_back(RoomEvent::CallEnded { client, serial, outcome });
    }

    pub(super) fn take_call(&mut self, client: ClientId, serial: u64, ask: CallBody) {
        let asker = Asker::Native { client, serial };
        if self.roster.get(client).is_some_and(Client::is_controller)
            && !is_open_to_controllers(&ask)
        {
            return self.answer(
                asker,
                Err(RefusalCode::NotAllowed.because("a controller cannot do that")),
            );
        }
        match ask {
            CallBody::Chat { to, text } => {
                self.note_activity(client);
                let result = self.chat(client, to, text);
                self.answer(asker, result);
            }
            CallBody::Room(command) => {
                self.note_activity(client);
                self.take_clients_command(asker, client, command);
            }
            CallBody::Debug(request) => {
                let result = self.debug(client, request);
                self.answer(asker, result);
            }
            // A game may call its rules with nobody there, so this is no sign of activity.
            CallBody::Rules { name, data } => {
                match self.router.call_rules(client, serial, name, data.into_vec()) {
                    Ok(event) => self.events.push_back(event),
                    Err(refusal) => self.answer(asker, Err(refusal)),
                }
            }
        }
    }

    fn debug(&mut self, client: ClientId, request: DebugRequest) -> Result<(), Refusal> {
        if !self.may_debug(client) {
            let message = "only a window that `cargo ledgehop dev` has started can debug a room";
            return Err(RefusalCode::NotAllowed.because(message));
        }
        if let DebugRequest::SetPaused(is_paused) = request {
            let speed = self.flow.status().speed;
            return self.flow.change_pace(self.now, is_paused, speed, &mut self.events);
        }
        self.events.push_back(RoomEvent::Debug(client, request));
        Ok(())
    }

    /// Serves a plain client's request, and gives it back if it is still to be answered from the game.
    pub(in crate::host) fn take_plain(
        &mut self,
        client: ClientId,
        ticket: u64,
        request: PlainRequest,
    ) -> Result<Option<PlainRequest>, Refusal> {
        if !self.roster.get(client).is_some_and(Client::is_connected) {
            return Err(gone());
        }
        self.roster.hear(client, self.now);
        self.roster.confirm(client, self.now);
        let is_reset = matches!(request, PlainRequest::Reset { .. });
        let awaits_seat =
            self.is_loading_saves() && self.roster.get(client).is_some_and(Client::is_unseated);
        if awaits_seat || self.is_waiting_for_load(client) || (is_reset && self.is_loading()) {
            return self.held.push(Held::Plain { client, ticket, request }).map(|()| None);
        }
        let asker = Asker::Plain { client, ticket };
        match request {
            PlainRequest::Leave => {
                self.answer(asker, Ok(()));
                self.remove(client, PresenceChange::Left, Some(gone()));
            }
            PlainRequest::Chat { to, text } => {
                self.chat(client, to, text)?;
                self.answer(asker, Ok(()));
            }
            PlainRequest::ChatToDigits { id, text } => {
                self.chat(client, messages::route_to_digits(&self.roster, id)?, text)?;
                self.answer(asker, Ok(()));
            }
            PlainRequest::Command(command) => self.take_clients_command(asker, client, command),
            PlainRequest::Level | PlainRequest::Setup => {
                return self.spend_chat(client).map(|()| Some(request));
            }
            PlainRequest::Reset { seed } => {
                return self.reset(client, seed).map(|()| Some(request));
            }
            PlainRequest::Poll | PlainRequest::Input(_) => return Ok(Some(request)),
        }
        Ok(None)
    }

    /// Starts the chosen level afresh, with a match if its mode has them.
    fn reset(&mut self, by: ClientId, seed: u64) -> Result<(), Refusal> {
        if !self.settings.step_on_input && self.rules().has_secrets {
            let message = "whoever picks the seed knows this game's secrets, so it takes no reset";
            return Err(RefusalCode::NotAllowed.because(message));
        }
        if !self.settings.step_on_input && self.roster.leader() != Some(by) {
            let message = "only the first player can reset, unless the server steps on input";
            return Err(RefusalCode::NotAllowed.because(message));
        }
        self.spend_chat(by)?;
        self.levels.return_to_chosen(&mut self.events);
        self.events.push_back(RoomEvent::Reset(seed));
        self.restart();
        if self.levels.current().mode.has_matches && self.levels.objection().is_none() {
            self.start_match();
        }
        Ok(())
    }

    fn spend_chat(&mut self, id: ClientId) -> Result<(), Refusal> {
        if self.settings.step_on_input || self.roster.spend_chat(id, self.now) {
            return Ok(());
        }
        let message = format!("at most {} chat lines and commands a second", limits::CHAT_PER_S);
        Err(RefusalCode::RateLimited.because(message))
    }

    fn chat(&mut self, from: ClientId, to: Route, text: String) -> Result<(), Refusal> {
        self.spend_chat(from)?;
        let sender = self.roster.get(from).ok_or_else(gone)?;
        self.events.push_back(messages::chat(&self.roster, sender, to, text)?);
        Ok(())
    }

    fn take_clients_command(&mut self, asker: Asker, id: ClientId, command: Command) {
        match self.spend_chat(id).and_then(|()| check_size(&command)) {
            Ok(()) => self.take_command(asker, command),
            Err(refusal) => self.answer(asker, Err(refusal)),
        }
    }

    /// Commands keep their order, so one that loads a level holds up those behind it. They also wait
    /// for saves, so that a match does not start without those who have just come.
    pub(in crate::host) fn take_command(&mut self, asker: Asker, command: Command) {
        if self.is_loading() {
            if let Err(refusal) = self.held.push(Held::Command(asker, command)) {
                self.answer(asker, Err(refusal));
            }
            return;
        }
        let result = self.run_command(asker, command.clone());
        if result.is_ok() && asker.authority() == Authority::Operator {
            self.flow.keep_as_default(&command);
        }
        // The choice of a level is answered when that level has loaded.
        if self.levels.chooser().is_none() {
            self.answer(asker, result);
        }
    }

    pub(super) fn answer(&mut self, asker: Asker, result: Result<(), Refusal>) {
        match (asker, result) {
            (Asker::Operator { ticket }, result) => {
                self.events.push_back(RoomEvent::Output(Output::Commanded(ticket, result)));
            }
            (Asker::Plain { client, ticket }, result) => {
                self.roster.hear(client, self.now);
                self.events.push_back(RoomEvent::RequestEnded { client, ticket, result });
            }
            (Asker::Native { client, serial }, result) => {
                let refusal = result.err().map(|refusal| CallOutcome::Refused(refusal.message));
                self.end_call(client, serial, refusal.unwrap_or(CallOutcome::Acknowledged));
            }
            (Asker::Vote, Ok(())) => {}
            (Asker::Vote, Err(refusal)) => {
                self.say(format!("That cannot be done: {}.", refusal.message))
            }
        }
    }

    pub(super) fn end_call(&mut self, client: ClientId, serial: u64, outcome: CallOutcome) {
        self.roster.note_outcome(client, serial, outcome.clone());
        if let Some(succession) = &mut self.succession {
            succession.note_change(self.now);
        }
        self.events.push_back(RoomEvent::CallEnded { client, serial, outcome });
    }

    fn run_command(&mut self, asker: Asker, command: Command) -> Result<(), Refusal> {
        let Some(id) = asker.client() else { return self.run_leaders_command(asker, command) };
        let Self { roster, flow, events, .. } = self;
        match command {
            Command::Ready(ready) => roster.set_ready(id, ready),
            Command::Identify(name, avatar) => {
                roster.identify(id, &name, avatar).or_else(refused)?
            }
            Command::JoinGroup(group) => roster.join_group(id, group).or_else(refused)?,
            Command::LeaveGroup(group) => roster.leave_group(id, &group),
            Command::Choose(local, name, value) => {
                let chose = roster.choose(id, local, &name, &value, flow.is_on());
                events.push_back(chose.or_else(refused)?);
            }
            Command::Sit(local, name, avatar) => {
                let max_players = flow.status().max_players;
                roster.add_local_player(id, local, &name, avatar, max_players, events)?;
                self.fill_seats_between_matches();
            }
            Command::Rise(local) => {
                roster.remove_local_player(id, local, events).or_else(refused)?;
                self.fill_seats_between_matches();
            }
            Command::Propose(motion) => self.call_vote(id, *motion)?,
            Command::Vote(is_yes) => self.votes.cast(id, is_yes)?,
            Command::BecomeScreen(gives_up_seats) => self.become_screen(id, gives_up_seats),
            _ if roster.leader() == Some(id) || self.published.may_lead(id) => {
                self.run_leaders_command(asker, command)?
            }
            _ => return Err(RefusalCode::NotAllowed.because("only the host can do that")),
        }
        Ok(())
    }

    fn run_leaders_command(&mut self, asker: Asker, command: Command) -> Result<(), Refusal> {
        let (paused, speed) = (self.flow.status().paused, self.flow.status().speed);
        match command {
            Command::Start => {
                self.flow.check_start(&self.roster, self.levels.objection())?;
                self.start_match();
            }
            Command::End => {
                self.flow.check_end()?;
                self.end_match();
            }
            Command::Pause if self.roster.is_empty() => {
                return refused("nobody is here to pause for");
            }
            Command::Pause => self.flow.change_pace(self.now, true, speed, &mut self.events)?,
            Command::Resume => self.flow.change_pace(self.now, false, speed, &mut self.events)?,
            Command::Speed(speed) => {
                self.flow.change_pace(self.now, paused, speed, &mut self.events)?
            }
            Command::Mode(name) => {
                let mode = self.allowed_mode(asker, &name)?;
                self.levels.choose_mode(asker, mode, &mut self.events);
            }
            Command::Level(name) => {
                let job = self.levels.job_for(asker, name)?;
                self.levels.choose(asker, job, &mut self.events);
            }
            Command::Bring(mode, name, file) => {
                self.check_takes_levels_from(asker)?;
                text::check_length("a level's name", &name, limits::NAME_CHARS).or_else(refused)?;
                let mode = self.allowed_mode(asker, &mode)?;
                let job = LevelJob::brought(self.rules(), mode, printable(&name), file);
                self.levels.choose(asker, job, &mut self.events);
            }
            Command::Computers(count) if count > 0 && !self.has_pilots() => {
                return refused(format!("{} has no computer players", self.rules().name()));
            }
            Command::Computers(count) => {
                self.flow.set_computers(count);
                self.fill_seats_between_matches();
            }
            Command::Seats(_) if self.roster.owner().is_none() => {
                return refused("a server's seats are set with --max-players");
            }
            Command::Seats(count) => {
                self.flow.set_seats(count, self.roster.seats_taken())?;
                self.settings.max_players = Some(count);
                self.fill_seats();
            }
            Command::Kick(id) => self.kick(asker, id, PresenceChange::Kicked)?,
            Command::Ban(id) => self.kick(asker, id, PresenceChange::Banned)?,
            Command::Set(name, value) => self.flow.set_option(&name, &value)?,
            Command::Unban => self.roster.bans.lift(asker.authority()),
            _ => return refused("only a client can do that"),
        }
        Ok(())
    }

    /// The mode called `name`, unless players make levels in it and this server does not allow that.
    fn allowed_mode(&self, asker: Asker, name: &str) -> Result<Mode, Refusal> {
        let mode = self.rules().mode(Some(name)).or_else(refused)?;
        if mode.makes_levels && mode != self.levels.default_mode() {
            self.check_takes_levels_from(asker)?;
        }
        Ok(mode)
    }

    fn check_takes_levels_from(&self, asker: Asker) -> Result<(), Refusal> {
        let runs_server = asker.authority() == Authority::Operator
            || asker.client().is_some_and(|id| self.roster.is_owner(id));
        if runs_server || self.settings.allows_levels {
            return Ok(());
        }
        Err(RefusalCode::NotAllowed.because(NO_PLAYERS_LEVELS))
    }

    fn kick(&mut self, by: Asker, id: ClientId, change: PresenceChange) -> Result<(), Refusal> {
        if by.client() == Some(id) || self.roster.is_owner(id) {
            return refused("the host cannot be removed");
        }
        let how = if matches!(by, Asker::Vote) { "by a vote" } else { "by the host" };
        let (targets, reason) = if change == PresenceChange::Banned {
            let reason = RefusalCode::Banned.because(format!("you were banned {how}"));
            (self.roster.ban(id, by.authority(), &mut self.events), reason)
        } else {
            let reason = RefusalCode::Kicked.because(format!("you were kicked {how}"));
            (self.roster.get(id).map(|_| vec![id]), reason)
        };
        let targets = targets.ok_or_else(|| no_such_client(id))?;
        if self.roster.get(id).is_some_and(|client| client.presence == Presence::Computer) {
            self.flow.set_computers(self.roster.computers().count() - 1);
        }
        for target in targets.into_iter().filter(|&target| by.client() != Some(target)) {
            self.remove(target, change, Some(reason.clone()));
        }
        Ok(())
    }

    fn call_vote(&mut self, caller: ClientId, motion: Command) -> Result<(), Refusal> {
        if self.roster.owner().is_some() {
            return Err(RefusalCode::NotAllowed.because("a player hosts this room, and decides"));
        }
        let words = self.describe_motion(&motion)?;
        let caller = self.roster.get(caller).ok_or_else(gone)?;
        let seated = self.roster.people().filter(|client| client.seats() > 0);
        self.votes.open(self.now, caller, motion, seated.map(Client::id))?;
        self.say(format!("{} calls a vote to {words}. Type /yes or /no.", caller.member.name));
        self.flow.set_vote(Some(words));
        Ok(())
    }

    /// What follows "a vote to", if the command could be carried out now.
    fn describe_motion(&self, motion: &Command) -> Result<String, Refusal> {
        let name_of =
            |id| self.roster.get(id).map(|it| &it.member.name).ok_or_else(|| no_such_client(id));
        Ok(match motion {
            Command::Start => {
                self.flow.check_start(&self.roster, self.levels.objection())?;
                "start the match".into()
            }
            Command::End => self.flow.check_end().map(|()| "end the match")?.into(),
            Command::Pause => "pause".into(),
            Command::Resume => "resume".into(),
            Command::Unban => "lift the bans".into(),
            Command::Speed(speed) if SPEEDS.contains(speed) => format!("play at speed {speed}"),
            Command::Computers(count) => format!("have {count} computer players"),
            Command::Mode(name) => format!("play {}", self.allowed_mode(Asker::Vote, name)?.name),
            Command::Level(name) => self.levels.find(name).map(|_| format!("play on {name}"))?,
            Command::Set(name, value) => {
                let (name, value) = self.flow.check_option(name, value)?;
                format!("set {name} to {value}")
            }
            Command::Kick(id) => format!("kick {}", name_of(*id)?),
            Command::Ban(id) => format!("ban {}", name_of(*id)?),
            _ => return refused("a vote is on something that the leader can do"),
        })
    }

    pub(super) fn count_votes(&mut self) {
        let policy = self.idle_policy();
        let is_there = |client: &Client| {
            client.is_connected()
                && client.seats() > 0
                && !policy.is_some_and(|it| it.is_absent(client))
        };
        let verdict = self.votes.decide(self.now, |id| self.roster.get(id).is_some_and(is_there));
        let Some(verdict) = verdict else { return };
        self.flow.set_vote(None);
        match verdict {
            Verdict::Failed => self.say("The vote has failed.".into()),
            Verdict::Passed(command) => {
                self.say("The vote has passed.".into());
                self.take_command(Asker::Vote, command);
            }
        }
    }
}

/// A controller makes its own choices, and the first one chooses what the room plays. Anyone who can see
/// a screen can scan its code, so a controller cannot write to others, remove them or bring files.
fn is_open_to_controllers(ask: &CallBody) -> bool {
    use Command::{
        Choose, Computers, End, Identify, Level, Mode, Pause, Ready, Resume, Seats, Set, Speed,
        Start, Vote,
    };
    match ask {
        CallBody::Rules { .. } | CallBody::Room(Ready(_) | Identify(..) | Choose(..) | Vote(_)) => {
            true
        }
        CallBody::Room(Start | End | Pause | Resume | Speed(_)) => true,
        CallBody::Room(Mode(_) | Level(_) | Computers(_) | Seats(_) | Set(..)) => true,
        CallBody::Room(_) | CallBody::Chat { .. } | CallBody::Debug(_) => false,
    }
}

fn no_such_client(id: ClientId) -> Refusal {
    Refusal::bad_request(format!("there is no client {id}"))
}

/// The size is checked before the command may have to wait for a level.
fn check_size(command: &Command) -> Result<(), Refusal> {
    match command {
        Command::Bring(.., file) if file.len() > limits::BROUGHT_LEVEL_BYTES => {
            let kilobytes = limits::BROUGHT_LEVEL_BYTES >> 10;
            Err(RefusalCode::TooLarge
                .because(format!("a level that is brought has at most {kilobytes} KB")))
        }
        _ => Ok(()),
    }
}
