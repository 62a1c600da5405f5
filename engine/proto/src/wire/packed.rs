//! The fixed forms of this crate's public types, as `ledgehop_sim::packed` has those of its own.

use ledgehop_sim::packed::{Layout, Route};
use ledgehop_sim::{ClientId, Picks};
use serde::{Deserialize, Serialize};

/// The packed form of [`crate::Refusal`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub(crate) code: String,
    pub(crate) message: String,
}

impl From<crate::Refusal> for Refusal {
    fn from(refusal: crate::Refusal) -> Self {
        Self { code: refusal.code, message: refusal.message }
    }
}

impl From<Refusal> for crate::Refusal {
    fn from(refusal: Refusal) -> Self {
        Self { code: refusal.code, message: refusal.message }
    }
}

/// The packed form of [`crate::ChatLine`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChatLine {
    pub(crate) from: ClientId,
    pub(crate) name: String,
    pub(crate) avatar: u8,
    pub(crate) to: Route,
    pub(crate) text: String,
}

impl From<crate::ChatLine> for ChatLine {
    fn from(chat_line: crate::ChatLine) -> Self {
        Self {
            from: chat_line.from,
            name: chat_line.name,
            avatar: chat_line.avatar,
            to: chat_line.to.into(),
            text: chat_line.text,
        }
    }
}

impl From<ChatLine> for crate::ChatLine {
    fn from(chat_line: ChatLine) -> Self {
        Self {
            from: chat_line.from,
            name: chat_line.name,
            avatar: chat_line.avatar,
            to: chat_line.to.into(),
            text: chat_line.text,
        }
    }
}

/// The packed form of [`crate::Command`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Command {
    Ready(bool),
    Identify(String, u8),
    JoinGroup(String),
    LeaveGroup(String),
    Start,
    End,
    Pause,
    Resume,
    Speed(f64),
    Mode(String),
    Level(String),
    Computers(usize),
    Kick(ClientId),
    Ban(ClientId),
    Unban,
    Propose(Box<Command>),
    Vote(bool),
    Set(String, String),
    Choose(u8, String, String),
    Sit(u8, String, u8),
    Rise(u8),
    Bring(String, String, #[serde(with = "serde_bytes")] Vec<u8>),
}

impl From<crate::Command> for Command {
    fn from(command: crate::Command) -> Self {
        match command {
            crate::Command::Ready(ready) => Self::Ready(ready),
            crate::Command::Identify(name, avatar) => Self::Identify(name, avatar),
            crate::Command::JoinGroup(group) => Self::JoinGroup(group),
            crate::Command::LeaveGroup(group) => Self::LeaveGroup(group),
            crate::Command::Start => Self::Start,
            crate::Command::End => Self::End,
            crate::Command::Pause => Self::Pause,
            crate::Command::Resume => Self::Resume,
            crate::Command::Speed(speed) => Self::Speed(speed),
            crate::Command::Mode(name) => Self::Mode(name),
            crate::Command::Level(name) => Self::Level(name),
            crate::Command::Computers(count) => Self::Computers(count),
            crate::Command::Kick(id) => Self::Kick(id),
            crate::Command::Ban(id) => Self::Ban(id),
            crate::Command::Unban => Self::Unban,
            crate::Command::Propose(motion) => Self::Propose(Box::new((*motion).into())),
            crate::Command::Vote(is_yes) => Self::Vote(is_yes),
            crate::Command::Set(name, value) => Self::Set(name, value),
            crate::Command::Choose(local, name, value) => Self::Choose(local, name, value),
            crate::Command::Sit(local, name, avatar) => Self::Sit(local, name, avatar),
            crate::Command::Rise(local) => Self::Rise(local),
            crate::Command::Bring(mode, name, file) => Self::Bring(mode, name, file),
        }
    }
}

