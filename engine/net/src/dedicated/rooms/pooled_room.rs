//! One of a server's many rooms, as a job for the workers. Whatever goes wrong in it ends it alone.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ledgehop_core::{LoadError, Refusal, RefusalCode, Seconds, printable};
use ledgehop_proto::SavedMatch;
use ledgehop_proto::host::{Host, HostStart, LevelJob, RoomSaveOwner, first_level};
use ledgehop_proto::rooms::{Code, Plan};
use tracing::Span;

use super::pool::{Job, Next};
use super::shared::{Ending, RoomHandle, SharedRoomState};
use crate::room::{LevelLoader, RoomDriver, RoomReporter, host_start};
use crate::system::{lock, now};

/// Computer players cost little in a lobby or a vote, so a crowd of new rooms could all be let in and then
/// slow the server together. For this long, a room that has any counts as costing more than it does.
const WARM_UP_S: Seconds = 60.0;
const WARM_UP_GROWTH: f64 = 2.0;

/// What clients are told when the game's rules panic or hang.
pub(super) fn fault() -> Refusal {
    RefusalCode::Ended.because("the room has ended, because of a fault in the game")
}

pub(super) struct PooledRoom {
    code: Code,
    plan: Plan,
    made_at: Seconds,
    /// The match to go on with, until the room has opened.
    saved: Option<SavedMatch>,
    /// The room opens in its first turn, since its level may take time to load.
    driver: Option<RoomDriver>,
    handle: RoomHandle,
    span: Span,
    shared: Arc<SharedRoomState>,
}

impl PooledRoom {
    pub(super) fn new(
        code: Code,
        plan: Plan,
        saved: Option<SavedMatch>,
        handle: RoomHandle,
        shared: Arc<SharedRoomState>,
    ) -> Self {
        let span = tracing::info_span!("room", %code);
        Self { code, plan, made_at: now(), saved, driver: None, handle, span, shared }
    }

    fn make_host(&mut self, start: HostStart) -> Result<Host, LoadError> {
        let Plan { rules, settings, .. } = self.plan.clone();
        let cache = &self.shared.levels;
        let load = |job: LevelJob| if job.is_shared() { cache.load(job) } else { job.run() };
        if let Some((saved, file)) = self.saved.take().zip(self.shared.restart_file.as_ref())
            && let Some(host) = file.resume(&saved, (rules, &settings), start, &load)?
        {
            return Ok(host);
        }
        Ok(Host::on(cache.load(first_level(rules, &settings)?)?, settings, start))
    }

    fn open(&mut self) -> Result<RoomDriver, Ending> {
        let RoomHandle { queue, inbox, .. } = self.handle.clone();
        let (code, shared) = (self.code, self.shared.clone());
        let saves = lock(&shared.saves).as_ref().map(|store| (store.host(), store.queue().clone()));
        let mut start = host_start(now(), false);
        start.saves = saves.as_ref().map(|&(host, _)| (host, RoomSaveOwner::Founder));
        let host = self.make_host(start).map_err(|error| {
            // The error may name the server's files, so only the log has it.
            tracing::error!("the level does not load: {}", printable(&error.to_string()));
            let reason = RefusalCode::BadRequest.because("the server cannot load that level");
            Ending { label: "failed", reason }
        })?;
        let levels =
            LevelLoader::Cached { queue: queue.clone().into(), cache: shared.levels.clone() };
        let mut driver =
            RoomDriver::new(host, &shared.settings, (queue, inbox), levels, shared.metrics.clone());
        if let Some((_, store)) = saves {
            driver.save_to(store, self.handle.queue.clone());
        }
        if let Some(recorder) = &*lock(&shared.recorder) {
            driver.record_to(recorder.recording(format!("{code}-")));
        }
        driver.reporter = Some(RoomReporter::new(move |now, report, applied_for| {
            lock(&shared.directory).report(now, code, report, applied_for);
        }));
        tracing::info!(game = self.plan.rules.name(), "opened");
        Ok(driver)
    }

    /// Gives the time of the next turn, as [`RoomDriver::turn`] does.
    fn drive(&mut self) -> Result<Option<Seconds>, Ending> {
        let driver = match &mut self.driver {
            Some(driver) => driver,
            None => {
                let opened = self.open()?;
                self.driver.insert(opened)
            }
        };
        // Read before the turn, so that all that was queued before the ending is served.
        let ending = self.handle.ending.get();
        let next_turn = driver.turn(now());
        if let Some(ending) = ending {
            return Err(ending.clone());
        }
        if driver.is_drained() {
            let reason = RefusalCode::Ended.because("the server has stopped");
            return Err(Ending { label: "drained", reason });
        }
        Ok(next_turn)
    }

    fn end(&mut self, Ending { label, reason }: Ending) {
        let stops_with_server = reason.kind() == Some(RefusalCode::Shutdown);
        if !stops_with_server {
            lock(&self.shared.directory).remove(self.code);
        }
        tracing::info!(why = label, "ended");
        self.shared.metrics.count_room_ended(label);
        self.handle.inbox.turn_away(&reason);
        let Some(driver) = self.driver.take() else { return };

        let restart_file = self.shared.restart_file.as_ref().filter(|_| stops_with_server);
        let stop = || {
            let host = driver.end(now(), reason);
            restart_file?.match_of(&host)
        };
        // After one panic, the goodbyes or the state's own drop may cause another.
        if let Ok(Some(saved)) = catch_unwind(AssertUnwindSafe(stop)) {
            lock(&self.shared.stopped_matches).insert(self.code, saved);
        }
    }
}

impl Job for PooledRoom {
    fn turn(&mut self) -> Next {
        let _in_room = self.span.clone().entered();
        let driven = catch_unwind(AssertUnwindSafe(|| self.drive())).unwrap_or_else(|_| {
            tracing::error!("the game's rules have panicked, so this room ends");
            Err(Ending { label: "panicked", reason: fault() })
        });
        match driven {
            Ok(next_turn) => next_turn.map_or(Next::Idle, Next::At),
            Err(ending) => {
                self.end(ending);
                Next::Done
            }
        }
    }

    fn expected_growth(&self, now: Seconds) -> f64 {
        let is_warming_up = now < self.made_at + WARM_UP_S
            && self.driver.as_ref().is_some_and(RoomDriver::has_computer_players);
        if is_warming_up { WARM_UP_GROWTH } else { 1.0 }
    }
}
