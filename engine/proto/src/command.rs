//! Room commands, and how they are typed in a terminal, in chat or by a plain client.

use std::str::FromStr;

use ledgehop_sim::ClientId;
use serde::{Deserialize, Serialize};

/// Something to ask of a room. Anyone may ask the first four, propose, vote, choose, sit, rise and
/// become a screen. The rest are the leader's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Says whether you are ready for a match.
    Ready(bool),
    /// Changes your name and avatar.
    Identify(String, u8),
    /// Joins a group, which exists while it has members.
    JoinGroup(String),
    /// Leaves a group.
    LeaveGroup(String),
    /// Starts a match, ready or not.
    Start,
    /// Ends the match.
    End,
    /// Stops the clock.
    Pause,
    /// Restarts the clock.
    Resume,
    /// Sets the speed, from 0.25 to 4.
    Speed(f64),
    /// Changes the mode.
    Mode(String),
    /// Changes the level.
    Level(String),
    /// Lets computer players fill up to this many empty seats.
    Computers(usize),
    /// Removes a client.
    Kick(ClientId),
    /// Removes a client and refuses its address from then on.
    Ban(ClientId),
    /// Lifts every ban.
    Unban,
    /// Calls a vote on one of the leader's commands, unless a player hosts the room.
    Propose(Box<Command>),
    /// Says yes or no to the vote that is on.
    Vote(bool),
    /// Sets one of the game's options: its name, and a value as it is typed.
    Set(String, String),
    /// Sets one of the game's choices: the place of one of your own players, the choice's name, and
    /// a value as it is typed.
    Choose(u8, String, String),
    /// Adds the player at this place on your [couch](crate::Profile::has_couch), with a name and an
    /// avatar. If they are playing already, it changes those.
    Sit(u8, String, u8),
    /// Takes the player at this place on your couch out of the game, unless they are your last.
    Rise(u8),
    /// Plays a mode on a level of your own, if the server [allows it](crate::RoomSettings::allows_levels):
    /// the mode, the level's name, and the file that
    /// [`Game::read_brought_level`](ledgehop_sim::Game::read_brought_level) is given.
    Bring(String, String, #[serde(with = "serde_bytes")] Vec<u8>),
    /// Sets how many seats there are, between matches in a room that a player hosts.
    Seats(usize),
    /// Says that you show the game for [controllers](crate::Profile::controller_of). With true you also
    /// give up your seats, until one of your players presses something.
    BecomeScreen(bool),
}

impl Command {
    /// The commands as they are typed.
    pub const HELP: &str = "start, end, pause, resume, speed N, mode NAME, level NAME, computers N, \
        kick ID, ban ID, unban, ready, unready, join GROUP, part GROUP, vote COMMAND, yes, no, \
        set OPTION VALUE, choose CHOICE VALUE, seats N";
}

impl FromStr for Command {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let word = word.to_lowercase();
        let rest = rest.trim();
        let needs = |what: &str| format!("{word} needs {what}");
        let name = || if rest.is_empty() { Err(needs("a name")) } else { Ok(rest.to_owned()) };
        let client = || rest.parse().map(ClientId).map_err(|_| needs("a client's id"));
        let pick = || {
            let pick = rest.split_once(|letter: char| letter.is_whitespace() || letter == '=');
            let pick = pick.map(|(name, value)| (name.to_owned(), value.trim().to_owned()));
            pick.ok_or_else(|| needs("a name and a value"))
        };
        let alone =
            |command| if rest.is_empty() { Ok(command) } else { Err(needs("nothing after it")) };
        match word.as_str() {
            "start" => alone(Self::Start),
            "end" => alone(Self::End),
            "pause" => alone(Self::Pause),
            "resume" => alone(Self::Resume),
            "unban" => alone(Self::Unban),
            "ready" => alone(Self::Ready(true)),
            "unready" => alone(Self::Ready(false)),
            "yes" => alone(Self::Vote(true)),
            "no" => alone(Self::Vote(false)),
            "vote" if rest.is_empty() || rest.to_lowercase().starts_with("vote") => {
                Err(needs("one of the leader's commands"))
            }
            "vote" => match rest.parse()? {
                answer @ Self::Vote(_) => Ok(answer),
                motion => Ok(Self::Propose(Box::new(motion))),
            },
            "speed" => rest.parse().map(Self::Speed).map_err(|_| needs("a number from 0.25 to 4")),
            "computers" => rest.parse().map(Self::Computers).map_err(|_| needs("a count")),
            "seats" => rest.parse().map(Self::Seats).map_err(|_| needs("a count")),
            "set" => pick().map(|(name, value)| Self::Set(name, value)),
            "choose" => pick().map(|(name, value)| Self::Choose(0, name, value)),
            "mode" => name().map(Self::Mode),
            "level" => name().map(Self::Level),
            "join" => name().map(Self::JoinGroup),
            "part" => name().map(Self::LeaveGroup),
            "kick" => client().map(Self::Kick),
            "ban" => client().map(Self::Ban),
            _ => Err(format!("unknown command; there are: {}", Self::HELP)),
        }
    }
}