impl From<Command> for crate::Command {
    fn from(command: Command) -> Self {
        match command {
            Command::Ready(ready) => Self::Ready(ready),
            Command::Identify(name, avatar) => Self::Identify(name, avatar),
            Command::JoinGroup(group) => Self::JoinGroup(group),
            Command::LeaveGroup(group) => Self::LeaveGroup(group),
            Command::Start => Self::Start,
            Command::End => Self::End,
            Command::Pause => Self::Pause,
            Command::Resume => Self::Resume,
            Command::Speed(speed) => Self::Speed(speed),
            Command::Mode(name) => Self::Mode(name),
            Command::Level(name) => Self::Level(name),
            Command::Computers(count) => Self::Computers(count),
            Command::Kick(id) => Self::Kick(id),
            Command::Ban(id) => Self::Ban(id),
            Command::Unban => Self::Unban,
            Command::Propose(motion) => Self::Propose(Box::new((*motion).into())),
            Command::Vote(is_yes) => Self::Vote(is_yes),
            Command::Set(name, value) => Self::Set(name, value),
            Command::Choose(local, name, value) => Self::Choose(local, name, value),
            Command::Sit(local, name, avatar) => Self::Sit(local, name, avatar),
            Command::Rise(local) => Self::Rise(local),
            Command::Bring(mode, name, file) => Self::Bring(mode, name, file),
        }
    }
}

/// The packed form of [`crate::SyncMode`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SyncMode {
    State,
    Lockstep,
    Rollback,
}

impl From<crate::SyncMode> for SyncMode {
    fn from(sync_mode: crate::SyncMode) -> Self {
        match sync_mode {
            crate::SyncMode::State => Self::State,
            crate::SyncMode::Lockstep => Self::Lockstep,
            crate::SyncMode::Rollback => Self::Rollback,
        }
    }
}

impl From<SyncMode> for crate::SyncMode {
    fn from(sync_mode: SyncMode) -> Self {
        match sync_mode {
            SyncMode::State => Self::State,
            SyncMode::Lockstep => Self::Lockstep,
            SyncMode::Rollback => Self::Rollback,
        }
    }
}

/// The packed form of [`crate::RoomSettings`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RoomSettings {
    pub(crate) name: String,
    pub(crate) mode: Option<String>,
    pub(crate) level: Option<String>,
    pub(crate) max_players: Option<usize>,
    pub(crate) computers: usize,
    pub(crate) sync: SyncMode,
    pub(crate) send_rate: u32,
    pub(crate) step_on_input: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) clients_per_address: usize,
}

impl From<crate::RoomSettings> for RoomSettings {
    fn from(settings: crate::RoomSettings) -> Self {
        Self {
            name: settings.name,
            mode: settings.mode,
            level: settings.level,
            max_players: settings.max_players,
            computers: settings.computers,
            sync: settings.sync.into(),
            send_rate: settings.send_rate,
            step_on_input: settings.step_on_input,
            seed: settings.seed,
            clients_per_address: settings.clients_per_address,
        }
    }
}

impl From<RoomSettings> for crate::RoomSettings {
    fn from(settings: RoomSettings) -> Self {
        Self {
            name: settings.name,
            mode: settings.mode,
            level: settings.level,
            max_players: settings.max_players,
            computers: settings.computers,
            sync: settings.sync.into(),
            send_rate: settings.send_rate,
            step_on_input: settings.step_on_input,
            seed: settings.seed,
            clients_per_address: settings.clients_per_address,
            idle_s: None,
            allows_levels: false,
            options: Picks::new(),
        }
    }
}

impl Default for RoomSettings {
    fn default() -> Self {
        crate::RoomSettings::default().into()
    }
}

/// The packed form of [`crate::Profile`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Profile {
    pub(crate) name: String,
    pub(crate) avatar: u8,
    pub(crate) players: Vec<Option<Layout>>,
    pub(crate) chat_only: bool,
    pub(crate) bot: bool,
    pub(crate) can_host: bool,
    #[serde(skip_serializing_if = "Picks::is_empty")]
    pub(crate) choices: Picks,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_couch: bool,
}

impl From<crate::Profile> for Profile {
    fn from(profile: crate::Profile) -> Self {
        Self {
            name: profile.name,
            avatar: profile.avatar,
            players: profile.players.into_iter().map(|layout| layout.map(Into::into)).collect(),
            chat_only: profile.chat_only,
            bot: profile.bot,
            can_host: profile.can_host,
            choices: profile.choices,
            has_couch: profile.has_couch,
        }
    }
}

impl From<Profile> for crate::Profile {
    fn from(profile: Profile) -> Self {
        Self {
            name: profile.name,
            avatar: profile.avatar,
            players: profile.players.into_iter().map(|layout| layout.map(Into::into)).collect(),
            chat_only: profile.chat_only,
            bot: profile.bot,
            simulate: true,
            can_host: profile.can_host,
            choices: profile.choices,
            has_couch: profile.has_couch,
        }
    }
}

impl Default for Profile {
    fn default() -> Self {
        crate::Profile::default().into()
    }
}
