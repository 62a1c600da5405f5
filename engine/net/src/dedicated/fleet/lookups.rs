//! The threads that ask the allocator where a front door's clients should go.
//!
//! While Agones allocates a server, it tells everyone else that none matches. So "none" is believed
//! only after a few tries, and what has been found is remembered for a moment.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::Sender;
use ledgehop_core::{Refusal, RefusalCode, Seconds, printable};
use ledgehop_proto::lobby::{Lobby, WantedRoom, busy};
use ledgehop_proto::rooms::Code;
use ledgehop_proto::wire::rooms;
use ledgehop_proto::wire::rooms::Directions;
use ledgehop_proto::{Identity, unknown_room};

use super::allocator::{Allocator, Found};
use crate::Error;
use crate::system::{lock, now, random_id, spawn};
use crate::transport::Responder;

/// Lookups that run at one time.
const WORKERS: usize = 64;
/// Lookups that may wait for a worker.
const WAITING: usize = 64;
/// No try starts later than this, since a client gives up on a lobby after 4 s.
const TRYING_S: Seconds = 2.0;
const PAUSE_MS: std::ops::Range<u64> = 200..600;
const REMEMBERED_S: Seconds = 3.0;

pub(super) struct Lookup {
    /// What a server is wanted for, or `None` for its list of rooms.
    pub(super) wanted_room: Option<WantedRoom>,
    pub(super) from: Identity,
    pub(super) lobby: Arc<Mutex<Lobby>>,
    pub(super) responder: Responder,
}

struct LookupService {
    allocator: Allocator,
    /// The server that holds each code, and under `None` one that has public rooms.
    recent: Mutex<BTreeMap<Option<Code>, (Seconds, Directions)>>,
    /// The last answer for a quick match, and when it came. The lock is held while the next is sought.
    quick_match: Mutex<Option<(Seconds, Found)>>,
}

pub(super) fn start_workers(allocator: Allocator) -> Result<Sender<Lookup>, Error> {
    let service =
        LookupService { allocator, recent: Mutex::default(), quick_match: Mutex::default() };
    let service = Arc::new(service);
    let (lookups, waiting) = crossbeam_channel::bounded(WAITING);
    for _ in 0..WORKERS {
        let service = service.clone();
        let waiting = waiting.clone();
        spawn("lookup", move || {
            for lookup in waiting {
                service.serve(lookup);
            }
        })?;
    }
    Ok(lookups)
}

impl LookupService {
    fn serve(&self, Lookup { wanted_room, from, lobby, responder }: Lookup) {
        let answer = self.answer(wanted_room);
        if let (Ok(_), Some(WantedRoom::Find(code))) = (&answer, wanted_room) {
            lock(&lobby).forgive_guess(now(), &from, code);
        }
        match answer {
            Ok(reply) => responder.answer(reply),
            Err(refusal) => responder.refuse(&refusal),
        }
    }

    fn answer(&self, wanted_room: Option<WantedRoom>) -> Result<Vec<u8>, Refusal> {
        let found = keep_trying(|| self.look_up(wanted_room)).map_err(|why| {
            tracing::warn!("the allocator has failed: {}", printable(&why));
            busy()
        })?;
        match (found, wanted_room) {
            (Some(directions), _) => Ok(directions.encode()),
            (None, None) => Ok(rooms::list([])),
            (None, Some(WantedRoom::Find(_))) => Err(unknown_room()),
            (None, _) => Err(RefusalCode::Full.because("every server is full; try again soon")),
        }
    }

    fn look_up(&self, wanted_room: Option<WantedRoom>) -> Found {
        let allocator = &self.allocator;
        match wanted_room {
            None => self.remembered(None, || allocator.with_seat(false)),
            Some(WantedRoom::Find(code)) => self.remembered(Some(code), || allocator.holding(code)),
            Some(WantedRoom::NewRoom) => allocator.with_space(),
            Some(WantedRoom::AnyRoom) => self.find_quick_match(),
        }
    }

    /// Clients that ask at the same time share an answer, or each would be sent to another server.
    fn find_quick_match(&self) -> Found {
        let asked_at = now();
        let mut last = lock(&self.quick_match);
        if let Some((_, found)) = last.as_ref().filter(|(at, _)| *at >= asked_at) {
            return found.clone();
        }
        let found = match self.allocator.with_seat(true) {
            Ok(None) => self.allocator.with_space(),
            found => found,
        };
        *last = Some((now(), found.clone()));
        found
    }

    fn remembered(&self, key: Option<Code>, ask: impl FnOnce() -> Found) -> Found {
        let mut recent = lock(&self.recent);
        recent.retain(|_, (at, _)| now() - *at < REMEMBERED_S);
        if let Some((_, directions)) = recent.get(&key) {
            return Ok(Some(directions.clone()));
        }
        drop(recent);
        let found = ask()?;
        if let Some(directions) = &found {
            lock(&self.recent).insert(key, (now(), directions.clone()));
        }
        Ok(found)
    }
}

fn keep_trying(look_up: impl Fn() -> Found) -> Found {
    let started = now();
    loop {
        let found = look_up();
        let pause_ms = PAUSE_MS.start + random_id() % (PAUSE_MS.end - PAUSE_MS.start);
        let pause = Duration::from_millis(pause_ms);
        if matches!(found, Ok(Some(_))) || now() + pause.as_secs_f64() > started + TRYING_S {
            return found;
        }
        std::thread::sleep(pause);
    }
}
