//! The players' cursors, as both screens show them.

use ledgehop_core::Scene;
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Cursor, Player};

/// More players than this on one card are not drawn.
pub(super) const MOST_SHOWN: usize = 8;

pub(super) fn cursors<'a>(
    scene: &Scene<'a, Platformer>,
) -> impl Iterator<Item = (&'a Player, Cursor)> + use<'a> {
    scene.state().players.iter().filter_map(|player| Some((player, player.cursor?)))
}

/// The cursor that taps and clicks work: the first of this client's own that has something left to do.
pub(super) fn own_cursor<'a>(scene: &Scene<'a, Platformer>) -> Option<(&'a Player, Cursor)> {
    let own = cursors(scene).filter(|(player, _)| scene.local_players().contains(&player.id));
    own.min_by_key(|(_, cursor)| cursor.is_done)
}

/// How far from the middle the one at `place` among `count` goes.
pub(super) fn spread(place: usize, count: usize, pitch: f32) -> f32 {
    (place as f32 - (count as f32 - 1.0) / 2.0) * pitch
}
