//! What players do to each other, as it stands for one of them.

use ledgehop_core::{PlayerId, Tick};
use serde::{Deserialize, Serialize};

use super::item::ItemKind;

/// A blow counts toward a fall for this long.
const BLAME_TICKS: Tick = 180;

/// One player's dashes and blows, and what they hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Combat {
    /// What the dash button throws.
    pub held: Option<ItemKind>,
    /// Until when a blow holds them quite still, so that it is felt.
    pub stopped_until: Tick,
    /// Until when their keys do nothing.
    pub(super) stunned_until: Tick,
    /// Whether it is ice that stuns them.
    pub is_frozen: bool,
    /// How often they have been hit in this round of brawl. Each sends them further.
    pub bruises: u8,
    /// When they can next dash or, as a ghost, blow a gust.
    #[serde(rename = "rested_at")]
    pub cooldown_until: Tick,
    /// When they last threw something.
    pub threw_at: Tick,
    /// Until when they neither hit nor are hit.
    pub(super) truce_until: Tick,
    pub(super) is_dash_held: bool,
    pub(super) pressed_at: Tick,
    pub(super) landed_at: Tick,
    /// Counts their blows, so that a claim names one.
    pub(super) blows: u8,
    pub(super) last_blow: Option<Blow>,
    pub(super) hit_by: Option<(PlayerId, Tick)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Blow {
    pub(super) victim_slot: u8,
    pub(super) is_stomp: bool,
    pub(super) at: Tick,
}

impl Combat {
    /// Whether their keys do nothing at `tick`.
    pub fn is_stunned(&self, tick: Tick) -> bool {
        tick < self.stunned_until
    }

    /// The player whose recent hit is blamed for a fall at `tick`.
    pub(super) fn blamed_for_fall(&self, tick: Tick) -> Option<PlayerId> {
        self.hit_by.filter(|&(_, at)| tick.saturating_sub(at) < BLAME_TICKS).map(|(by, _)| by)
    }

    /// Resets for a respawn. The count of blows stays, so that a late claim cannot land a second time.
    pub(super) fn recover(&mut self) {
        let Self { is_dash_held, blows, last_blow, .. } = *self;
        *self = Self { is_dash_held, blows, last_blow, ..Self::default() };
    }
}
