//! Reads and writes saves on a thread of its own, so that a slow disk never holds up a turn. One
//! thread serves all of a server's rooms, in order.

use std::path::Path;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use ledgehop_core::Rules;
use ledgehop_platform::IS_BROWSER;
use ledgehop_proto::saves::{SaveHostId, SaveResult, SaveTask};

use super::folder::{SaveFolder, unavailable};
use super::ids::{open_host_id, random_digest};
use crate::system::{JoinOnDrop, spawn};
use crate::{Error, limits};

type Reply = Box<dyn FnOnce(SaveResult) + Send>;
/// `None` stops the thread.
type Job = Option<(SaveTask, Reply)>;

/// A host's storage. Dropping it waits until all that it has been given is written.
pub(crate) struct SaveStore {
    host: SaveHostId,
    queue: SaveQueue,
    _thread: Option<JoinOnDrop>,
}

/// A room's way to a [`SaveStore`].
#[derive(Clone)]
pub(crate) struct SaveQueue(Worker);

#[derive(Clone)]
enum Worker {
    Thread(Sender<Job>),
    /// A page has no threads, and its storage is in memory.
    Caller(Arc<SaveFolder>),
    /// Every task fails for this reason, which is how players come to hear of it.
    Broken(Arc<str>),
}

impl SaveStore {
    /// The store in `folder`, if there is a folder and any of `games` has saves. If the folder cannot
    /// be used, play goes on without it.
    pub(crate) fn open(games: &[Rules], folder: Option<&Path>, most_saves: usize) -> Option<Self> {
        let folder = folder.filter(|_| games.iter().any(|rules| rules.saves.any()))?;
        Some(match open_host_id(folder) {
            Ok(host) => Self::start(host, Ok(SaveFolder::new(folder, most_saves))),
            Err(error) => Self::start(SaveHostId(random_digest()), Err(error)),
        })
    }

    /// The store for a room that has come from another host, whose saves have the id `host`.
    pub(crate) fn inherit(host: SaveHostId, folder: Option<&Path>, most_saves: usize) -> Self {
        let folder = folder.ok_or_else(|| Error::Setting("this program keeps no saves".into()));
        Self::start(host, folder.and_then(|it| SaveFolder::new(it, most_saves).for_inherited(host)))
    }

    fn start(host: SaveHostId, folder: Result<SaveFolder, Error>) -> Self {
        let started = folder.and_then(|folder| {
            if IS_BROWSER {
                return Ok((Worker::Caller(folder.into()), None));
            }
            let (jobs, waiting) = crossbeam_channel::bounded(limits::SAVE_QUEUE);
            let thread = spawn("saves", move || work(&waiting, &folder))?;
            Ok((Worker::Thread(jobs), Some(thread.into())))
        });
        let (worker, _thread) = started.unwrap_or_else(|error| {
            tracing::error!("nothing will be saved: {error}");
            (Worker::Broken(error.to_string().into()), None)
        });
        Self { host, queue: SaveQueue(worker), _thread }
    }

    pub(crate) fn host(&self) -> SaveHostId {
        self.host
    }

    pub(crate) fn queue(&self) -> &SaveQueue {
        &self.queue
    }
}

impl Drop for SaveStore {
    fn drop(&mut self) {
        if let Worker::Thread(jobs) = &self.queue.0 {
            jobs.send(None).ok();
        }
    }
}

fn work(jobs: &Receiver<Job>, folder: &SaveFolder) {
    for (task, reply) in jobs.iter().map_while(|job| job) {
        reply(folder.run(&task));
    }
}

impl SaveQueue {
    /// Has `task` done, and never waits for the disk. `reply` is called once, on any thread.
    pub(crate) fn send(&self, task: SaveTask, reply: impl FnOnce(SaveResult) + Send + 'static) {
        let is_last = matches!(&task, SaveTask::Write(write) if write.is_last);
        let reply = move |result| {
            if let (true, SaveResult::Written(key, Err(fault))) = (is_last, &result) {
                tracing::error!("the last change to the save {key} is lost: {}", fault.detail);
            }
            reply(result);
        };
        match &self.0 {
            Worker::Caller(folder) => reply(folder.run(&task)),
            Worker::Broken(why) => reply(task.failed(unavailable(why))),
            Worker::Thread(jobs) => {
                if let Err(refused) = jobs.try_send(Some((task, Box::new(reply))))
                    && let Some((task, reply)) = refused.into_inner()
                {
                    reply(task.failed(unavailable("the disk cannot keep up")));
                }
            }
        }
    }
}
