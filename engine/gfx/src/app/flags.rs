//! The client's command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use ledgehop_core::{ClientId, Link};
use ledgehop_net::cli::{BotFlags, Pick, RelayFlags, RoomFlags, parse_code, parse_page};
use ledgehop_net::{Audience, DEFAULT_PORT};
use ledgehop_proto::relay::InviteLink;
use ledgehop_proto::web::WebLink;

const HOSTING_FLAGS: [&str; 10] = [
    "offline",
    "lan",
    "port",
    "invite",
    "game",
    "mode",
    "level",
    "computers",
    "max_players",
    "option",
];
/// The least and the most pixels that the window may be asked to have, both across and down.
const WINDOW_LENGTHS: RangeInclusive<u16> = 240..=8192;

/// Joins the server on this machine, or hosts one if there is none. Esc opens the menus.
#[derive(Debug, clap::Parser)]
#[command(name = "", args_conflicts_with_subcommands = true)]
pub(super) struct WindowFlags {
    #[command(subcommand)]
    pub(super) subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub(super) play: PlayFlags,
    /// Also log chat and the details of connecting
    #[arg(long, global = true)]
    pub(super) verbose: bool,
}

#[derive(Clone, Debug, clap::Args)]
pub(super) struct PlayFlags {
    /// Join by an invite link, as a browser would
    #[arg(value_name = "LINK", value_parser = parse_link, conflicts_with = "connect", conflicts_with_all = HOSTING_FLAGS)]
    pub(super) invite_link: Option<String>,
    /// Join this server, and never host
    #[arg(long, value_name = "HOST[:PORT]", conflicts_with_all = HOSTING_FLAGS)]
    pub(super) connect: Option<String>,
    /// On a server that has many rooms, the one to join; without --connect, on the last such server
    #[arg(long, value_parser = parse_code, conflicts_with_all = HOSTING_FLAGS)]
    pub(super) code: Option<String>,
    /// Start at the menu of this server's rooms
    #[arg(long, value_name = "HOST[:PORT]", conflicts_with_all = ["connect", "invite_link", "code"], conflicts_with_all = HOSTING_FLAGS)]
    pub(super) rooms: Option<String>,
    /// Your name, for this run
    #[arg(long, value_parser = crate::preferences::parse_name)]
    pub(super) name: Option<String>,
    /// Make one of the game's choices, for this run
    #[arg(long, value_name = "NAME=VALUE")]
    pub(super) choose: Vec<Pick>,
    /// Play on this machine alone, with no sockets
    #[arg(long, conflicts_with_all = ["lan", "port", "link", "password"])]
    pub(super) offline: bool,
    /// Players at this machine, on the keyboard and gamepads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    pub(super) players: u8,
    /// Watch, and take no seat
    #[arg(long, conflicts_with = "players")]
    pub(super) spectate: bool,
    /// Be the shared screen, with a QR code that makes phones on this network its controllers
    #[arg(long, conflicts_with = "offline")]
    pub(super) screen: bool,
    /// Be a controller, which shows no game, for the screen with this id or else for any
    #[arg(long, value_name = "ID", num_args = 0..=1, require_equals = true, default_missing_value = "",
        value_parser = parse_screen, conflicts_with_all = ["screen", "spectate", "players"], conflicts_with_all = HOSTING_FLAGS)]
    pub(super) controller: Option<ClientId>,
    /// The language for this run, such as de; pseudo lengthens all text [default: the system's]
    #[arg(long, value_name = "CODE")]
    pub(super) language: Option<String>,
    /// Log where each widget is, and any text that is untranslated or does not fit
    #[arg(long)]
    pub(super) log_widgets: bool,
    /// Faults to add each way, such as delay=75ms,jitter=15ms,loss=5%
    #[arg(long, value_name = "FAULTS")]
    pub(super) link: Option<Link>,
    /// Ticks before your input shows, or auto to follow the link; it saves corrections
    #[arg(long, value_name = "N|auto")]
    pub(super) input_delay: Option<ledgehop_core::InputDelay>,
    /// Host a room that others on the LAN can find and join
    #[arg(long)]
    pub(super) lan: bool,
    /// Invite friends, and print the link
    #[arg(long, value_name = "WHOM", value_enum, conflicts_with = "offline")]
    pub(super) invite: Option<Audience>,
    /// The site that holds the game's page, which an invite over the internet then leads to
    #[arg(long, value_name = "URL", value_parser = parse_page)]
    pub(super) page: Option<String>,
    #[command(flatten)]
    pub(super) relays: RelayFlags,
    /// The lobby port to host on or join
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT, value_parser = clap::value_parser!(u16).range(1..))]
    pub(super) port: u16,
    /// The password to join with, or to require when hosting
    #[arg(long)]
    pub(super) password: Option<String>,
    /// Share one mouse pointer with everyone else who asks to, in games that have one
    #[arg(long)]
    pub(super) shared_pointer: bool,
    /// The window's size at the start, from 240 to 8192 pixels each way [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_window_size)]
    pub(super) window_size: Option<[u16; 2]>,
    #[command(flatten)]
    pub(super) room: RoomFlags,
    /// Let maps use the files under this folder, which players then receive; may be repeated
    #[arg(long, value_name = "DIR")]
    pub(super) allow_folder: Vec<PathBuf>,
    /// The folder for the progress of the rooms that you host [default: saves in the data folder]
    #[arg(long, value_name = "DIR")]
    pub(super) saves: Option<PathBuf>,
    /// Load and save no progress, here or on any server
    #[arg(long, conflicts_with = "saves")]
    pub(super) no_saves: bool,
    /// Have the debugger on F4, as under `cargo run`
    #[arg(long)]
    pub(super) debug: bool,
    /// Let the computer play for you
    #[arg(long, hide = true)]
    pub(super) autopilot: bool,
    /// Close after this long, and print the time spent on frames and how updates came
    #[arg(long, hide = true, value_name = "SECONDS")]
    pub(super) quit_after: Option<f64>,
}

