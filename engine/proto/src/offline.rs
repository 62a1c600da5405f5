//! A host and a session in one program, handing each other their packets.

use std::net::Ipv4Addr;
use std::path::PathBuf;

use ledgehop_sim::{Content, LoadError, Rules, Seconds, TICKS_PER_SECOND};

use crate::host::{Host, HostStart, JoinAttempt, Output, RoomSaveOwner};
use crate::saves::{PlayerSecret, SaveHostId, SaveResult, SaveTask};
use crate::wire::packet::ClientPacket;
use crate::{Identity, Profile, Refusal, RefusalCode, RoomSettings, Session};

/// Nobody else is playing, so a longer freeze, as when a laptop sleeps, simply does not count.
const LONGEST_FRAME_S: Seconds = 0.25;
/// Nobody else can reach the host, so its key need be no secret.
const DEBUG_KEY: &str = "offline";

/// Why offline play cannot start.
pub enum OfflineError {
    /// The level does not load.
    Level(LoadError),
    /// The players do not fit.
    Refused(Refusal),
}

/// A room with one client, and no network.
pub struct Offline {
    host: Host,
    session: Session,
    /// How the session got in.
    attempt: JoinAttempt,
    /// The time that the host and the session see.
    time: Seconds,
    /// The real time that it was last moved on at.
    updated_at: Seconds,
}

impl Offline {
    /// Opens the room and joins it. `seed` stands in for one in the settings. With `saves`, the
    /// caller has a storage, which that id names, and perhaps the player's secret.
    ///
    /// # Errors
    /// If the level does not load, or the players do not fit.
    pub fn start(
        now: Seconds,
        rules: Rules,
        mut settings: RoomSettings,
        profile: Profile,
        seed: u64,
        saves: Option<(SaveHostId, Option<PlayerSecret>)>,
    ) -> Result<Self, OfflineError> {
        settings.send_rate = TICKS_PER_SECOND as u32;
        let start = HostStart {
            saves: saves.as_ref().map(|&(host, _)| (host, RoomSaveOwner::Host)),
            ..HostStart::new(0.0, seed, seed).with_debug_key(Some(DEBUG_KEY))
        };
        let mut host = Host::new(rules, settings, start).map_err(OfflineError::Level)?;
        let mut session = Session::new(vec![rules], profile, None);
        session.debug_key = Some(DEBUG_KEY.into());
        let attempt = JoinAttempt {
            request: session.join_request(false),
            identity: Identity::ip(Ipv4Addr::LOCALHOST.into()),
            plain: false,
            owner: true,
            fresh_token: String::new(),
            save_identity: saves.and_then(|(host, secret)| Some(secret?.identity_at(host))),
        };
        let welcome = host.join(0.0, &attempt).map_err(OfflineError::Refused)?;
        session.welcome(0.0, welcome, None);
        Ok(Self { host, session, attempt, time: 0.0, updated_at: now })
    }

    /// The session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The session, for input and drawing.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// How long until [`Offline::update`] has anything to do.
    pub fn time_to_next_update(&self) -> Seconds {
        self.session.time_to_next_update()
    }

    /// As [`Host::reload`].
    pub fn reload(&mut self, source: String, read: Result<Content, String>) {
        self.host.reload(source, read);
    }

    /// As [`Host::take_save_result`].
    pub fn take_save_result(&mut self, result: SaveResult) {
        self.host.take_save_result(self.time, result);
    }

    /// Ends the room, and gives `store` the saves that have yet to be written.
    pub fn close(&mut self, mut store: impl FnMut(SaveTask)) {
        self.host.shut_down(self.time, None);
        while let Some(output) = self.host.poll_output() {
            if let Output::Save(task) = output {
                store(task);
            }
        }
    }

    fn rejoin_after_rewind(&mut self) {
        if self.session.closed.as_ref().and_then(Refusal::kind) == Some(RefusalCode::Shutdown) {
            self.attempt.request = self.session.join_request(true);
            match self.host.join(self.time, &self.attempt) {
                Ok(welcome) => self.session.welcome(self.time, welcome, None),
                Err(refusal) => self.session.close(refusal),
            }
        }
    }

    /// Plays one frame, and gives `store` any work for the storage. If the level has changed, it
    /// gives its name and the files to watch.
    pub fn update(
        &mut self,
        now: Seconds,
        mut store: impl FnMut(SaveTask),
    ) -> Option<(String, Vec<PathBuf>)> {
        self.time += (now - self.updated_at).min(LONGEST_FRAME_S);
        self.updated_at = now;
        self.host.catch_up(self.time);
        let mut watched = None;
        while let Some(output) = self.host.poll_output() {
            match output {
                Output::Packet { lane, bytes, .. } => self.session.receive(self.time, lane, &bytes),
                Output::Load(job) => self.host.take_level(self.time, job.run()),
                Output::Save(task) => store(task),
                Output::Watch { level, sources } => watched = Some((level, sources)),
                _ => {}
            }
        }
        self.rejoin_after_rewind();
        self.session.update(self.time);
        while let Some((lane, bytes)) = self.session.poll_packet() {
            if let Some((id, packet)) = self.session.id().zip(ClientPacket::decode(&bytes)) {
                self.host.receive(self.time, id, lane, packet);
            }
        }
        watched
    }
}
