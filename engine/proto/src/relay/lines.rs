//! The lines of one tunnel. A client that dials again keeps its tunnel, and so its direct path.

use std::collections::BTreeMap;

use super::io::{Output, Outputs, TunnelId, TunnelLine};
use crate::LineEvent;

/// A client has a line to play on, one that it is joining by, and one to ask a rival its rank.
const MOST_LINES: usize = 8;

pub(super) struct Lines {
    tunnel: TunnelId,
    /// By number, each with whether the room has let a client in on it.
    open: BTreeMap<u32, bool>,
    last_number: u32,
}

impl Lines {
    pub(super) fn new(tunnel: TunnelId) -> Self {
        Self { tunnel, open: BTreeMap::new(), last_number: 0 }
    }

    pub(super) fn name(&self, number: u32) -> TunnelLine {
        TunnelLine { tunnel: self.tunnel, number }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> {
        self.open.keys().copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub(super) fn has_admitted(&self) -> bool {
        self.open.values().any(|&is_admitted| is_admitted)
    }

    /// Adds a line that this end has dialled.
    pub(super) fn dial(&mut self) -> TunnelLine {
        self.last_number = self.last_number.wrapping_add(1);
        self.open.insert(self.last_number, false);
        self.name(self.last_number)
    }

    /// Adds a line that the other end has dialled. False if it has too many, or reuses a number.
    pub(super) fn accept(&mut self, number: u32) -> bool {
        if number <= self.last_number || self.open.len() >= MOST_LINES {
            return false;
        }
        self.last_number = number;
        self.open.insert(number, false);
        true
    }

    pub(super) fn admit(&mut self, number: u32) {
        self.open.entry(number).and_modify(|is_admitted| *is_admitted = true);
    }

    pub(super) fn contains(&self, number: u32) -> bool {
        self.open.contains_key(&number)
    }

    /// False if it was not open.
    pub(super) fn remove(&mut self, number: u32) -> bool {
        self.open.remove(&number).is_some()
    }

    /// Reports an event on a line, if that line is open.
    pub(super) fn report(&self, number: u32, event: LineEvent, outputs: &mut Outputs) {
        if self.contains(number) {
            outputs.push(Output::Line(self.name(number), event));
        }
    }

    pub(super) fn report_all(&self, event: &LineEvent, outputs: &mut Outputs) {
        self.numbers().for_each(|number| self.report(number, event.clone(), outputs));
    }
}
