//! How the host holds votes on the leader's commands.

use ledgehop_sim::ClientId;
use ledgehop_sim::clock::SPEEDS;
use ledgehop_sim::rules::definition;

use super::Host;
use super::ballot::Verdict;
use super::client::Client;
use super::levels::Asker;
use crate::{Command, Refusal, RefusalCode};

impl Host {
    pub(super) fn call_vote(&mut self, caller: ClientId, motion: Command) -> Result<(), Refusal> {
        if self.roster.owner().is_some() {
            return Err(RefusalCode::NotAllowed.because("a player hosts this room, and decides"));
        }
        let words = self.describe_motion(&motion)?;
        let Some(caller) = self.roster.get(caller) else { return Ok(()) };
        let seated = self.roster.people().filter(|client| client.seats() > 0);
        self.ballot.open(self.now, caller, motion, seated.map(Client::id))?;
        let name = caller.member.name.clone();
        self.say(&format!("{name} calls a vote to {words}. Type /yes or /no."));
        self.current_match.set_vote(Some(words));
        Ok(())
    }

    /// What follows "a vote to", if the command could be carried out now.
    fn describe_motion(&self, motion: &Command) -> Result<String, Refusal> {
        Ok(match motion {
            Command::Start => self.check_start().map(|()| "start the match")?.into(),
            Command::End => self.check_end().map(|()| "end the match")?.into(),
            Command::Pause => "pause".into(),
            Command::Resume => "resume".into(),
            Command::Unban => "lift the bans".into(),
            Command::Speed(speed) if SPEEDS.contains(speed) => format!("play at speed {speed}"),
            Command::Computers(count) => format!("have {count} computer players"),
            Command::Mode(name) => {
                let mode =
                    definition(&self.rules).mode(Some(name)).map_err(Refusal::bad_request)?;
                format!("play {}", mode.name)
            }
            Command::Level(name) => self.listed_level(name).map(|_| format!("play on {name}"))?,
            Command::Set(name, value) => {
                let (name, value) = self.check_option(name, value)?;
                format!("set {name} to {value}")
            }
            Command::Kick(id) => format!("kick {}", self.name_of(*id)?),
            Command::Ban(id) => format!("ban {}", self.name_of(*id)?),
            _ => return Err(Refusal::bad_request("a vote is on something that the leader can do")),
        })
    }

    fn name_of(&self, id: ClientId) -> Result<String, Refusal> {
        let name = self.roster.get(id).map(|client| client.member.name.clone());
        name.ok_or_else(|| Refusal::bad_request(format!("there is no client {id}")))
    }

    pub(super) fn count_votes(&mut self) {
        if self.current_match.status().vote.is_none() {
            return;
        }
        let present = self.roster.voters().filter(|client| !self.is_absent(client));
        let present = Vec::from_iter(present.map(Client::id));
        let Some(verdict) = self.ballot.decide(self.now, |id| present.contains(&id)) else {
            return;
        };
        self.current_match.set_vote(None);
        match verdict {
            Verdict::Failed => self.say("The vote has failed."),
            Verdict::Passed(command) => {
                self.say("The vote has passed.");
                self.take_command(Asker::Room, command);
            }
        }
    }
}
