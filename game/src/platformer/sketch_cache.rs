//! What has been built from the levels that are being made, so that each is built once.

use std::sync::{Arc, Mutex, PoisonError};

use crate::sketch::Sketch;

/// So many of the newest stay though no state holds them, since a client decodes its own copies.
const SPARES: usize = 4;

/// Every room of a server that makes a level may share one.
pub(super) struct SketchCache<T> {
    pub(super) first: Arc<Sketch>,
    built: Mutex<Vec<(Arc<Sketch>, Arc<T>)>>,
}

impl<T> SketchCache<T> {
    pub(super) fn new(first: Sketch) -> Self {
        Self { first: first.into(), built: Mutex::default() }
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
