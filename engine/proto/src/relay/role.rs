//! What an endpoint keeps as a guest, and as a host.

use ledgehop_sim::Seconds;

use super::credentials::Credentials;
use super::tunnels::Tunnels;
use crate::peer_key::{PeerKey, SecretKey};

/// A guest that has found a host and is still not playing asks again this often, since hosts change.
const ASK_AGAIN_S: Seconds = 2.0;

/// The search for whoever answers at the room's key.
#[derive(Default)]
pub(super) struct Guest {
    is_searching: bool,
    found: Option<(PeerKey, Seconds)>,
}

impl Guest {
    /// Starts or stops the search, and gives what it has found.
    pub(super) fn search(&mut self, is_searching: bool) -> Option<PeerKey> {
        self.is_searching = is_searching;
        self.found = self.found.filter(|_| is_searching);
        self.found.map(|(host, _)| host)
    }

    pub(super) fn note_found(&mut self, now: Seconds, host: PeerKey) {
        self.found = Some((host, now));
    }

    pub(super) fn is_search_due(&self, now: Seconds) -> bool {
        self.is_searching && self.found.is_none_or(|(_, at)| now - at > ASK_AGAIN_S)
    }
}

/// The room's private key, and who else may have it.
#[derive(Default)]
pub(super) struct Hosting {
    successors: Vec<PeerKey>,
    room_key: Option<SecretKey>,
}

impl Hosting {
    pub(super) fn name_successors(&mut self, successors: Vec<PeerKey>) {
        self.successors = successors;
    }

    /// Tells each guest what it may know of the credentials, and gives the room's key. A successor that
    /// was never sent that key makes another, which changes the link.
    pub(super) fn update(
        &mut self,
        credentials: &mut Credentials,
        tunnels: &mut Tunnels,
        random: &mut dyn FnMut() -> [u8; 32],
    ) -> &SecretKey {
        let room_key = self.room_key.take().filter(|key| key.public() == credentials.room);
        let room_key = room_key.unwrap_or_else(|| {
            let seed = credentials.room_seed.unwrap_or_else(random);
            *credentials = Credentials::with_room_seed(&seed, credentials.secret);
            SecretKey::from_seed(&seed)
        });
        for tunnel in tunnels.open.values_mut().filter(|tunnel| tunnel.has_admitted()) {
            let is_successor = self.successors.contains(&tunnel.peer);
            tunnel.grant(if is_successor { *credentials } else { credentials.for_guests() });
        }
        self.room_key.insert(room_key)
    }
}
