//! Burrow's state, and moving it from stage to stage.

use ledgehop_core::{Button, PlayerId, Tick};
use serde::{Deserialize, Serialize};

use super::cave::Cave;
use super::digger::Digger;
use super::rooms::Rooms;
use super::run::{Ending, Run};
use super::signal::Signal;
use super::tick::TickContext;

const CLOCK_SAVE_TICKS: u32 = 300;

/// Everything that changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    /// How far the run has got.
    pub run: Run,
    /// Where the diggers are.
    pub cave: Cave,
    /// The players.
    pub diggers: Vec<Digger>,
    /// Why the stage is about to end, and on which tick.
    pub ending: Option<(Ending, Tick)>,
    /// The tick on which the stage began.
    pub entered_at: Tick,
    pub(super) caves_entered: u8,
}

impl State {
    pub(super) fn new(cave: Cave, run: Run) -> Self {
        Self { run, cave, diggers: Vec::new(), ending: None, entered_at: 0, caves_entered: 0 }
    }

    /// One of the players.
    pub fn digger(&self, id: PlayerId) -> Option<&Digger> {
        self.diggers.iter().find(|digger| digger.id == id)
    }

    /// A latecomer starts beside a friend, and not at the entrance.
    pub(super) fn add_digger(&mut self, id: PlayerId, slot: u8, cx: &mut TickContext) {
        if self.diggers.is_empty() {
            self.entered_at = cx.tick;
        }
        let friend = self.diggers.iter().find(|digger| digger.is_alive());
        let feet = friend.map_or(self.cave.landmarks.entrance, |friend| friend.body.position);
        let mut digger = Digger::new(id, slot, cx.frame.player_save(id).unwrap_or_default());
        digger.arrive(feet, cx);
        self.diggers.push(digger);
    }

    /// Builds the stage that `run` is at, and puts everyone at its entrance.
    pub(super) fn enter(&mut self, rooms: &Rooms, run: Run, cx: &mut TickContext) {
        self.cave = Cave::new(rooms, &run);
        self.run = run;
        self.ending = None;
        self.entered_at = cx.tick;
        self.caves_entered = self.caves_entered.wrapping_add(1);
        for digger in &mut self.diggers {
            digger.arrive(self.cave.landmarks.entrance, cx);
        }
        cx.signals.emit(Signal::Entered { stage: self.run.depth.saturating_add(1) });
    }

    /// Runs the clock, and ends the stage when its time has come.
    pub(super) fn advance(&mut self, rooms: &Rooms, cx: &mut TickContext) {
        match self.ending {
            Some((ending, at)) if cx.tick >= at => self.enter(rooms, self.run.after(ending), cx),
            Some(_) => {}
            None => {
                self.run.ticks = self.run.ticks.saturating_add(1);
                // The clock is saved as it runs, so that reopening the room does not shorten the run.
                if self.run.ticks.is_multiple_of(CLOCK_SAVE_TICKS) {
                    cx.signals.save_room(&self.run);
                }
                if let Some(ending) = self.reason_to_end(cx) {
                    self.begin_ending(ending, cx);
                }
            }
        }
    }

    fn reason_to_end(&self, cx: &mut TickContext) -> Option<Ending> {
        if self.cave.queen.as_ref().is_some_and(|queen| queen.health == 0) {
            return Some(Ending::Won);
        }
        if !self.diggers.iter().any(Digger::is_alive) {
            return Some(Ending::Defeated);
        }
        // A computer player may press up to climb or to lunge, which must not end a person's stage.
        let has_people = self.diggers.iter().any(|digger| !digger.is_computer);
        let opens_exit = |digger: &&Digger| {
            digger.is_alive()
                && !(digger.is_computer && has_people)
                && self.cave.is_at_exit(digger.rect())
                && cx.frame.pressed(digger.id, Button::UP)
        };
        let opener = self.diggers.iter().find(opens_exit)?;
        if self.cave.crystal().is_some() {
            cx.signals.cue(opener.id, Signal::Refused);
            return None;
        }
        Some(Ending::Descending)
    }

    /// The run is saved at once, so that closing the game during the pause neither loses nor dodges it.
    fn begin_ending(&mut self, ending: Ending, cx: &mut TickContext) {
        self.ending = Some((ending, cx.after(ending.ticks(self.diggers.len()))));
        cx.signals.save_room(&self.run.after(ending));
        for digger in &mut self.diggers {
            digger.belongings.settle(ending);
            cx.signals.save_player(digger.id, &digger.belongings);
        }
        match ending {
            Ending::Descending => {}
            Ending::Defeated => cx.signals.emit(Signal::Defeated),
            Ending::Won => cx.signals.emit(Signal::Won { ticks: self.run.ticks }),
        }
    }
}
