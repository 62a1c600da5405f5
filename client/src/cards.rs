//! What the menus say of each mode and level.

use ledgehop_gfx::Card;

use crate::files::art;

const LINES: [(&str, &str); 29] = [
    ("free", "Run about and collect coins"),
    ("race", "Shove your way to the flag"),
    ("tag", "Do not be it"),
    ("coop", "Get everyone to the exit"),
    ("brawl", "The last one standing wins"),
    ("traps", "Build the level, then survive it"),
    ("party", "Vote on games, and win crowns"),
    ("make", "Build a level together"),
    ("asteroids", "Shoot rocks together, in space"),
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
    ("brook", "Stepping stones or treetops"),
    ("chasm", "Over the thorns, down and back"),
    ("spire", "Climb the tower by either side"),
];

pub(crate) fn picture(name: &str) -> &'static [u8] {
    art(&format!("card-{name}"))
}

pub(crate) fn line(name: &str) -> &'static str {
    LINES.iter().find(|(known, _)| *known == name).map_or("", |(_, line)| line)
}

pub(crate) fn cards() -> [Card; LINES.len()] {
    LINES.map(|(name, line)| Card::new(name, line, picture(name)))
}

#[cfg(test)]
mod tests {
    use ledgehop_core::Game;
    use ledgehop_game::{Asteroids, Platformer};

    use super::*;

    #[test]
    fn every_mode_and_level_has_a_picture_and_a_line() {
        let names =
            Platformer::MODES.iter().flat_map(|mode| mode.levels.iter().chain([&mode.name]));
        for name in names.chain([&Asteroids::NAME]) {
            assert!(!picture(name).is_empty() && !line(name).is_empty(), "{name}");
        }
    }
}
