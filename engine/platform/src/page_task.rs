//! Work that has a thread on a desktop. In a page it is run around each frame, whenever a relay or a peer
//! has sent something, and on a timer.

use std::sync::{Arc, Mutex, Weak};

type Work = Mutex<dyn FnMut() + Send>;

static TASKS: Mutex<Vec<Weak<Work>>> = Mutex::new(Vec::new());

/// Runs its work again and again, until it is dropped.
pub struct PageTask(Arc<Work>);

impl PageTask {
    /// `work` must not wait, and must do no harm when it has nothing to do.
    pub fn start(work: impl FnMut() + Send + 'static) -> Self {
        let work: Arc<Work> = Arc::new(Mutex::new(work));
        if let Ok(mut tasks) = TASKS.lock() {
            tasks.retain(|task| task.strong_count() > 0);
            tasks.push(Arc::downgrade(&work));
        }
        Self(work)
    }

    /// Runs this task now, unless it is running already.
    pub fn run(&self) {
        if let Ok(mut work) = self.0.try_lock() {
            work();
        }
    }

    /// Runs every task, and then each again for whatever the others have handed it. On a desktop it does
    /// nothing.
    pub fn run_all() {
        if !crate::IS_BROWSER {
            return;
        }
        let tasks = TASKS.lock().map(|tasks| tasks.clone()).unwrap_or_default();
        tasks.iter().chain(&tasks).filter_map(Weak::upgrade).for_each(|work| Self(work).run());
    }
}
