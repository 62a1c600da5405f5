//! Where bodies were drawn on each player's screen.
//!
//! The server answers from the recent past as the rules ask, and then puts those answers in the frame.
//! So lockstep and replays get the same ones, and no state has to keep a history.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::body::{blend, find_body, is_predicted_for};
use crate::{Body, BodyId, PlayerId, limits};

const UNITS_PER_TILE: f32 = 256.0;

/// A body's centre on one player's screen. It is sent and stored in this form.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    viewer: PlayerId,
    is_player: bool,
    number: u32,
    centre: [i32; 2],
}

impl Sighting {
    pub(crate) fn new(viewer: PlayerId, body: BodyId, centre: [i32; 2]) -> Self {
        match body {
            BodyId::Player(PlayerId(number)) => Self { viewer, is_player: true, number, centre },
            BodyId::Object(number) => Self { viewer, is_player: false, number, centre },
        }
    }

    fn is_of(&self, viewer: PlayerId, body: BodyId) -> bool {
        *self == Self::new(viewer, body, self.centre)
    }
}

/// What one client shows, as it plays a tick.
#[derive(Clone, Debug)]
pub struct Screen {
    /// Its players.
    pub players: Vec<PlayerId>,
    /// The bodies before and after the time that it draws others at.
    pub past: [Arc<[Body]>; 2],
    /// How far that time is before the second, as a share of the gap between them.
    pub back: f32,
    /// The bodies as the tick begins, which is where it draws those that it predicts.
    pub present: Arc<[Body]>,
}

impl Screen {
    fn place_in_past(&self, id: BodyId) -> Option<Body> {
        let [from, to] = &self.past;
        let body = find_body(to, id)?;
        Some(find_body(from, id).map_or(*body, |earlier| blend(earlier, body, self.back)))
    }

    fn predicted(&self, id: BodyId) -> Option<&Body> {
        find_body(&self.present, id).filter(|body| is_predicted_for(body, &self.players))
    }

    fn centre_of(&self, id: BodyId) -> Option<[f32; 2]> {
        if let Some(body) = self.predicted(id) {
            return Some(body.position);
        }
        let body = self.place_in_past(id)?;
        // One that has respawned or gone since then is not there to be hit.
        find_body(&self.present, id).filter(|now| now.warps == body.warps)?;
        let carriers = body.riding.and_then(|id| self.place_in_past(id).zip(self.predicted(id)));
        let shift = |axis: usize| {
            carriers.map_or(0.0, |(then, now)| now.position[axis] - then.position[axis])
        };
        Some([0, 1].map(|axis| body.position[axis] + shift(axis)))
    }
}

/// A frame's answers, and where more may come from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sights {
    screens: Vec<Screen>,
    /// Clones of a frame that has screens share it.
    answers: Option<Arc<Mutex<Vec<Sighting>>>>,
}

impl Sights {
    pub(crate) fn new(screens: Vec<Screen>, answers: Vec<Sighting>) -> Self {
        let is_blank = screens.is_empty() && answers.is_empty();
        Self { screens, answers: (!is_blank).then(|| Arc::new(Mutex::new(answers))) }
    }

    pub(crate) fn answers(&self) -> Vec<Sighting> {
        let read = |answers: &Mutex<Vec<_>>| {
            answers.lock().unwrap_or_else(PoisonError::into_inner).clone()
        };
        self.answers.as_deref().map(read).unwrap_or_default()
    }

    pub(crate) fn ask(&self, viewer: PlayerId, body: BodyId) -> Option<[i32; 2]> {
        let mut answers = self.answers.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = answers.iter().find(|answer| answer.is_of(viewer, body)) {
            return Some(known.centre);
        }
        if answers.len() >= limits::SIGHTINGS {
            return None;
        }
        let screen = self.screens.iter().find(|screen| screen.players.contains(&viewer))?;
        let centre = screen.centre_of(body)?.map(|tiles| (tiles * UNITS_PER_TILE).round() as i32);
        answers.push(Sighting::new(viewer, body, centre));
        Some(centre)
    }
}

impl PartialEq for Sights {
    fn eq(&self, other: &Self) -> bool {
        self.answers() == other.answers()
    }
}