impl PlayFlags {
    /// Whether they say what to play, or where.
    pub(super) fn name_a_game(&self) -> bool {
        let RoomFlags { game, mode, level, computers, max_players, option } = &self.room;
        let named = [&self.invite_link, &self.connect, &self.code, game, mode, level];
        named.iter().any(|name| name.is_some())
            || computers.is_some()
            || max_players.is_some()
            || self.screen
            || !option.is_empty()
            || self.invite.is_some()
            || self.port != DEFAULT_PORT
            || self.offline
            || self.lan
            || self.spectate
            || self.autopilot
    }

    /// Whether they say nothing of what to play or where, and name no server.
    pub(super) fn leave_the_room_open(&self) -> bool {
        !self.name_a_game() && self.rooms.is_none()
    }
}

fn parse_link(text: &str) -> Result<String, &'static str> {
    (WebLink::is_meant(text) || InviteLink::is_meant(text))
        .then(|| text.into())
        .ok_or("it is neither a command nor a link")
}

fn parse_screen(text: &str) -> Result<ClientId, &'static str> {
    let id = if text.is_empty() { Ok(0) } else { text.parse() };
    id.map(ClientId).map_err(|_| "a screen's id is the number in its QR code's link")
}

fn parse_window_size(text: &str) -> Result<[u16; 2], String> {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let parts =
        text.split_once(['x', 'X', '×']).map(|(width, height)| [width.trim(), height.trim()]);
    let [width, height] = parts
        .filter(|parts| parts.iter().all(|part| is_number(part)))
        .ok_or("give a width and a height in pixels, such as 1280x720")?;
    let length = |name: &str, part: &str| {
        let [least, most] = [WINDOW_LENGTHS.start(), WINDOW_LENGTHS.end()];
        let length = part.parse().ok().filter(|length| WINDOW_LENGTHS.contains(length));
        length.ok_or_else(|| format!("the {name} must be from {least} to {most} pixels"))
    };
    Ok([length("width", width)?, length("height", height)?])
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Subcommand {
    /// Join a server with headless players
    Bots {
        #[command(flatten)]
        bots: BotFlags,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Report what is understood, guessed and ignored in a Tiled or LDtk file
    Level {
        /// The map
        file: PathBuf,
        /// Also draw it, with collision shapes and spawns on top
        #[arg(long, value_name = "FILE")]
        png: Option<PathBuf>,
        /// Let the map use the files under this folder; may be repeated
        #[arg(long, value_name = "DIR")]
        allow_folder: Vec<PathBuf>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a recording, or check it
    Replay {
        /// A recent match, or a file from a server's --record
        file: PathBuf,
        /// Simulate it again and compare, with no window
        #[arg(long)]
        verify: bool,
        /// Verify it with this program's tuning file and built-in levels, and not the recorded ones
        #[arg(long, requires = "verify")]
        current_files: bool,
        /// Print the state at this tick as JSON, or the part at a path such as `players[0].score`
        #[arg(long, num_args = 1..=2, value_names = ["TICK", "PATH"], action = clap::ArgAction::Set, conflicts_with_all = ["verify", "debug", "window_size"])]
        state: Vec<String>,
        /// Print the result as JSON
        #[arg(long, requires = "verify")]
        json: bool,
        /// Have the debugger on F4, as under `cargo run`
        #[arg(long, conflicts_with = "verify")]
        debug: bool,
        /// The window's size at the start, from 240 to 8192 pixels each way [default: 1280x720]
        #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_window_size, conflicts_with = "verify")]
        window_size: Option<[u16; 2]>,
    },
    /// List the rooms on the LAN
    Servers {
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_size_is_two_numbers_within_the_limits() {
        let sizes = ["360x640", "240X8192", "800 × 600"].map(parse_window_size);
        assert_eq!(sizes, [[360, 640], [240, 8192], [800, 600]].map(Ok));
        let mistakes = [
            ("239x720", "the width must be from 240 to 8192"),
            ("1280x8193", "the height must be"),
            ("1280x99999999999", "the height must be"),
            ("1280", "such as 1280x720"),
            ("1280x", "such as 1280x720"),
            ("-1280x720", "such as 1280x720"),
            ("1280x720x24", "such as 1280x720"),
        ];
        for (text, expected) in mistakes {
            assert!(parse_window_size(text).unwrap_err().contains(expected), "{text}");
        }
    }
}
