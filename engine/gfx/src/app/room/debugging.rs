//! The debugger, in a room: it is fed from the session, and its requests go to the host.

use ledgehop_core::{PlayerId, Session, Signal};
use ledgehop_platform::development;
use ledgehop_proto::DebugRequest;

use crate::app::debugger::{Debugger, Subject};
use crate::app::dev_link::Memory;
use crate::app::window::{DrawRequest, Window};
use crate::world::{KnownPlayers, ViewMode};

pub(super) struct RoomDebugger {
    pub(super) debugger: Debugger,
    /// The count of rejoins at which the host was last asked to keep its history.
    asked_at: Option<u64>,
}

impl RoomDebugger {
    pub(super) fn new() -> Self {
        let remembered = development::launch().map(|launch| Memory::of(launch).debugger);
        Self { debugger: Debugger::new(remembered.unwrap_or_default()), asked_at: None }
    }

    /// Call it after each update of the session, with that update's signals.
    pub(super) fn follow(&mut self, session: &mut Session, signals: &[Signal]) {
        let rejoins = Some(session.stats().rejoins);
        if session.may_debug() && std::mem::replace(&mut self.asked_at, rejoins) != rejoins {
            session.debug(DebugRequest::KeepHistory);
        }
        for request in self.debugger.take_requests() {
            session.debug(request);
        }
        // Between two levels, the last one is still on the stage and the next has no moments.
        let Some(stage) = session.stage() else { return };
        let (config, predicted) = (stage.config().clone(), stage.predicted.to.clone());
        self.debugger.follow(&config, session.confirmed_moments(), Some(&predicted), signals);
    }

    /// Draws the game with the debugger around it.
    pub(super) fn draw(
        &mut self,
        session: &mut Session,
        players: &KnownPlayers,
        (watched, mode): (&[PlayerId], ViewMode),
        signals: &[Signal],
        window: &mut Window,
    ) {
        let room = &session.room().clone();
        let may_control = session.may_debug();
        let stretch = session.take_stretch();
        let confirmed = session.confirmed_moments().last().cloned();
        let Some((rules, stage)) = session.rules().zip(session.stage()) else { return };
        let subject = &Subject {
            live: DrawRequest { stage: &stage, room, players, watched, mode },
            rules,
            confirmed: confirmed.as_ref().filter(|it| (it.world.tick as f64) < stage.tick()),
            is_paused: room.status().paused,
            may_control,
            may_tune: may_control,
        };
        if let Some(stretch) = stretch {
            let none =
                || "The server has none of those ticks. Mark a later or a longer stretch.".into();
            self.debugger.take_stretch(stretch.ok_or_else(none), subject);
        }
        self.debugger.draw(subject, signals, window);
    }
}
