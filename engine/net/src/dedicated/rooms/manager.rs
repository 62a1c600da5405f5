//! A server's many rooms, as its lobby, its operator and its scrapers see them.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use ledgehop_core::{Refusal, RefusalCode, Seconds};
use ledgehop_proto::lobby::{self, LobbyRequest, Passwords};
use ledgehop_proto::rooms::{Code, Directory, Plan, RoomAssignment};
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::rooms::RoomLink;
use ledgehop_proto::wire::{plain, rooms};
use ledgehop_proto::{SavedMatch, SavedRoom};

use super::pool::Pool;
use super::pooled_room::{PooledRoom, fault};
use super::shared::{Ending, RoomHandle, SharedRoomState};
use crate::room::{Inbound, Queue};
use crate::server::{RestartFile, RoomSummary, ServerControl};
use crate::system::{lock, now, random_id};
use crate::transport::{Applicant, CheckedRequest, LobbyHandler, not_served};

/// A room whose turn lasts for this long is taken to hang.
const STUCK_S: Seconds = 30.0;
/// With more hung rooms than this the server is unhealthy, since each may burn a core until a restart.
const MOST_STUCK: usize = 2;
const MOST_LATENESS_S: Seconds = 2.0;
const GOODBYES_S: Seconds = 2.0;

/// What a fleet needs to know of a server.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Capacity {
    pub(crate) codes: Vec<Code>,
    pub(crate) spare_rooms: usize,
    pub(crate) open_seats: usize,
}

pub(crate) struct RoomManager {
    shared: Arc<SharedRoomState>,
    pool: Arc<Pool>,
    /// Where the server's page is, once it is served.
    pub(super) room_link: OnceLock<RoomLink>,
    /// Identifies the whole server in `info`, where a single room would give its own id.
    id: u64,
    last_job: AtomicU64,
    stuck: AtomicUsize,
}

impl RoomManager {
    pub(super) fn new(shared: SharedRoomState, pool: Arc<Pool>) -> Self {
        Self {
            shared: Arc::new(shared),
            pool,
            room_link: OnceLock::new(),
            id: random_id(),
            last_job: AtomicU64::new(0),
            stuck: AtomicUsize::new(0),
        }
    }

    fn make(&self, directory: &mut Directory<RoomHandle>, plan: Plan) -> Code {
        let code = directory.fresh_code(random_id);
        self.open(directory, code, plan, None);
        code
    }

    /// Opens the rooms that the last run left.
    pub(super) fn reopen_saved(&self) {
        let mut directory = lock(&self.shared.directory);
        for SavedRoom { listing, play } in
            self.shared.restart_file.iter().flat_map(RestartFile::read)
        {
            match listing.and_then(|listing| directory.replan(listing)) {
                Some((code, plan)) => self.open(&mut directory, code, plan, play),
                None => tracing::warn!("this server has no place for one of the last run's rooms"),
            }
        }
    }

    fn open(
        &self,
        directory: &mut Directory<RoomHandle>,
        code: Code,
        plan: Plan,
        saved: Option<SavedMatch>,
    ) {
        let job = self.last_job.fetch_add(1, Ordering::Relaxed);
        let (queue, inbox) = Queue::new();
        let pool = Arc::downgrade(&self.pool);
        inbox.set_waker(move || {
            if let Some(pool) = pool.upgrade() {
                pool.wake(job);
            }
        });
        let handle = RoomHandle { queue, inbox, ending: Arc::default(), job };
        directory.add(now(), code, plan.clone(), handle.clone());
        self.pool
            .add(job, Box::new(PooledRoom::new(code, plan, saved, handle, self.shared.clone())));
        self.shared.metrics.count_room_made();
    }

    fn seat(&self, mut applicant: Applicant) {
        let mut directory = lock(&self.shared.directory);
        let code = match directory.place(now(), applicant.join.attempt()) {
            Ok(RoomAssignment::Existing(code)) => code,
            Ok(RoomAssignment::New(plan)) => self.make(&mut directory, *plan),
            Err(refusal) => return applicant.refuse(&refusal),
        };
        directory.expect(code, applicant.join.attempt().seats());
        applicant.join.send_to(code, self.room_link.get().unwrap_or(&RoomLink::default()));
        directory.rooms()[&code].handle.queue.push(Inbound::Join(Box::new(applicant)));
    }

    fn whole_info(&self) -> Info {
        Info { room: self.id, ..lock(&self.shared.directory).info() }
    }

    pub(crate) fn capacity(&self) -> Capacity {
        let directory = lock(&self.shared.directory);
        Capacity {
            codes: directory.rooms().keys().copied().collect(),
            spare_rooms: directory.spare_rooms(),
            open_seats: directory.open_seats(),
        }
    }

