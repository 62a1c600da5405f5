//! What the menus say of each mode and level.

use ledgehop_core::{Game, Mode};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::ALL_MODES;
use ledgehop_gfx::Card;

use crate::files::art;

/// Each mode has its own line in its `ModeSpec`.
const OTHER_LINES: &[(&str, &str)] = &[
    ("asteroids", "Shoot rocks together, in space"),
    ("burrow", "Dig through caves together"),
    ("meadow", "A gentle walk past everything"),
    ("arena", "One room of crates and lifts"),
    ("downs", "Over the hills and through a cave"),
    ("ferry", "Ride platforms across the lava"),
    ("belfry", "A long climb up the keep"),
    ("orchard", "Rings within rings"),
    ("geode", "A hollow full of ledges"),
    ("ramparts", "Up and down the castle walls"),
    ("gates", "Hold the doors for each other"),
    ("quarry", "Push crates where they count"),
    ("shoulders", "Stand on a friend to get up"),
    ("stump", "One island over a long drop"),
    ("fangs", "Spikes on every side"),
    ("turrets", "Two towers over a deadly moat"),
    ("rafts", "Ride the rafts, mind the water"),
    ("geysers", "Springs over a lake of lava"),
    ("pistons", "Keep out from under the blocks"),
    ("viaduct", "Bomb the road from under them"),
    ("gorge", "Blow a bank, drop the bridge"),
    ("scales", "A seesaw and swings over lava"),
    ("brook", "Stepping stones or treetops"),
    ("chasm", "Over the thorns, down and back"),
    ("spire", "Climb the tower by either side"),
    ("rickety", "Nothing here holds still"),
];

pub(crate) fn picture(name: &str) -> &'static [u8] {
    picture_among(Platformer::MODES, name)
}

/// One of `modes` that has no picture of its own shows that of its first level.
fn picture_among(modes: &[Mode], name: &str) -> &'static [u8] {
    let own = art(&format!("card-{name}"));
    match modes.iter().find(|mode| mode.name == name).and_then(|mode| mode.levels.first()) {
        Some(level) if own.is_empty() => art(&format!("card-{level}")),
        _ => own,
    }
}

fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    let of_modes = ALL_MODES.iter().map(|mode| (mode.listing.name, mode.summary));
    of_modes.chain(OTHER_LINES.iter().copied())
}

pub(crate) fn line(name: &str) -> &'static str {
    lines().find(|(known, _)| *known == name).map_or("", |(_, line)| line)
}

pub(crate) fn cards() -> impl Iterator<Item = Card> {
    lines().map(|(name, line)| Card::new(name, line, picture(name)))
}

#[cfg(test)]
mod tests {
    use ledgehop_game::{Asteroids, Burrow};

    use super::*;

    #[test]
    fn every_mode_and_level_has_a_picture_and_a_line() {
        let names =
            Platformer::MODES.iter().flat_map(|mode| mode.levels.iter().chain([&mode.name]));
        for name in names.chain([&Asteroids::NAME, &Burrow::NAME]) {
            assert!(!picture(name).is_empty() && !line(name).is_empty(), "{name}");
        }
    }

    #[test]
    fn a_mode_with_no_picture_shows_its_first_level() {
        let modes = [Mode::matches("hill", &["spire", "brook"]), Mode::matches("tag", &["spire"])];
        assert!(picture_among(&modes, "hill") == art("card-spire"));
        assert!(picture_among(&modes, "tag") == art("card-tag"));
    }
}
