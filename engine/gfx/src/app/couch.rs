//! Who is playing at this machine, with which gamepad, and their coming and going.

use ledgehop_core::limits::LOCAL_PLAYERS;
use ledgehop_core::{Command, Input, Session};

use crate::controls::{Control, Mapping, PRESS, usual_pad};
use crate::devices::Pad;
use crate::draw::AVATARS;
use crate::preferences::Preferences;

/// Holding down and the main button for this long leaves the game.
const LEAVING_S: f64 = 2.0;
/// The room has this long to seat someone, before their gamepad is free again.
const SEATING_S: f64 = 2.0;

/// The places, among this client's own, of its players who are in the room.
pub(super) fn places(session: &Session) -> Vec<usize> {
    let ids = session.players().iter().enumerate();
    let here = Vec::from_iter(
        ids.filter(|&(_, &id)| session.room().player(id).is_some()).map(|(at, _)| at),
    );
    // Whoever has not heard of the room yet, or was idle, has to be able to press a key.
    if here.is_empty() { Vec::from_iter(0..session.players().len()) } else { here }
}

/// The key that would add the next player, if there is room for one.
pub(super) fn join_key(session: &Session, mapping: Mapping) -> Option<String> {
    let here = places(session);
    let place = (0..session.players().len()).find(|place| !here.contains(place))?;
    Some(mapping.key(place, mapping.main_button())?.symbol())
}

/// Adds the player at `place` as they were last saved, or brings them up to date.
pub(super) fn sit(session: &mut Session, place: usize, saved: &Preferences) {
    let guest = saved.player(place);
    let room = session.room();
    let own_id = session.players().get(place).copied();
    let worn =
        room.players().map(|(member, it)| (it.id, it.avatar.unwrap_or(member.avatar) % AVATARS));
    let (own, others): (Vec<_>, Vec<_>) = worn.partition(|&(id, _)| Some(id) == own_id);
    let free = (0..AVATARS).find(|avatar| others.iter().all(|(_, worn)| worn != avatar));
    let avatar = guest
        .avatar
        .map(|picked| picked % AVATARS)
        .or(own.first().map(|&(_, worn)| worn))
        .or(free)
        .unwrap_or(0);
    session.command(Command::Sit(place as u8, guest.name, avatar));
}

#[derive(Default)]
pub(super) struct Couch {
    /// How many players the room was joined with.
    first_players: usize,
    /// Each place's gamepad, once they have used it, and when they were last in the room.
    pads: [Option<(usize, f64)>; LOCAL_PLAYERS],
    /// Whether a lone player uses the keyboard, which leaves a gamepad free for a friend.
    has_typed: bool,
    /// Whether the first players' saved names have been sent.
    is_introduced: bool,
    last_pads: Vec<Pad>,
    leaving_since: [Option<f64>; LOCAL_PLAYERS],
}

impl Couch {
    pub(super) fn new(first_players: usize) -> Self {
        Self { first_players, ..Self::default() }
    }

    /// Which of `count` gamepads the player at `place` has.
    pub(super) fn pad_of(&self, place: usize, count: usize) -> Option<usize> {
        let is_claimed =
            |pad: usize| self.pads.iter().flatten().any(|&(claimed, _)| claimed == pad);
        let is_spare = self.first_players == 1 && self.has_typed;
        let usual = usual_pad([place, self.first_players], count)
            .filter(|&pad| !is_claimed(pad) && !is_spare);
        self.pads[place].map(|(pad, _)| pad).or(usual)
    }

    /// Takes a key that has gone down. True if someone has joined with it.
    pub(super) fn take_key(
        &mut self,
        key: Control,
        session: &mut Session,
        mapping: Mapping,
        saved: &Preferences,
    ) -> bool {
        let here = places(session);
        let is_theirs =
            |place: &usize| mapping.controls(*place, mapping.main_button()).contains(&key);
        let joiner =
            (0..session.players().len()).filter(|place| !here.contains(place)).find(is_theirs);
        self.has_typed |= session.players().len() > 1 && mapping.uses(key, 1);
        if let Some(place) = joiner {
            sit(session, place, saved);
        }
        joiner.is_some()
    }