    /// Ends the rooms that have stood empty or hang, and makes no more while the workers are at their limit.
    /// Call it every second or so.
    pub(crate) fn supervise(&self) {
        let stuck = self.pool.give_up_on_stuck(STUCK_S);
        let mut directory = lock(&self.shared.directory);
        let is_at_limit = self.pool.take_is_at_limit();
        match (directory.set_at_limit(is_at_limit), is_at_limit) {
            (true, true) => tracing::warn!("the server is at its limit, so it makes no new rooms"),
            (true, false) => tracing::info!("the server has time for new rooms again"),
            (false, _) => {}
        }
        for room in directory.remove_empty(now()) {
            self.end(&room, "empty", RefusalCode::Ended.because("the room has stood empty"));
        }
        let rooms = directory.rooms().iter().filter(|(_, room)| stuck.contains(&room.handle.job));
        for code in Vec::from_iter(rooms.map(|(code, _)| *code)) {
            tracing::error!(%code, "the game's rules hang, so this room ends");
            if let Some(room) = directory.remove(code) {
                room.inbox.turn_away(&fault());
            }
            self.shared.metrics.count_room_ended("hung");
        }
        self.stuck.fetch_add(stuck.len(), Ordering::Relaxed);
    }

    /// Tells everyone that the server is stopping, and waits for the rooms, replays and saves to be
    /// written.
    pub(super) fn shut_down(&self) {
        let mut directory = lock(&self.shared.directory);
        directory.stop();
        for room in directory.rooms().values() {
            let reason = RefusalCode::Shutdown.because("the server was stopped");
            self.end(&room.handle, "stopped", reason);
        }
        let listings = Vec::from_iter(directory.listings());
        drop(directory);
        self.pool.stop(GOODBYES_S);
        if let Some(file) = &self.shared.restart_file {
            let mut matches = lock(&self.shared.stopped_matches);
            let saved =
                |(code, listing)| SavedRoom { listing: Some(listing), play: matches.remove(&code) };
            file.write(listings.into_iter().map(saved).collect());
        }
        *lock(&self.shared.recorder) = None;
        *lock(&self.shared.saves) = None;
    }

    fn end(&self, room: &RoomHandle, label: &'static str, reason: Refusal) {
        room.ending.get_or_init(|| Ending { label, reason });
        self.pool.wake(room.job);
    }
}

impl Passwords for RoomManager {
    fn password_of(&self, code: Code) -> Option<String> {
        lock(&self.shared.directory).password_of(code)
    }
}

impl LobbyHandler for RoomManager {
    fn rooms(&self) -> lobby::Rooms<'_> {
        lobby::Rooms::Many(self)
    }

    fn handle(&self, request: CheckedRequest) -> Result<(), Refusal> {
        let CheckedRequest { asked, from, responder, route, .. } = request;
        match asked {
            LobbyRequest::Info => responder.answer(plain::info(&self.whole_info())),
            LobbyRequest::List => {
                let public = lock(&self.shared.directory).public_rooms();
                responder.answer(rooms::list(public));
            }
            LobbyRequest::Join(join) => self.seat(Applicant { join, responder, route }),
            LobbyRequest::Create(room) => {
                let mut directory = lock(&self.shared.directory);
                let plan = directory.plan(now(), from, *room)?;
                let code = self.make(&mut directory, plan);
                let confirm = Inbound::Confirm(responder, rooms::created(code));
                directory.rooms()[&code].handle.queue.push(confirm);
            }
            LobbyRequest::Answered(_) | LobbyRequest::Directions(_) => return Err(not_served()),
        }
        Ok(())
    }
}

impl ServerControl for RoomManager {
    fn rooms(&self) -> Vec<RoomSummary> {
        let directory = lock(&self.shared.directory);
        let summaries = directory.rooms().iter().map(|(code, room)| RoomSummary {
            code: Some(*code),
            is_public: room.is_public(),
            report: room.report.clone(),
            queue: room.handle.queue.clone(),
        });
        summaries.collect()
    }

    fn close(&self, code: Code) -> bool {
        let Some(room) = lock(&self.shared.directory).remove(code) else { return false };
        self.end(&room, "closed", RefusalCode::Ended.because("the operator has closed the room"));
        true
    }

    fn drain(&self) {
        let mut directory = lock(&self.shared.directory);
        directory.drain();
        for room in directory.rooms().values() {
            room.handle.queue.with_host(|host, _| host.drain());
        }
    }

    fn is_draining(&self) -> bool {
        lock(&self.shared.directory).is_draining()
    }

    fn is_drained(&self) -> bool {
        lock(&self.shared.directory).rooms().is_empty()
    }

    fn check_health(&self) -> Result<(), String> {
        let stuck = self.stuck.load(Ordering::Relaxed);
        if stuck > MOST_STUCK {
            return Err(format!("the rules of {stuck} rooms hang, and each holds a thread"));
        }
        let lateness_s = self.pool.lateness_s();
        if lateness_s > MOST_LATENESS_S {
            return Err(format!("rooms have waited {lateness_s:.0} s for a worker"));
        }
        Ok(())
    }

    fn info(&self) -> Option<Info> {
        (!self.is_draining()).then(|| self.whole_info())
    }
}
