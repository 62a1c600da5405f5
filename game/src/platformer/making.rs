//! The mode in which the level is part of the state, and players change it.

use std::sync::Arc;

use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{Event, Frame, PlayerId, Request, Signals};

use super::game::Platformer;
use super::kind::Kind;
use super::signal::Signal;
use super::state::State;
use crate::sketch::{Cell, Order, Sketch};

impl Platformer {
    /// While a level is being made, the game on `sketch`.
    pub fn built_from(&self, sketch: &Arc<Sketch>) -> Option<Arc<Self>> {
        let build = || Self::on(sketch.import().ok()?.level, Kind::Free, false).ok();
        self.sketch_cache.as_ref()?.get(sketch, build)
    }

    /// Does `work` with the game on `sketch`, or if there is none, with this one.
    pub(super) fn as_of<T>(
        &self,
        sketch: Option<&Arc<Sketch>>,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        work(sketch.and_then(|sketch| self.built_from(sketch)).as_deref().unwrap_or(self))
    }

    pub(super) fn take_orders(
        &self,
        state: &mut State,
        frame: &Frame,
        signals: &mut Signals<Signal>,
    ) {
        let Some(before) = state.sketch().filter(|_| self.sketch_cache.is_some()).cloned() else {
            return;
        };
        let mut drops = Vec::new();
        for event in &frame.events {
            let Event::Call(request) = event else { continue };
            let Some(order) = request.read() else { continue };
            let result = take_order(state, order, request, frame, &mut drops);
            signals.reply::<Order>(request, &result);
        }
        let Some(after) = state.sketch().cloned() else { return };
        self.as_of(Some(&after), |game| {
            if !Arc::ptr_eq(&before, &after) {
                game.follow_edits(state, &before, &after);
            }
            for (player, cell) in drops {
                game.drop_in(state, player, cell);
            }
        });
    }

    fn follow_edits(&self, state: &mut State, before: &Sketch, after: &Sketch) {
        let added_rows = after.size()[1] as i32 - before.size()[1] as i32;
        for player in &mut state.players {
            player.body.position.y += added_rows * TILE;
        }
        if added_rows != 0 || before.fixtures() != after.fixtures() {
            self.move_in(state);
            return;
        }
        for (item, _) in &mut state.crates {
            // Wakes one whose floor has gone.
            item.velocity.y = item.velocity.y.max(1);
        }
        self.make_room(state);
    }

    fn drop_in(&self, state: &mut State, id: PlayerId, [column, row]: Cell) {
        let Some(player) = state.players.iter_mut().find(|player| player.id == id) else { return };
        let bottom = self.course.terrain.bounds().max.y;
        let feet = Vec2::new(i32::from(column) * TILE + TILE / 2, bottom - i32::from(row) * TILE);
        let has_room = self.course.has_room(Rect::standing(feet, self.rect(player).size()));
        player.place(if has_room { feet } else { self.course.spawn(player.slot) });
    }
}

fn take_order(
    state: &mut State,
    order: Order,
    request: &Request,
    frame: &Frame,
    drops: &mut Vec<(PlayerId, Cell)>,
) -> Result<u32, String> {
    let workshop = state.workshop.as_mut().ok_or("no level is being made")?;
    let caller = request.from();
    match order {
        Order::Edit(edit) => workshop.edit(&edit, caller, frame.leader())?,
        Order::Permit(whom, may_build) if frame.leader() == Some(caller) => {
            workshop.permit(whom, may_build)
        }
        Order::DropIn(player, cell) if frame.client_of(player) == Some(caller) => {
            drops.push((player, cell))
        }
        _ => return Err("that is not yours to say".into()),
    }
    Ok(workshop.revision)
}
