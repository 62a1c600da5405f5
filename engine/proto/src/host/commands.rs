//! The room's commands, and the lobby and matches that they drive.

use super::Host;
use super::admission::player_name;
use super::client::Link;
use super::scene::short_name;
use crate::clock::{SPEEDS, Seconds};
use crate::{ClientId, Command, Event, Phase, Refusal, Tick, limits, text};

const COUNTDOWN_S: Seconds = 3.0;
const RESULTS_S: Seconds = 4.0;
/// Added to the largest lead, so that news of a pause can survive some loss on its way.
const NOTICE_S: Seconds = 0.1;
const LONGEST_NOTICE_S: Seconds = 1.0;

fn refused<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::bad_request(message))
}

impl Host {
    /// Runs a client's command, or with no client the operator's.
    pub fn command(&mut self, from: Option<ClientId>, command: Command) -> Result<(), Refusal> {
        self.roster_changed = true;
        let is_own = matches!(
            command,
            Command::Ready(_)
                | Command::Identify(..)
                | Command::JoinGroup(_)
                | Command::LeaveGroup(_)
        );
        match from {
            Some(id) if is_own => self.own_command(id, command).map_err(Refusal::bad_request),
            Some(id) if self.leader() != Some(id) => {
                Err(Refusal::new("not_allowed", "only the host can do that"))
            }
            _ => self.leader_command(from, command),
        }
    }

    /// The hosting player, or on a dedicated server the first player who is connected.
    pub(super) fn leader(&self) -> Option<ClientId> {
        let first = || {
            self.clients.values().find(|client| client.is_playing()).map(|client| client.member.id)
        };
        self.owner.filter(|owner| self.clients.contains_key(owner)).or_else(first)
    }

    fn own_command(&mut self, id: ClientId, command: Command) -> Result<(), String> {
        let Some(member) = self.clients.get_mut(&id).map(|client| &mut client.member) else {
            return Ok(());
        };
        match command {
            Command::Ready(ready) => member.ready = ready,
            Command::Identify(name, avatar) => {
                text::check_length("a name", &name, limits::NAME_CHARS)?;
                if !name.trim().is_empty() {
                    member.name = name.trim().into();
                }
                member.avatar = avatar;
                (0..)
                    .zip(&mut member.players)
                    .for_each(|(local, player)| player.name = player_name(&member.name, local));
            }
            Command::JoinGroup(group) if member.groups.contains(&group) => {}
            Command::JoinGroup(group)
                if group.len() <= limits::LABEL_BYTES && member.groups.len() < limits::GROUPS =>
            {
                member.groups.push(group);
            }
            Command::LeaveGroup(group) => member.groups.retain(|joined| *joined != group),
            _ => {
                let (most, bytes) = (limits::GROUPS, limits::LABEL_BYTES);
                return Err(format!(
                    "a client is in at most {most} groups, with names of up to {bytes} bytes"
                ));
            }
        }
        Ok(())
    }

    fn leader_command(&mut self, from: Option<ClientId>, command: Command) -> Result<(), Refusal> {
        let load_failed = |error: crate::LoadError| Refusal::bad_request(error.to_string());
        match command {
            Command::Start if self.status.phase == Phase::Free => {
                return refused("free play needs no start");
            }
            Command::Start if !self.is_between_matches() => {
                return refused("a match is already on");
            }
            Command::Start
                if !self
                    .clients
                    .values()
                    .any(|client| client.is_playing() || client.member.computer) =>
            {
                return refused("nobody is here to play");
            }
            Command::Start => self.start_match(),
            Command::End if self.is_between_matches() => return refused("no match is on"),
            Command::End => self.end_match(),
            Command::Pause if self.clients.is_empty() => {
                return refused("nobody is here to pause for");
            }
            Command::Pause => self.set_pace(true, self.status.speed)?,
            Command::Resume => self.set_pace(false, self.status.speed)?,
            Command::Speed(speed) if SPEEDS.contains(&speed) => {
                self.set_pace(self.status.paused, speed)?
            }
            Command::Speed(_) => return refused("the speed must be from 0.25 to 4"),
            Command::Mode(name) => {
                let mode = self.rules.mode(&name).map_err(Refusal::bad_request)?;
                let own_level =
                    self.own_level().filter(|&own| self.scene.source.as_deref() == Some(own));
                self.change_scene(mode, own_level.map(String::from).as_deref())
                    .map_err(load_failed)?;
            }
            Command::Level(name) => {
                // A client may only pick from the list. It must never name a path on the server.
                let listed = self
                    .level_sources()
                    .find(|source| short_name(source) == name)
                    .map(String::from);
                let Some(source) = listed.or(from.is_none().then_some(name)) else {
                    return refused(format!(
                        "choose a level from {}",
                        self.level_names().join(", ")
                    ));
                };
                self.change_scene(self.scene.mode, Some(&source)).map_err(load_failed)?;
                if !self.level_sources().any(|known| known == source) {
                    self.settings.level = Some(source);
                }
            }
            Command::Computers(count) if count > 0 && self.scene.game.pilot(0).is_none() => {
                return refused(format!("{} has no computer players", self.rules.name));
            }
            Command::Computers(count) => {
                self.status.computers = count.min(self.status.max_players);
                if self.is_between_matches() {
                    self.fill_seats();
                }
            }
            Command::Kick(id) => self.kick(from, id, false)?,
            Command::Ban(id) => self.kick(from, id, true)?,
            Command::Unban => self.bans.clear(),
            _ => return refused("only a client can do that"),
        }
        Ok(())
    }

