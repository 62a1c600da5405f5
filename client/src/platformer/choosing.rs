//! The screens on which everyone chooses: a party's vote, and the box of pieces in traps.

use std::collections::HashMap;

use ledgehop_core::{Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{
    Cursor, Minigame, PartyState, Piece, Player, Round, Stage, standings,
};
use ledgehop_game::sketch::SharedLevel;
use ledgehop_gfx::{Align, Canvas, Color, Image};

use super::pieces;
use super::sheets::{CHEERING, CROWN, HAND, STANDING, Sheets};
use super::words::{seconds_left, titled};
use crate::cards;

/// More voters than this on one card are not drawn.
const MOST_SHOWN: usize = 8;

#[derive(Default)]
pub(super) struct Choosing {
    pictures: HashMap<String, Image>,
}

fn cursors<'a>(
    scene: &Scene<'a, Platformer>,
) -> impl Iterator<Item = (&'a Player, Cursor)> + use<'a> {
    scene.state().players.iter().filter_map(|player| Some((player, player.cursor?)))
}

/// How far from the middle the one at `place` among `count` goes.
fn spread(place: usize, count: usize, pitch: f32) -> f32 {
    (place as f32 - (count as f32 - 1.0) / 2.0) * pitch
}

impl Choosing {
    pub(super) fn draw(&mut self, scene: &Scene<Platformer>, sheets: &Sheets, canvas: &Canvas) {
        let state = scene.state();
        match (&state.round, &state.party) {
            (Some(round), _) if round.stage == Stage::Building => {
                draw_building(scene, round, sheets, canvas)
            }
            (Some(round), Some(party)) if matches!(round.stage, Stage::Voting | Stage::Leaving) => {
                self.draw_vote(scene, round, party, sheets, canvas)
            }
            _ => {}
        }
    }

    fn draw_vote(
        &mut self,
        scene: &Scene<Platformer>,
        round: &Round,
        party: &PartyState,
        sheets: &Sheets,
        canvas: &Canvas,
    ) {
        let hud = canvas.hud();
        let [width, height] = hud.size();
        let middle = width / 2.0;
        let top = ((height - 236.0) / 2.0).max(0.0).floor();
        hud.rect([0.0, 0.0, width + 1.0, height + 1.0], Color::INK.faded(0.8));
        let heading = match party.stakes() {
            _ if party.game > party.games => "A tie! One more game".into(),
            1 => format!("Game {} of {}", party.game, party.games),
            _ => "The last game, for two crowns".into(),
        };
        hud.large_text(&heading, [middle, top], Align::Centre, Color::GOLD, 2);
        let chosen =
            scene.game().chosen_minigame(scene.state()).filter(|_| round.stage == Stage::Leaving);
        let how = match chosen {
            Some(minigame) => {
                let level = hud.shorten(&titled(minigame.level), width / 2.0);
                format!("{} on {level} it is!", titled(minigame.mode))
            }
            None => {
                let left = seconds_left(round, scene.tick() as Tick);
                format!("← → choose    {} vote    {left} s", canvas.key_for("jump"))
            }
        };
        hud.text(&how, [middle, top + 26.0], Align::Centre, Color::WHITE);

        let card_width = ((width - 8.0) / 3.0 - 10.0).min(128.0).floor();
        let mut offers = scene.game().offers(scene.state());
        offers.truncate(3);
        for (place, &minigame) in offers.iter().enumerate() {
            let x = (middle + spread(place, offers.len(), card_width + 10.0)).floor();
            let voters = Vec::from_iter(
                cursors(scene)
                    .filter(|(it, cursor)| usize::from(cursor.choice) == place && !it.is_idle),
            );
            let is_own = voters.iter().any(|(voter, _)| scene.local_players().contains(&voter.id));
            let is_lit = chosen.map_or(is_own, |chosen| chosen == minigame);
            self.draw_card(minigame, [x, top + 46.0, card_width], is_lit, canvas);
            let count = voters.len().min(MOST_SHOWN);
            for (at, (voter, cursor)) in voters.into_iter().take(count).enumerate() {
                let at =
                    [x + spread(at, count, (card_width / count as f32).min(26.0)), top + 178.0];
                let (pose, mark) =
                    if cursor.is_done { (CHEERING, "✓") } else { (STANDING, "…") };
                hud.sprite(sheets.player(voter.id, pose, 1.0, canvas), at);
                hud.text(mark, [at[0], at[1] + 11.0], Align::Centre, canvas.color_of(voter.id));
            }
        }
        draw_crowns(scene, [middle, top + 222.0], sheets, canvas);
    }

    fn draw_card(
        &mut self,
        minigame: Minigame,
        [x, top, width]: [f32; 3],
        is_lit: bool,
        canvas: &Canvas,
    ) {
        let hud = canvas.hud();
        let card = if minigame.is_built_in { minigame.level } else { SharedLevel::MODE };
        let picture =
            self.pictures.entry(card.into()).or_insert_with(|| Image::load(cards::picture(card)));
        let left = x - width / 2.0;
        if is_lit {
            hud.rect([left - 4.0, top - 4.0, width + 8.0, 122.0], Color::GOLD);
            hud.rect([left - 2.0, top - 2.0, width + 4.0, 118.0], Color::INK);
        }
        hud.panel([left - 3.0, top - 3.0, width + 6.0, 120.0]);
        hud.picture(picture.whole(), [left, top, width, width * 9.0 / 16.0]);
        let name = format!("{}: {}", titled(minigame.mode), titled(minigame.level));
        let color = if is_lit { Color::GOLD } else { Color::WHITE };
        hud.text(&hud.shorten(&name, width + 4.0), [x, top + 75.0], Align::Centre, color);
        for (line, y) in hud.wrap(cards::line(minigame.mode), width).iter().zip([89.0, 100.0]) {
            hud.text(line, [x, top + y], Align::Centre, Color::MUTED);
        }
    }
}

/// Everyone's crowns so far, in a row.
fn draw_crowns(scene: &Scene<Platformer>, [middle, y]: [f32; 2], sheets: &Sheets, canvas: &Canvas) {
    let hud = canvas.hud();
    let standings = standings(scene.game().mode(), scene.state());
    let count = standings.len().min(6);
    for (place, standing) in standings.iter().take(count).enumerate() {
        let x = middle + spread(place, count, 58.0);
        hud.sprite(sheets.player(standing.player, STANDING, 1.0, canvas), [x - 14.0, y - 4.0]);
        hud.sprite(sheets.party(CROWN), [x + 4.0, y - 2.0]);
        let color = canvas.color_of(standing.player);
        hud.text(&standing.score.to_string(), [x + 13.0, y - 5.0], Align::Left, color);
    }
}

fn draw_building(scene: &Scene<Platformer>, round: &Round, sheets: &Sheets, canvas: &Canvas) {
    let hud = canvas.hud();
    let [width, height] = hud.size();
    let own = Vec::from_iter(
        cursors(scene).filter(|(it, cursor)| canvas.watched().contains(&it.id) && !cursor.is_done),
    );
    let jump = canvas.key_for("jump");
    if let Some((_, cursor)) = own.iter().find(|(_, cursor)| cursor.piece.is_none()) {
        let kind = round.toolbox.get(usize::from(cursor.choice)).copied().flatten();
        let words = [kind.map_or("", pieces::describe), &format!("← → choose    {jump} take")];
        draw_toolbox(scene, round, words, sheets, canvas);
        return;
    }
    let how = match own.first().and_then(|(_, cursor)| cursor.piece) {
        Some(piece) if piece.kind.turns() => {
            format!("← → ↑ ↓ move    {} turn    {jump} place", canvas.key_for("dash"))
        }
        Some(_) => format!("← → ↑ ↓ move    {jump} place"),
        None => "The others are still building".into(),
    };
    hud.note(&how, [width / 2.0, height - 62.0], width - 20.0, Color::WHITE);
}

fn draw_toolbox(
    scene: &Scene<Platformer>,
    round: &Round,
    words: [&str; 2],
    sheets: &Sheets,
    canvas: &Canvas,
) {
    let hud = canvas.hud();
    let [width, height] = hud.size();
    let count = round.toolbox.len().min(12);
    let pitch = ((width - 16.0) / count as f32).min(56.0).floor();
    let [middle, top] = [width / 2.0, (height * 0.25).floor()];
    let panel_width = (pitch * count as f32 + 8.0).max(220.0);
    hud.panel([middle - panel_width / 2.0, top, panel_width, 112.0]);
    hud.text("Pick a piece", [middle, top + 3.0], Align::Centre, Color::GOLD);
    for (place, kind) in round.toolbox.iter().take(count).enumerate() {
        let x = middle + spread(place, count, pitch);
        let pickers = cursors(scene)
            .filter(|(_, cursor)| cursor.piece.is_none() && usize::from(cursor.choice) == place);
        let pickers = Vec::from_iter(pickers.take(MOST_SHOWN).map(|(player, _)| player.id));
        let is_own = pickers.iter().any(|id| canvas.watched().contains(id));
        let backing = if is_own { Color::GOLD.faded(0.5) } else { Color::WHITE.faded(0.2) };
        hud.rect([x - pitch / 2.0 + 2.0, top + 20.0, pitch - 4.0, 40.0], backing);
        if let Some(kind) = *kind {
            let mut piece = Piece::default();
            piece.kind = kind;
            let [columns, rows] = piece.home().size().in_tiles();
            let columns = if rows > 1.0 { 1 } else { columns as usize };
            let side = if columns == 1 { 32.0 } else { 16.0_f32 }
                .min((pitch - 6.0) / columns as f32)
                .floor();
            for column in 0..columns {
                let left = x + spread(column, columns, side) - side / 2.0;
                let sprite = pieces::sprite(kind, column as u32, sheets, canvas);
                hud.picture(sprite, [left, top + 40.0 - side / 2.0, side, side]);
            }
        }
        for (at, &id) in pickers.iter().enumerate() {
            let hand = sheets.party(HAND).tint(canvas.color_of(id));
            hud.sprite(hand, [x + 3.0 + spread(at, pickers.len(), 10.0), top + 68.0]);
        }
    }
    hud.text(words[0], [middle, top + 80.0], Align::Centre, Color::WHITE);
    hud.text(words[1], [middle, top + 95.0], Align::Centre, Color::MUTED);
}
