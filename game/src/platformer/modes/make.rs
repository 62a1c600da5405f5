//! Make: the level is part of the state, and players edit it while they run about in it.

use std::sync::Arc;

use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{Config, Event, Frame, LoadError, Mode, PlayerId, Request};
use ledgehop_level::Level;

use super::free;
use crate::platformer::game_mode::{GameMode, ModeSpec, Tactic, TickContext};
use crate::platformer::ground;
use crate::platformer::{Course, State, spawning};
use crate::sketch::{Cell, EditorCall, SharedLevel, Sketch};

const LISTING: Mode = Mode::free(SharedLevel::MODE, &[]).making_levels();

pub(super) const SPEC: ModeSpec = ModeSpec {
    rules: free::SPEC.rules,
    // Computer players explore a level once, so they cannot play one that keeps changing.
    tactic: Tactic::SitOut,
    read_level: |config| Ok(first_sketch(config)?.import()?.level),
    ..ModeSpec::new(LISTING, "Build a level together", |setup| {
        Ok(Box::new(Make { first: first_sketch(setup.config)?.into() }))
    })
};

struct Make {
    /// The level before any edit.
    first: Arc<Sketch>,
}

impl GameMode for Make {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    fn start(&self, state: &mut State, seed: u64) {
        state.workshop = Some(SharedLevel::new(seed as u32, self.first.clone()));
    }

    fn edit_level(&self, course_of: &dyn Fn(&State) -> Arc<Course>, cx: &mut TickContext) {
        let TickContext { ref mut state, frame, ref mut signals, .. } = *cx;
        let Some(before) = state.sketch().cloned() else { return };
        let mut drops = Vec::new();
        for event in &frame.events {
            let Event::Call(request) = event else { continue };
            let Some(call) = request.read() else { continue };
            let result = answer_call(state, call, request, frame, &mut drops);
            signals.reply::<EditorCall>(request, &result);
        }
        if let Some(after) = state.sketch().filter(|after| !Arc::ptr_eq(&before, after)).cloned() {
            follow_edits(&course_of(state), state, &before, &after);
        }
        for (player, cell) in drops {
            drop_in(&course_of(state), state, player, cell);
        }
    }
}

fn first_sketch(config: &Config) -> Result<Sketch, LoadError> {
    if config.parts.is_empty() {
        return Ok(Sketch::default());
    }
    Ok(Sketch::from_level(&Level::from_config(config)?)?)
}

fn follow_edits(course: &Course, state: &mut State, before: &Sketch, after: &Sketch) {
    let added_rows = after.size()[1] as i32 - before.size()[1] as i32;
    for player in &mut state.players {
        player.body.position.y += added_rows * TILE;
    }
    if added_rows != 0 || before.fixtures() != after.fixtures() {
        spawning::fit_to_level(course, state);
        return;
    }
    for (item, _) in &mut state.crates {
        // Wakes a crate whose floor has gone.
        item.velocity.y = item.velocity.y.max(1);
    }
    spawning::free_buried_players(course, state);
}

fn drop_in(course: &Course, state: &mut State, id: PlayerId, [column, row]: Cell) {
    let Some(player) = state.players.iter_mut().find(|player| player.id == id) else { return };
    let bottom = course.terrain.bounds().max.y;
    let feet = Vec2::new(i32::from(column) * TILE + TILE / 2, bottom - i32::from(row) * TILE);
    let has_room = ground::has_room(&course.terrain, Rect::standing(feet, player.rect().size()));
    player.place(if has_room { feet } else { course.spawn(player.slot) });
}

fn answer_call(
    state: &mut State,
    call: EditorCall,
    request: &Request,
    frame: &Frame,
    drops: &mut Vec<(PlayerId, Cell)>,
) -> Result<u32, String> {
    let workshop = state.workshop.as_mut().ok_or("no level is being made")?;
    let caller = request.from();
    match call {
        EditorCall::Edit(edit) => workshop.edit(&edit, caller, frame.leader())?,
        EditorCall::Permit(whom, may_build) if frame.leader() == Some(caller) => {
            workshop.permit(whom, may_build)
        }
        EditorCall::DropIn(player, cell) if frame.client_of(player) == Some(caller) => {
            drops.push((player, cell))
        }
        _ => return Err("that is not yours to say".into()),
    }
    Ok(workshop.revision)
}
