//! Free play: coins and laps, with no matches. Every other mode is like this between its matches.

use ledgehop_core::Mode;

use crate::platformer::game_mode::{GameMode, HudSpec, Icon, ModeSpec, PlayRules};
use crate::platformer::state::{Player, State};

const LEVELS: &[&str] = &["meadow", "arena", "orchard", "downs", "ferry", "belfry"];

pub(super) const SPEC: ModeSpec = ModeSpec {
    rules: PlayRules { has_contact: false, ..PlayRules::DEFAULT },
    hud: HudSpec { scores_title: "Coins", score_label: "Coins", ..HudSpec::DEFAULT },
    ..ModeSpec::new(Mode::free("free", LEVELS), "Run about and collect coins", |_| {
        Ok(Box::new(FreePlay))
    })
};

/// The mode with no matches.
pub struct FreePlay;

impl GameMode for FreePlay {
    fn spec(&self) -> &'static ModeSpec {
        &SPEC
    }

    fn badge(&self, _: &State, player: &Player) -> (Option<Icon>, String) {
        (Some(Icon::Coin), player.tally.score.to_string())
    }
}
