//! One of a server's many rooms, as a job for the workers. Whatever goes wrong in it ends it alone.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossbeam::channel::Receiver;
use ledgehop_core::{Refusal, RefusalCode, Seconds, printable};
use ledgehop_proto::host::{Host, LevelJob, Opening, Wake};
use ledgehop_proto::rooms::{Code, Plan};
use ledgehop_proto::wire::rooms;
use tracing::Span;

use super::pool::{Job, JobId, Next, Pool};
use super::shared::{Estate, Handle};
use crate::queue::{Inbound, Queue};
use crate::room::driver::Runner;
use crate::system::{lock, now, random_id};

/// Round trips and lanes change with no event, so they are reported this often.
const REPORT_EVERY_S: Seconds = 1.0;

/// Why a room ends: a word for the log and the metrics, and what its clients are told.
struct Ending(&'static str, Refusal);

pub(super) fn fault() -> Refusal {
    RefusalCode::Ended.because("the room has ended, because of a fault in the game")
}

pub(super) struct Tenant {
    code: Code,
    plan: Plan,
    /// It opens in its first turn, since its level may take time to load.
    runner: Option<Runner>,
    queue: Queue,
    inbox: Receiver<Inbound>,
    /// Whether what is queued should wake it. Mostly it can wait for the next tick.
    is_listening: Arc<AtomicBool>,
    reported_at: Seconds,
    span: Span,
    estate: Arc<Estate>,
}

impl Tenant {
    pub(super) fn new(
        code: Code,
        plan: Plan,
        estate: Arc<Estate>,
        pool: &Arc<Pool>,
        job: JobId,
    ) -> Self {
        let is_listening = Arc::<AtomicBool>::default();
        let wants_waking = is_listening.clone();
        let pool = Arc::downgrade(pool);
        let (queue, inbox) = Queue::with_bell(Arc::new(move || {
            if wants_waking.swap(false, Ordering::SeqCst)
                && let Some(pool) = pool.upgrade()
            {
                pool.wake(job);
            }
        }));
        let span = tracing::info_span!("room", %code);
        Self {
            code,
            plan,
            runner: None,
            queue,
            inbox,
            is_listening,
            reported_at: 0.0,
            span,
            estate,
        }
    }

    pub(super) fn handle(&self, job: JobId) -> Handle {
        Handle { queue: self.queue.clone(), inbox: self.inbox.clone(), job }
    }

    fn open(&self) -> Result<Runner, Ending> {
        let Plan { rules, settings, .. } = self.plan.clone();
        let estate = &self.estate;
        let setup = LevelJob::first(rules, &settings).and_then(|job| estate.shelf.load(job));
        let setup = setup.map_err(|error| {
            // It may name the server's files.
            tracing::error!("the level does not load: {}", printable(&error.to_string()));
            Ending("failed", RefusalCode::BadRequest.because("the server cannot load that level"))
        })?;
        let opening = Opening {
            now: now(),
            id: random_id(),
            secret: random_id(),
            first_tick: 1,
            by_player: false,
        };
        let host = Host::on(setup, rules, settings, opening);
        let mut runner =
            Runner::new(host, &estate.settings, self.queue.clone(), estate.metrics.clone());
        runner.share_levels(estate.shelf.clone());
        if let Some(archive) = &*lock(&estate.archive) {
            runner.record_each_match_to(archive.binder(format!("{}-", self.code)));
        }
        tracing::info!(game = rules.name(), "opened");
        Ok(runner)
    }

    fn serve(&mut self) -> Result<Wake, Ending> {
        let runner = match self.runner.take() {
            Some(runner) => runner,
            None => self.open()?,
        };
        let runner = self.runner.insert(runner);
        let mut answered = Vec::new();
        for inbound in self.inbox.try_iter().take(self.inbox.len()) {
            match inbound {
                Inbound::End(why, reason) => return Err(Ending(why, *reason)),
                Inbound::Maker(caller, turn) => caller.answer(rooms::created(self.code), turn),
                Inbound::Join(ref applicant) => {
                    answered.push(applicant.application.arrival().seats());
                    runner.handle(inbound);
                }
                _ => runner.handle(inbound),
            }
        }
        runner.advance(|runner| {
            let is_stale = now() - self.reported_at > REPORT_EVERY_S;
            if is_stale || runner.host.has_news() || !answered.is_empty() {
                self.reported_at = now();
                let census = runner.census();
                lock(&self.estate.directory).report(now(), self.code, census, &answered);
            }
        });
        if runner.host.is_drained() {
            return Err(Ending("drained", RefusalCode::Ended.because("the server has stopped")));
        }
        Ok(runner.next_wake())
    }

    fn end(&mut self, Ending(why, reason): Ending) {
        lock(&self.estate.directory).remove(self.code);
        tracing::info!(why, "ended");
        self.estate.metrics.count_room_ended(why);
        self.estate.turn_away(&self.inbox, &reason);
        let Some(mut runner) = self.runner.take() else { return };
        // After one panic, the goodbyes or the state's own drop may cause another.
        let say_goodbye = move || {
            runner.host.end(reason);
            runner.finish();
        };
        catch_unwind(AssertUnwindSafe(say_goodbye)).ok();
    }

    fn listen_until(&self, next: Next) -> Next {
        self.is_listening.store(true, Ordering::SeqCst);
        if self.inbox.is_empty() { next } else { Next::At(now()) }
    }
}

impl Job for Tenant {
    fn turn(&mut self) -> Next {
        let _in_room = self.span.clone().entered();
        self.is_listening.store(false, Ordering::SeqCst);
        let served = catch_unwind(AssertUnwindSafe(|| self.serve())).unwrap_or_else(|_| {
            tracing::error!("the game's rules have panicked, so this room ends");
            Err(Ending("panicked", fault()))
        });
        match served {
            Ok(Wake::ForTick(time)) => Next::At(time),
            Ok(Wake::By(time)) => self.listen_until(Next::At(time)),
            Ok(Wake::Never) => self.listen_until(Next::Idle),
            Err(ending) => {
                self.end(ending);
                Next::Done
            }
        }
    }
}
