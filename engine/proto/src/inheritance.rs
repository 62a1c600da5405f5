//! What passes from a client's session to the host that it becomes.

use std::sync::Arc;

use ledgehop_sim::rules::Loaded;
use ledgehop_sim::world::World;
use ledgehop_sim::{Config, Rules, Seconds};

use crate::wire::succession::{Handoff, WebDoor};

/// The last host's handoff, and the newest world that a successor has seen.
pub struct Inheritance {
    pub(crate) rules: Rules,
    pub(crate) handoff: Handoff,
    pub(crate) config: Config,
    pub(crate) game: Arc<dyn Loaded>,
    pub(crate) world: World,
    /// How many successors were ahead of this one.
    pub(crate) turn: usize,
    /// For how long the room that it knows has been out of touch with anyone else.
    pub(crate) apart_s: Seconds,
}

impl Inheritance {
    /// Where the last host took browsers, if it did.
    pub fn web_door(&self) -> Option<WebDoor> {
        self.handoff.web
    }
}
