//! The controls on a first start, and what someone who has no seat can do.

use ledgehop_core::{Pointer, Session};

use crate::app::couch;
use crate::controls::{ARROWS, Mapping, actions};
use crate::titles::titled;
use crate::{Color, Hud, Ui};

/// The keys are listed only while other hints leave this much of the HUD's height.
const LEAST_FREE_SHARE: f32 = 0.72;

/// What to tell someone who is not playing, in English.
fn advice(hud: &Hud, session: &Session, has_free_seat: bool) -> Option<&'static str> {
    let room = session.room();
    let me = room.member(session.id()?)?;
    let is_seated = me.players.iter().any(|player| player.slot.is_some());
    let could_play = !session.players().is_empty();
    Some(match me.players[..] {
        _ if is_seated => return None,
        [] if me.is_screen => return None,
        [] if could_play => "You were idle, and are watching. Move to play again.",
        _ if has_free_seat => "A seat is free. Open the menu to take it.",
        [] if hud.is_touch => "Watching. Tap to follow another player.",
        [] => "Watching.  ← → follow another player    Enter chat    Esc menu",
        _ if hud.is_touch => "You will play from the next round.",
        _ => "You will play from the next round.  ← → follow another player",
    })
}

/// `to_teach` is set while the player has yet to learn the keys.
pub(in crate::app) fn hint(
    ui: Ui,
    session: &Session,
    to_teach: Option<Mapping>,
    has_free_seat: bool,
) {
    let hud = ui.hud;
    if let Some(advice) = advice(hud, session, has_free_seat) {
        return ui.hint(&hud.translate(advice), Color::WHITE);
    }
    let has_player = session.players().iter().any(|&id| session.room().player(id).is_some());
    let Some(mapping) = to_teach.filter(|_| has_player && !hud.is_touch) else { return };
    let places = couch::places(session);
    let line = |&player: &usize| match describe(hud, mapping, player) {
        keys if places.len() > 1 => {
            format!("{}:  {keys}\n", hud.translate(&format!("Player {}", player + 1)))
        }
        keys => keys + "\n",
    };
    let joining = couch::join_key(session, mapping).filter(|_| places.len() == 1);
    let joining =
        joining.map(|key| format!("    {}", hud.translate(&format!("{key} adds a second player"))));
    let window_keys = hud.translate("Enter chat    Tab scores    Esc menu");
    let keys = String::from_iter(places.iter().map(line)) + &window_keys;
    // The keys are in the menu too, so they give way to a scoreboard when other hints push them up.
    if ui.reserve_bottom(0.0) > hud.size()[1] * LEAST_FREE_SHARE {
        ui.hint(&(keys + &joining.unwrap_or_default()), Color::WHITE);
    }
}

/// Each action after the keys that do it, as in `← → Move    ↑ Space Jump`.
fn describe(hud: &Hud, mapping: Mapping, player: usize) -> String {
    let up_jumps = mapping.scheme.up_jumps && mapping.layout.find_button("jump").is_some();
    let all = actions(mapping.layout);
    let mut described = Vec::<(&str, String)>::new();
    for name in &all {
        let Some(control) = mapping.key(player, name) else { continue };
        let action = match name.as_str() {
            "up" if up_jumps => "jump",
            "down" if up_jumps => continue,
            arrow if ARROWS.contains(&arrow) => "move",
            other => other.trim_end_matches(['-', '+']),
        };
        let key = hud.translate(&control.symbol());
        match described.iter_mut().find(|(known, _)| *known == action) {
            Some((_, keys)) => *keys += &format!(" {key}"),
            None => described.push((action, key)),
        }
    }
    if player == 0 && mapping.layout.pointer != Pointer::None && !mapping.scheme.pointer_yields {
        described.push(("aim", hud.translate("Mouse")));
    }
    let item =
        |(action, keys): &(&str, String)| format!("{keys}: {}", hud.translate(&titled(action)));
    Vec::from_iter(described.iter().map(item)).join("    ")
}