    /// Call it on every frame of play.
    pub(super) fn follow(
        &mut self,
        pads: &[Pad],
        session: &mut Session,
        saved: &Preferences,
        time: f64,
    ) {
        let here = places(session);
        let is_in =
            session.players().first().is_some_and(|&id| session.room().player(id).is_some());
        if !self.is_introduced && is_in && session.players().len() == LOCAL_PLAYERS {
            self.is_introduced = true;
            for &place in here.iter().filter(|&&place| (1..=saved.guests.len()).contains(&place)) {
                sit(session, place, saved);
            }
        }
        for (place, claim) in self.pads.iter_mut().enumerate() {
            match claim {
                Some((_, seen_at)) if here.contains(&place) => *seen_at = time,
                Some((_, seen_at)) if time - *seen_at > SEATING_S => *claim = None,
                _ => {}
            }
        }
        for pad in self.newly_pressed(pads) {
            let owner =
                (0..LOCAL_PLAYERS).find(|&place| self.pad_of(place, pads.len()) == Some(pad));
            let is_free = |place: &usize| !here.contains(place) && self.pads[*place].is_none();
            // The last places have the keys that are least wanted.
            let Some(place) = owner.or((0..session.players().len()).rfind(is_free)) else {
                continue;
            };
            self.pads[place] = Some((pad, time));
            if !here.contains(&place) {
                sit(session, place, saved);
            }
        }
    }

    fn newly_pressed(&mut self, pads: &[Pad]) -> Vec<usize> {
        let is_down = |pad: &Pad| Control::PadSouth.push_on(pad) > PRESS;
        let before = std::mem::replace(&mut self.last_pads, pads.into());
        (0..pads.len())
            .filter(|&at| is_down(&pads[at]) && !before.get(at).is_some_and(is_down))
            .collect()
    }

    /// Whether the player at `place` has just held their keys for long enough to leave.
    pub(super) fn is_leaving(
        &mut self,
        place: usize,
        input: Input,
        mapping: Mapping,
        time: f64,
    ) -> bool {
        let is_held =
            |name| mapping.layout.find_button(name).is_some_and(|button| input.held(button));
        let since = &mut self.leaving_since[place];
        *since = (is_held("down") && is_held(mapping.main_button())).then(|| since.unwrap_or(time));
        let is_time = since.is_some_and(|since| time - since >= LEAVING_S);
        if is_time {
            *since = Some(f64::INFINITY);
        }
        is_time
    }
}

#[cfg(test)]
mod tests {
    use ledgehop_core::{Layout, Link, Profile};

    use super::*;
    use crate::Scheme;
    use crate::controls::Bindings;
    use crate::fixture::room;
    use crate::preferences::Guest;

    #[test]
    fn a_key_or_a_spare_gamepad_adds_a_player_under_their_own_name_and_a_long_hold_leaves() {
        let mut sim = room(0);
        let mut profile = Profile::new("Ada");
        profile.has_couch = true;
        let me = sim.join(profile, Link::wifi()).unwrap();
        sim.run(1.0);
        let layout = Layout::arrows().button("jump");
        let bindings = Bindings::default();
        let mapping = Mapping {
            layout: &layout,
            scheme: &Scheme::usual(&layout),
            keys: &bindings,
            pads: &bindings,
        };
        let mut saved = Preferences::default();
        saved.set_player(1, Guest { name: "Bo".into(), avatar: Some(5) });

        let mut couch = Couch::new(1);
        assert_eq!(couch.pad_of(0, 1), Some(0));
        let joins = [Control::Space, Control::G]
            .map(|key| couch.take_key(key, sim.session(me), mapping, &saved));
        assert_eq!(joins, [false, true]);
        sim.run(1.0);
        couch.follow(&[Pad { buttons: 1, ..Pad::default() }], sim.session(me), &saved, 0.0);
        sim.run(1.0);
        assert_eq!([0, 1, 3].map(|place| couch.pad_of(place, 1)), [None, None, Some(0)]);
        let seen = sim.room().players().map(|(_, it)| (it.name.as_str(), it.avatar, it.slot));
        let expected =
            [("Ada", None, Some(0)), ("Bo", Some(5), Some(1)), ("Player 3", Some(1), Some(2))];
        assert_eq!(Vec::from_iter(seen), expected);

        let held = ["down", "jump"].map(|name| layout.find_button(name).unwrap());
        let input = Input::default().with(held[0], true).with(held[1], true);
        let leaves = [0.0, 1.9, 2.1, 9.0].map(|time| couch.is_leaving(1, input, mapping, time));
        assert_eq!(leaves, [false, false, true, false]);
    }
}
