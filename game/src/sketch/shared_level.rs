//! A level while a room makes it, and what a client can ask of that.

use std::sync::Arc;

use ledgehop_core::{Call, Channel, ClientId, PlayerId};
use serde::{Deserialize, Serialize};

use super::edit::Edit;
use super::fixture::Cell;
use super::model::Sketch;

/// More exceptions than a room has clients, so that only clients who are long gone are forgotten.
const MOST_EXCEPTIONS: usize = 512;

/// The level that is being made, and who may change it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SharedLevel {
    /// Changes whenever the room opens a level in the editor.
    pub id: u32,
    /// The level.
    pub sketch: Arc<Sketch>,
    /// Counts the edits.
    pub revision: u32,
    /// Whether others may build only when the leader has said so of them.
    pub is_closed: bool,
    /// The clients who may build though the level is closed, or may not though it is open.
    exceptions: Vec<ClientId>,
}

impl SharedLevel {
    /// The name of its mode.
    pub const MODE: &str = "make";
    /// Each message on this channel is the [`Cell`] that its sender points at.
    pub const CURSORS: Channel = Channel::unreliable("cursors");

    pub(crate) fn new(id: u32, sketch: Arc<Sketch>) -> Self {
        Self { id, sketch, revision: 0, is_closed: false, exceptions: Vec::new() }
    }

    /// Whether `client` may edit.
    pub fn allows(&self, client: ClientId, leader: Option<ClientId>) -> bool {
        leader == Some(client) || self.is_closed == self.exceptions.contains(&client)
    }

    pub(crate) fn edit(
        &mut self,
        edit: &Edit,
        by: ClientId,
        leader: Option<ClientId>,
    ) -> Result<(), String> {
        if !self.allows(by, leader) {
            return Err("the host has not let you build".into());
        }
        self.sketch = self.sketch.with(edit)?.into();
        self.revision = self.revision.wrapping_add(1);
        Ok(())
    }

    pub(crate) fn permit(&mut self, whom: Option<ClientId>, may_build: bool) {
        let Some(client) = whom else {
            self.is_closed = !may_build;
            self.exceptions.clear();
            return;
        };
        self.exceptions.retain(|&other| other != client);
        if may_build == self.is_closed {
            self.exceptions.insert(0, client);
            self.exceptions.truncate(MOST_EXCEPTIONS);
        }
    }
}

/// A call to the rules while a level is being made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditorCall {
    /// Changes the level.
    Edit(Edit),
    /// The leader says whether a client may build, or with `None` whether everyone may.
    Permit(Option<ClientId>, bool),
    /// Puts one of the caller's players in a cell, or at their spawn if there is no room.
    DropIn(PlayerId, Cell),
}

impl Call for EditorCall {
    const NAME: &'static str = "make";
    /// The first revision that includes the call, or why the call was refused.
    type Reply = Result<u32, String>;
}
