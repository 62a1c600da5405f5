//! A server's many rooms, as its lobby, its operator and its scrapers see them.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use ledgehop_core::{Refusal, RefusalCode, Seconds};
use ledgehop_proto::lobby::{self, Asked, Passwords};
use ledgehop_proto::rooms::{Code, Directory, Placement, Plan};
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::rooms::Signpost;
use ledgehop_proto::wire::{plain, rooms};

use super::pool::Pool;
use super::pooled_room::{Tenant, fault};
use super::shared::{Estate, Handle};
use crate::queue::{Applicant, Inbound, Order};
use crate::server::control::{Lodging, Venue};
use crate::server::listeners::Observed;
use crate::system::{lock, now, random_id};
use crate::transport::handler::{Reception, Request, not_served};

/// A room whose turn lasts for this long is taken to hang.
const STUCK_S: Seconds = 30.0;
/// Each room that hangs may burn a core until the server is restarted.
const MOST_STUCK: usize = 2;
const MOST_LATENESS_S: Seconds = 2.0;
const GOODBYES_S: Seconds = 2.0;

/// What a fleet needs to know of a server.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Vacancy {
    pub(crate) codes: Vec<Code>,
    pub(crate) spare_rooms: usize,
    pub(crate) open_seats: usize,
}

pub(crate) struct Rooms {
    estate: Arc<Estate>,
    pool: Arc<Pool>,
    /// Where the server's page is, once it is served.
    pub(super) signpost: OnceLock<Signpost>,
    /// Names the server, as a room's id does a room.
    id: u64,
    last_job: AtomicU64,
    stuck: AtomicUsize,
}

impl Rooms {
    pub(super) fn new(estate: Estate, pool: Arc<Pool>) -> Self {
        Self {
            estate: Arc::new(estate),
            pool,
            signpost: OnceLock::new(),
            id: random_id(),
            last_job: AtomicU64::new(0),
            stuck: AtomicUsize::new(0),
        }
    }

    fn make(&self, directory: &mut Directory<Handle>, plan: Plan) -> Code {
        let code = directory.fresh_code(random_id);
        let job = self.last_job.fetch_add(1, Ordering::Relaxed);
        let tenant = Tenant::new(code, plan.clone(), self.estate.clone(), &self.pool, job);
        directory.add(now(), code, plan, tenant.handle(job));
        self.pool.add(job, Box::new(tenant));
        self.estate.metrics.count_room_made();
        code
    }

    fn seat(&self, mut applicant: Applicant) {
        let mut directory = lock(&self.estate.directory);
        let code = match directory.place(now(), applicant.application.arrival()) {
            Ok(Placement::Existing(code)) => code,
            Ok(Placement::New(plan)) => self.make(&mut directory, *plan),
            Err(refusal) => return applicant.refuse(&refusal, &self.estate.metrics),
        };
        directory.expect(code, applicant.application.arrival().seats());
        applicant.application.send_to(code, self.signpost.get().unwrap_or(&Signpost::default()));
        directory.rooms()[&code].handle.queue.push(Inbound::Join(Box::new(applicant)));
    }

    fn whole_info(&self) -> Info {
        Info { room: self.id, ..lock(&self.estate.directory).info() }
    }

    pub(crate) fn vacancy(&self) -> Vacancy {
        let directory = lock(&self.estate.directory);
        Vacancy {
            codes: directory.rooms().keys().copied().collect(),
            spare_rooms: directory.spare_rooms(),
            open_seats: directory.open_seats(),
        }
    }

    /// Ends the rooms that have stood empty or hang. Call it every second or so.
    pub(crate) fn tend(&self) {
        let stuck = self.pool.give_up_on_stuck(STUCK_S);
        let mut directory = lock(&self.estate.directory);
        for room in directory.remove_empty(now()) {
            end(&room, "empty", RefusalCode::Ended.because("the room has stood empty"));
        }
        let rooms = directory.rooms().iter().filter(|(_, room)| stuck.contains(&room.handle.job));
        for code in Vec::from_iter(rooms.map(|(code, _)| *code)) {
            tracing::error!(%code, "the game's rules hang, so this room ends");
            if let Some(room) = directory.remove(code) {
                self.estate.turn_away(&room.inbox, &fault());
            }
            self.estate.metrics.count_room_ended("hung");
        }
        self.stuck.fetch_add(stuck.len(), Ordering::Relaxed);
    }

    /// Tells everyone that the server is stopping, and waits for the replays to be written.
    pub(super) fn shut_down(&self) {
        let mut directory = lock(&self.estate.directory);
        directory.drain();
        for room in directory.rooms().values() {
            end(&room.handle, "stopped", RefusalCode::Shutdown.because("the server was stopped"));
        }
        drop(directory);
        self.pool.stop(GOODBYES_S);
        *lock(&self.estate.archive) = None;
    }
}

fn end(room: &Handle, why: &'static str, reason: Refusal) {
    room.queue.push(Inbound::End(why, Box::new(reason)));
}

impl Passwords for Rooms {
    fn password_of(&self, code: Code) -> Option<String> {
        lock(&self.estate.directory).password_of(code)
    }
}

impl Reception for Rooms {
    fn rooms(&self) -> lobby::Rooms<'_> {
        lobby::Rooms::Many(self)
    }

    fn take(&self, Request { asked, from, caller, turn, .. }: Request) -> Result<(), Refusal> {
        match asked {
            Asked::Info => caller.answer(plain::info(&self.whole_info()), turn),
            Asked::List => {
                let public = lock(&self.estate.directory).public_rooms();
                caller.answer(rooms::list(public), turn);
            }
            Asked::Join(application) => {
                self.seat(Applicant { caller, application, turn });
            }
            Asked::Create(room) => {
                let mut directory = lock(&self.estate.directory);
                let plan = directory.plan(now(), from, *room)?;
                let code = self.make(&mut directory, plan);
                directory.rooms()[&code].handle.queue.push(Inbound::Maker(caller, turn));
            }
            Asked::Answered(_) | Asked::Directions(_) => return Err(not_served()),
        }
        Ok(())
    }
}

impl Venue for Rooms {
    fn rooms(&self) -> Vec<Lodging> {
        let directory = lock(&self.estate.directory);
        let lodgings = directory.rooms().iter().map(|(code, room)| Lodging {
            code: Some(*code),
            is_public: room.is_public(),
            census: room.census.clone(),
            queue: room.handle.queue.clone(),
        });
        lodgings.collect()
    }

    fn close(&self, code: Code) -> bool {
        let Some(room) = lock(&self.estate.directory).remove(code) else { return false };
        end(&room, "closed", RefusalCode::Ended.because("the operator has closed the room"));
        true
    }

    fn drain(&self) {
        let mut directory = lock(&self.estate.directory);
        directory.drain();
        for room in directory.rooms().values() {
            room.handle.queue.order(Order::Drain);
        }
    }

    fn is_draining(&self) -> bool {
        lock(&self.estate.directory).is_draining()
    }

    fn is_drained(&self) -> bool {
        lock(&self.estate.directory).rooms().is_empty()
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
}

impl Observed for Rooms {
    fn info(&self) -> Option<Info> {
        (!self.is_draining()).then(|| self.whole_info())
    }

    fn metrics(&self) -> String {
        let rooms = Venue::rooms(self).into_iter().map(|room| (room.is_public, room.census));
        self.estate.metrics.render(&Vec::from_iter(rooms), self.is_draining())
    }
}
