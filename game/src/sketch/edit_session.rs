//! One client's part in making a level: its edits on their way, and its own undo.

use std::collections::VecDeque;
use std::sync::Arc;

use ledgehop_core::{CallId, CallOutcome, Notice, Session};

use super::edit::{Edit, MOST_CELLS};
use super::model::Sketch;
use super::shared_level::{EditorCall, SharedLevel};

const MOST_IN_FLIGHT: usize = 16;
/// With this many edits waiting, the server is not answering, and further edits are refused.
const MOST_PENDING: usize = 512;
const MOST_STEPS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Unsent,
    Sent(CallId),
    /// The edit is in the state from this revision on.
    Made(u32),
}

/// Shows a client's edits at once, and sends them in order.
#[derive(Default)]
pub struct EditSession {
    /// The room's level as it was last seen.
    workshop: SharedLevel,
    /// The room's level, with this client's pending edits applied.
    predicted: Arc<Sketch>,
    pending: VecDeque<(Edit, Progress)>,
    /// For each step, the edits that take it back, to be made from the last.
    undos: Vec<Vec<Edit>>,
    redos: Vec<Vec<Edit>>,
    is_in_step: bool,
}

impl EditSession {
    /// The level as this client should see it.
    pub fn sketch(&self) -> &Arc<Sketch> {
        &self.predicted
    }

    /// Takes the newest state. Call it on every frame.
    pub fn follow(&mut self, workshop: &SharedLevel) {
        if workshop.id != self.workshop.id {
            *self = Self::default();
        }
        let waiting = self.pending.len();
        // A new host may go on from an earlier state, and never come to the same revisions.
        let has_gone_back = workshop.revision < self.workshop.revision;
        let is_settled =
            |it| matches!(it, Progress::Made(at) if at <= workshop.revision || has_gone_back);
        self.pending.retain(|&(_, progress)| !is_settled(progress));
        if waiting != self.pending.len() || *workshop != self.workshop {
            self.workshop = workshop.clone();
            self.predict();
        }
    }

    fn predict(&mut self) {
        self.predicted = self.workshop.sketch.clone();
        for (edit, _) in &self.pending {
            if let Ok(edited) = self.predicted.with(edit) {
                self.predicted = edited.into();
            }
        }
    }

    /// Makes an edit. It is undone with those before it, back to the last [`EditSession::end_step`].
    ///
    /// # Errors
    /// Why it cannot be made.
    pub fn edit(&mut self, edit: Edit) -> Result<(), String> {
        let inverse = self.make(edit)?;
        if inverse.is_empty() {
            return Ok(());
        }
        self.redos.clear();
        match self.undos.last_mut().filter(|_| self.is_in_step) {
            Some(step) => step.extend(inverse),
            None => self.undos.push(inverse),
        }
        self.undos.drain(..self.undos.len().saturating_sub(MOST_STEPS));
        self.is_in_step = true;
        Ok(())
    }

    /// Makes the next edit the start of a new step of the undo history.
    pub fn end_step(&mut self) {
        self.is_in_step = false;
    }

    /// Takes back this client's last step, but for what others have changed since.
    ///
    /// # Errors
    /// If there is no step, or none of it can be taken back.
    pub fn undo(&mut self) -> Result<(), String> {
        let step = self.undos.pop().ok_or("there is nothing to undo")?;
        let redo = self.revert(step)?;
        self.redos.push(redo);
        Ok(())
    }

    /// Takes back the last undo.
    ///
    /// # Errors
    /// If nothing has been undone, or none of it can be made again.
    pub fn redo(&mut self) -> Result<(), String> {
        let step = self.redos.pop().ok_or("there is nothing to redo")?;
        let undo = self.revert(step)?;
        self.undos.push(undo);
        Ok(())
    }

    fn revert(&mut self, step: Vec<Edit>) -> Result<Vec<Edit>, String> {
        self.end_step();
        let mut inverse = Vec::new();
        let mut reason = "someone else has changed that".to_owned();
        for edit in step.into_iter().rev() {
            match self.make(edit) {
                Ok(edits) => inverse.extend(edits),
                Err(why) => reason = why,
            }
        }
        if inverse.is_empty() { Err(reason) } else { Ok(inverse) }
    }

    /// Applies and queues an edit, and gives the edits that would undo it.
    fn make(&mut self, edit: Edit) -> Result<Vec<Edit>, String> {
        if self.pending.len() >= MOST_PENDING {
            return Err("too many edits are waiting for the server".into());
        }
        let edited = self.predicted.with(&edit)?;
        let inverse = edit.inverse(&self.predicted, &edited);
        if !inverse.is_empty() {
            self.predicted = edited.into();
            self.queue(edit);
        }
        Ok(inverse)
    }

    fn queue(&mut self, edit: Edit) {
        if let Some((Edit::Paint { block, over, cells }, Progress::Unsent)) =
            self.pending.back_mut()
            && let Edit::Paint { block: new_block, over: new_over, cells: more } = &edit
            && (*block, *over) == (*new_block, *new_over)
            && cells.len() + more.len() <= MOST_CELLS
        {
            cells.extend(more);
            return;
        }
        self.pending.push_back((edit, Progress::Unsent));
    }

    /// Sends what is waiting, and gives the reason for each edit that has been refused.
    pub fn exchange(&mut self, session: &mut Session, notices: &[Notice]) -> Vec<String> {
        let refusals = Vec::from_iter(notices.iter().filter_map(|notice| self.take_reply(notice)));
        if !refusals.is_empty() {
            self.predict();
        }
        let unmade = self.pending.iter_mut().filter(|(_, it)| !matches!(it, Progress::Made(_)));
        for (edit, progress) in unmade.take(MOST_IN_FLIGHT) {
            if *progress == Progress::Unsent {
                *progress = Progress::Sent(session.call(&EditorCall::Edit(edit.clone())));
            }
        }
        refusals
    }

    fn take_reply(&mut self, notice: &Notice) -> Option<String> {
        let Notice::Outcome(call, outcome) = notice else { return None };
        let at = self.pending.iter().position(|(_, it)| *it == Progress::Sent(*call))?;
        let why = match (outcome.reply::<EditorCall>(), outcome) {
            (Some(Ok(revision)), _) => {
                self.pending[at].1 = Progress::Made(revision);
                return None;
            }
            (Some(Err(why)), _) => why,
            (_, CallOutcome::Refused(why)) => why.clone(),
            _ => "the server did not answer".into(),
        };
        self.pending.remove(at);
        Some(why)
    }
}
