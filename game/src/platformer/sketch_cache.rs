//! What has been built from the levels that are being made, so that each is built once.

use std::sync::{Arc, Mutex, PoisonError};

use crate::sketch::Sketch;

/// This many of the newest entries are kept even if no state holds their sketch, since a client
/// decodes its own copy of each state.
const SPARES: usize = 4;

/// What has been built from each sketch. All the rooms of a server may share one cache.
pub(super) struct SketchCache<T> {
    built: Mutex<Vec<(Arc<Sketch>, Arc<T>)>>,
}

impl<T> SketchCache<T> {
    pub(super) fn new() -> Self {
        Self { built: Mutex::default() }
    }

    pub(super) fn get(
        &self,
        sketch: &Arc<Sketch>,
        build: impl FnOnce() -> Option<T>,
    ) -> Option<Arc<T>> {
        let lock = || self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |is_it: fn(&Arc<Sketch>, &Arc<Sketch>) -> bool| {
            lock().iter().find(|(known, _)| is_it(known, sketch)).map(|(_, built)| built.clone())
        };
        if let Some(known) = find(Arc::ptr_eq).or_else(|| find(Arc::eq)) {
            return Some(known);
        }
        let new = Arc::new(build()?);
        let mut built = lock();
        built.insert(0, (sketch.clone(), new.clone()));
        let spares = SPARES.min(built.len());
        let older = built.split_off(spares);
        built.extend(older.into_iter().filter(|(known, _)| Arc::strong_count(known) > 1));
        Some(new)
    }
}
