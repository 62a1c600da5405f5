//! The pages for the level that is being made.

use ledgehop_core::limits::NAME_CHARS;
use ledgehop_core::{ClientId, Room, printable};
use ledgehop_game::sketch::{Edit, EditorCall, Fixture, FixtureKind, Sketch, Theme};
use ledgehop_gfx::{Color, Menu};

use super::pages::{BUILDERS, WAYS_TO_PLAY, offer_download};
use super::session::EditorSession;
use crate::library::Autosave;

const WIDTHS: [usize; 9] = [20, 32, 40, 60, 80, 120, 160, 200, 256];
const HEIGHTS: [usize; 7] = [12, 18, 22, 30, 40, 50, 64];

/// The room, and whether this client leads it.
pub(super) fn room_and_lead(menu: &mut Menu) -> (Room, bool) {
    let found = menu.session().map(|it| (it.room().clone(), it.room().status().leader == it.id()));
    found.unwrap_or_default()
}

/// A field for the selected sign.
pub(super) fn offer_sign(editing: &mut EditorSession, menu: &mut Menu) {
    let selection = editing.controls.tools.selection(&editing.edits);
    let Some(mut sign) =
        selection.filter(|it| it.kind == FixtureKind::Sign && editing.is_building())
    else {
        return;
    };
    if menu.field("The sign says", &mut sign.text, Fixture::MOST_CHARS) {
        menu.close();
    }
    let outcome = editing.controls.tools.change(&mut editing.edits, |fixture| *fixture = sign);
    editing.report(outcome);
}

/// `name` is the text of the name's field, which unlike a level's name may be empty.
pub(super) fn settings(
    editing: &mut EditorSession,
    name: &mut Option<String>,
    autosave: &mut Autosave,
    menu: &mut Menu,
) {
    let sketch = editing.edits.sketch().clone();
    if menu.has_just_opened() {
        *name = None;
        editing.edits.end_step();
    }
    let name = name.get_or_insert_with(|| sketch.name().into());
    let before = name.clone();
    menu.field("Name", name, NAME_CHARS);
    let renamed = (*name != before && !name.trim().is_empty()).then(|| Edit::Rename(name.clone()));
    if let Some(edit) = renamed.or(offer_look_and_size(&sketch, menu)) {
        // The letters of one name are one step, and any other change is a step of its own.
        let is_own_step = !matches!(edit, Edit::Rename(_));
        if is_own_step {
            editing.edits.end_step();
        }
        let outcome = editing.edits.edit(edit);
        if is_own_step {
            editing.edits.end_step();
        }
        editing.report(outcome);
    }
    if room_and_lead(menu).1 {
        menu.link("Play it", WAYS_TO_PLAY);
        menu.link("Who may build", BUILDERS);
    }
    if menu.button(if autosave.file().is_some() { "Kept in My levels" } else { "Keep a copy" }) {
        autosave.keep();
    }
    offer_download(&sketch, menu);
    let place = autosave.file().and_then(|file| autosave.library.path_of(file));
    match (editing.error().or(autosave.warning()), place) {
        (Some(warning), _) => menu.note(&printable(warning)),
        (None, Some(place)) => menu.quote(&printable(&place), Color::MUTED),
        (None, None) => {}
    }
}

fn offer_look_and_size(sketch: &Sketch, menu: &mut Menu) -> Option<Edit> {
    let looks = Vec::from_iter(Theme::ALL.iter().map(|theme| format!("{theme:?}")));
    let look = choose("Look", sketch.theme() as usize, &looks, menu);
    let mut edit = look.map(|at| Edit::Restyle(Theme::ALL[at]));
    for (axis, label, usual) in [(0, "Width", &WIDTHS[..]), (1, "Height", &HEIGHTS[..])] {
        let mut size = sketch.size();
        let mut lengths = [usual, &[size[axis]]].concat();
        lengths.sort_unstable();
        lengths.dedup();
        let current = lengths.partition_point(|&length| length < size[axis]);
        if let Some(at) =
            choose(label, current, &Vec::from_iter(lengths.iter().map(usize::to_string)), menu)
        {
            size[axis] = lengths[at];
            edit = Some(Edit::Resize(size));
        }
    }
    edit
}

fn choose(label: &str, current: usize, names: &[String], menu: &mut Menu) -> Option<usize> {
    menu.choice(label, current, &Vec::from_iter(names.iter().map(String::as_str)))
}

pub(super) fn builders(editing: &EditorSession, menu: &mut Menu) {
    let (room, _) = room_and_lead(menu);
    let leader = room.status().leader;
    let mut offer = |label: &str, whom: Option<ClientId>, may_build: bool| {
        if menu.choice(label, may_build.into(), &["May only play", "May build"]).is_some()
            && let Some(session) = menu.session()
        {
            session.call(&EditorCall::Permit(whom, !may_build));
        }
    };
    offer("Everyone", None, !editing.shared.is_closed);
    for member in room.members().filter(|member| !member.computer && Some(member.id) != leader) {
        offer(
            &format!("For {}", printable(&member.name)),
            Some(member.id),
            editing.shared.allows(member.id, leader),
        );
    }
}
