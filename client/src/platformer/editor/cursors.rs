//! Where the other builders are pointing.

use std::collections::BTreeMap;

use ledgehop_core::{ClientId, Notice, Route, Session};
use ledgehop_game::sketch::{Cell, SharedLevel, Sketch};
use ledgehop_gfx::Canvas;

use super::guides::outline;
use crate::platformer::sheets::{HAND, Sheets};

/// The least time between messages while the cursor moves, and while it rests.
const GAPS_S: [f64; 2] = [1.0 / 15.0, 0.7];
/// How long another builder's cursor is shown after its last message.
const LIFE_S: f64 = 2.5;

#[derive(Default)]
pub(super) struct Cursors {
    /// Each other builder's cell, and when it was sent.
    others: BTreeMap<ClientId, (Cell, f64)>,
    sent: (Cell, f64),
}

impl Cursors {
    pub(super) fn exchange(
        &mut self,
        own: Option<Cell>,
        session: &mut Session,
        notices: &[Notice],
        time: f64,
    ) {
        for notice in notices {
            if let Notice::Message(message) = notice
                && message.is_on(SharedLevel::CURSORS)
                && let (Some(from), Ok(cell)) = (message.from, message.data[..].try_into())
                && Some(from) != session.id()
            {
                self.others.insert(from, (cell, time));
            }
        }
        self.others.retain(|_, &mut (_, at)| time - at < LIFE_S);
        let (last, sent_at) = self.sent;
        if let Some(cell) = own.filter(|&cell| time - sent_at >= GAPS_S[usize::from(cell == last)])
        {
            self.sent = (cell, time);
            // If this message is refused, the next one makes up for it.
            session.send(Route::Everyone, SharedLevel::CURSORS, &cell).ok();
        }
    }

    pub(super) fn draw(&self, sketch: &Sketch, sheets: &Sheets, canvas: &Canvas) {
        for (&client, &([column, row], _)) in &self.others {
            let Some(player) = canvas.room().member(client).and_then(|it| it.players.first())
            else {
                continue;
            };
            let [x, y] = [f32::from(column) + 0.5, sketch.size()[1] as f32 - f32::from(row) - 0.5];
            let color = canvas.color_of(player.id);
            outline([x, y], [1.0; 2], color, canvas);
            let [left, top] = canvas.to_hud([x, y]);
            canvas.hud().sprite(sheets.party(HAND).tint(color), [left + 3.0, top + 9.0]);
            canvas.name_tag(player.id, [x, y - 0.6]);
        }
    }
}