    /// The operator's own level, if it is not a built-in one.
    fn own_level(&self) -> Option<&str> {
        let built_in =
            |name: &&str| self.rules.modes().iter().any(|mode| mode.levels.contains(name));
        self.settings.level.as_deref().filter(|name| !built_in(name))
    }

    fn level_sources(&self) -> impl Iterator<Item = &str> {
        let listed = self.scene.mode.levels;
        let chosen = self.settings.level.as_deref().filter(|name| !listed.contains(name));
        listed.iter().copied().chain(chosen)
    }

    pub(super) fn level_names(&self) -> Vec<String> {
        self.level_sources().map(|source| short_name(source).into()).collect()
    }

    fn kick(&mut self, by: Option<ClientId>, id: ClientId, ban: bool) -> Result<(), Refusal> {
        let Some(client) = self.clients.get(&id) else {
            return refused(format!("there is no client {id}"));
        };
        if Some(id) == by || Some(id) == self.owner {
            return refused("the host cannot be removed");
        }
        if client.member.computer {
            let computers = self.clients.values().filter(|client| client.member.computer).count();
            self.status.computers = computers - 1;
        }
        self.bans.extend(client.record.address.filter(|_| ban));
        self.bans.drain(..self.bans.len().saturating_sub(limits::BANS));
        let word = if ban { "banned" } else { "kicked" };
        self.dismiss(id, &Refusal::new(word, format!("you were {word} by the host")));
        self.remove(id, &format!("was {word}"));
        Ok(())
    }

    fn set_pace(&mut self, paused: bool, speed: f64) -> Result<(), Refusal> {
        let pace = |paused, speed| if paused { 0.0 } else { speed };
        if pace(paused, speed) != pace(self.status.paused, self.status.speed) {
            let tick = self.schedule(pace(paused, speed))?;
            match (self.status.paused, paused) {
                (false, true) => self.scheduled.push_back((tick, Event::Pause)),
                (true, false) => self.scheduled.push_back((tick + 1, Event::Resume)),
                _ => {}
            }
        }
        (self.status.paused, self.status.speed) = (paused, speed);
        Ok(())
    }

    /// Changes the clock's speed on a tick that no client has predicted yet.
    fn schedule(&mut self, speed: f64) -> Result<Tick, Refusal> {
        if self.settings.step_on_input {
            return Ok(self.tick());
        }
        let pings = self.clients.values().filter_map(|client| match &client.link {
            Link::Native(native) => native.path.last_ping,
            _ => None,
        });
        let ahead_ms =
            pings.map(|ping| u32::from(ping.lead_ms) + u32::from(ping.round_trip_ms)).max();
        let notice_s =
            ahead_ms.map_or(0.0, |ms| (f64::from(ms) / 1000.0 + NOTICE_S).min(LONGEST_NOTICE_S));
        let busy = || Refusal::new("rate_limited", "too many changes of speed are waiting");
        self.timeline.schedule(self.now, self.now + notice_s, speed).ok_or_else(busy)
    }

    pub(super) fn resume(&mut self) {
        // If it is refused, the room stays paused and says so.
        self.set_pace(false, self.status.speed).ok();
    }

    /// Leaves an empty room as a newcomer would want to find it.
    pub(super) fn rest(&mut self) {
        if !self.is_between_matches() {
            self.end_match();
        }
        self.status.phase = self.scene.resting_phase();
        self.results_until = 0.0;
        self.resume();
    }

    pub(super) fn start_match(&mut self) {
        self.fill_seats();
        self.pending.push(Event::Start);
        self.status.phase = Phase::Playing;
        self.roster_changed = true;
        self.resume();
    }

    pub(super) fn end_match(&mut self) {
        self.pending.push(Event::End);
        (self.status.phase, self.results_until) = (Phase::Results, self.now + RESULTS_S);
        self.clear_readiness();
        self.fill_seats();
        self.resume();
    }

    pub(super) fn clear_readiness(&mut self) {
        self.clients
            .values_mut()
            .for_each(|client| client.member.ready = client.record.always_ready);
        self.roster_changed = true;
    }

    /// Counts down while everyone is ready.
    pub(super) fn update_phase(&mut self) {
        let before = self.status.phase;
        if matches!(before, Phase::Free | Phase::Playing) {
            return;
        }
        let playing = || self.clients.values().filter(|client| client.is_playing());
        let all_ready = playing().next().is_some() && playing().all(|client| client.member.ready);
        // People who ask for a rematch have read the results. Bots have to give onlookers time.
        let reading =
            self.now < self.results_until && playing().all(|client| client.record.always_ready);
        let counting = matches!(before, Phase::Countdown(_));
        if all_ready && (self.settings.step_on_input || counting && self.now >= self.countdown_ends)
        {
            self.start_match();
        } else if all_ready && !reading {
            if !counting {
                self.countdown_ends = self.now + COUNTDOWN_S;
            }
            self.status.phase =
                Phase::Countdown((self.countdown_ends - self.now - 1e-6).ceil() as u8);
        } else if counting {
            self.status.phase = Phase::Lobby;
        }
        self.roster_changed |= self.status.phase != before;
    }
}
