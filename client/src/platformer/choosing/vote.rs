//! A party's vote for its next game.

use std::collections::HashMap;

use ledgehop_core::{Scene, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{
    Cursor, CursorAction, Minigame, OFFERS, PartyState, Player, Round, Stage, standings,
};
use ledgehop_game::sketch::SharedLevel;
use ledgehop_gfx::{Align, Canvas, Color, Hud, Image};

use super::cursors::{MOST_SHOWN, cursors, own_cursor, spread};
use crate::cards;
use crate::platformer::sheets::{CHEERING, STANDING, Sheets};
use crate::platformer::words::{LINE_HEIGHT, seconds_left, shape_of, titled};

/// The size of a picture in a list.
const THUMBNAIL: [f32; 2] = [56.0, 32.0];
/// The least HUD that has room for cards side by side.
const LEAST_FOR_CARDS: [f32; 2] = [420.0, 264.0];

#[derive(Default)]
pub(super) struct VoteScreen {
    pictures: HashMap<String, Image>,
}

struct Offer<'a> {
    minigame: Minigame<'a>,
    name: String,
    line: String,
    voters: Vec<(&'a Player, Cursor)>,
    is_lit: bool,
}

fn name_of(minigame: Minigame, hud: &Hud) -> String {
    let level = hud.shorten(&titled(minigame.level), 70.0);
    hud.translate(&format!("{} on {level}", titled(minigame.mode)))
}

fn frame(area @ [left, top, width, height]: [f32; 4], is_lit: bool, hud: &Hud) {
    if is_lit {
        hud.rect([left - 1.0, top - 1.0, width + 2.0, height + 2.0], Color::GOLD);
        hud.rect(area, Color::INK);
    }
    hud.panel(area);
}

/// Everyone's crowns so far, after their label.
fn crowns_line(scene: &Scene<Platformer>, canvas: &Canvas) -> Vec<(String, Color)> {
    let standings = standings(scene.game().mode(), scene.state());
    let scores = standings.iter().take(MOST_SHOWN);
    let scores = scores.map(|it| {
        (format!("{}{}", shape_of(it.player, canvas), it.score), canvas.color_of(it.player))
    });
    [(canvas.hud().translate("Crowns"), Color::MUTED)].into_iter().chain(scores).collect()
}

fn draw_in_a_row(pieces: &[(String, Color)], top: f32, hud: &Hud) {
    let total: f32 = pieces.iter().map(|(text, _)| hud.width(text)).sum();
    let gaps = pieces.len() as f32 - 1.0;
    let gap = ((hud.size()[0] - 4.0 - total) / gaps).clamp(1.0, 12.0).floor();
    let mut left = ((hud.size()[0] - total - gap * gaps) / 2.0).floor();
    for (text, color) in pieces {
        hud.text(text, [left, top], Align::Left, *color);
        left += hud.width(text) + gap;
    }
}

impl Offer<'_> {
    fn text_height(&self, width: f32, hud: &Hud) -> f32 {
        LINE_HEIGHT * (hud.wrap(&self.name, width).len() + hud.wrap(&self.line, width).len()) as f32
    }

    /// Its line is left out if it does not fit above `bottom`.
    fn draw_text(&self, [x, top, width, bottom]: [f32; 4], align: Align, hud: &Hud) {
        let color = if self.is_lit { Color::GOLD } else { Color::WHITE };
        let below = top + hud.paragraph(&self.name, [x, top], width, align, color);
        if top + self.text_height(width, hud) <= bottom {
            hud.paragraph(&self.line, [x, below], width, align, Color::MUTED);
        }
    }

    fn draw_card(
        &self,
        area @ [left, top, width, height]: [f32; 4],
        picture: &Image,
        sheets: &Sheets,
        canvas: &Canvas,
    ) {
        let hud = canvas.hud();
        let [middle, picture_height] = [left + width / 2.0, ((width - 6.0) * 9.0 / 16.0).floor()];
        frame(area, self.is_lit, hud);
        hud.picture(picture.whole(), [left + 3.0, top + 3.0, width - 6.0, picture_height]);
        self.draw_text(
            [middle, top + picture_height + 4.0, width - 6.0, top + height],
            Align::Centre,
            hud,
        );
        let count = self.voters.len();
        for (at, (voter, cursor)) in self.voters.iter().enumerate() {
            let [x, y] =
                [middle + spread(at, count, (width / count as f32).min(26.0)), top + height + 14.0];
            let (pose, mark) = if cursor.is_done { (CHEERING, "✓") } else { (STANDING, "…") };
            hud.sprite(sheets.player(voter.id, pose, 1.0, canvas), [x, y]);
            hud.text(mark, [x, y + 11.0], Align::Centre, canvas.color_of(voter.id));
        }
    }

    fn draw_row(
        &self,
        area @ [left, top, width, height]: [f32; 4],
        picture: &Image,
        canvas: &Canvas,
    ) {
        let hud = canvas.hud();
        frame(area, self.is_lit, hud);
        hud.picture(picture.whole(), [left + 2.0, top + 2.0, THUMBNAIL[0], THUMBNAIL[1]]);
        let indent = THUMBNAIL[0] + 6.0;
        self.draw_text(
            [left + indent, top + 1.0, width - indent - 2.0, top + height],
            Align::Left,
            hud,
        );
        let voted = self.voters.iter().filter(|(_, cursor)| cursor.is_done);
        let [mut x, y] = [left + 2.0, top + height - LINE_HEIGHT - 2.0];
        for (voter, _) in voted {
            let shape = shape_of(voter.id, canvas);
            hud.text(&shape, [x, y], Align::Left, canvas.color_of(voter.id));
            x += hud.width(&shape);
        }
    }
}

impl VoteScreen {
    fn picture(&mut self, minigame: Minigame) -> &Image {
        let card = if minigame.is_built_in { minigame.level } else { SharedLevel::MODE };
        self.pictures.entry(card.into()).or_insert_with(|| Image::load(cards::picture(card)))
    }

    /// Gives the vote that has been tapped or clicked.
    pub(super) fn draw(
        &mut self,
        scene: &Scene<Platformer>,
        round: &Round,
        party: &PartyState,
        sheets: &Sheets,
        canvas: &Canvas,
    ) -> Option<CursorAction> {
        let (hud, ui) = (canvas.hud(), canvas.ui());
        let [width, height] = hud.size();
        let chosen =
            scene.game().chosen_minigame(scene.state()).filter(|_| round.stage == Stage::Leaving);
        let own = own_cursor(scene).map(|(_, cursor)| cursor).filter(|_| canvas.is_live());
        let offer = |(place, minigame): (u8, Minigame<'_>)| {
            let voters =
                cursors(scene).filter(|(it, cursor)| cursor.choice == place && !it.is_idle);
            let is_own =
                own.is_some_and(|it| it.choice == place && (it.is_done || !hud.is_touch()));
            (
                name_of(minigame, hud),
                Vec::from_iter(voters.take(MOST_SHOWN)),
                chosen.map_or(is_own, |it| it == minigame),
            )
        };
        let offers = Vec::from_iter(
            (0..).zip(scene.game().offers(scene.state())).take(OFFERS).map(|(place, minigame)| {
                let (name, voters, is_lit) = offer((place, minigame));
                Offer {
                    minigame,
                    name,
                    line: hud.translate(cards::line(minigame.mode)),
                    voters,
                    is_lit,
                }
            }),
        );
        let has_cards = width >= LEAST_FOR_CARDS[0] && height >= LEAST_FOR_CARDS[1];
        ui.hide_touch_controls();
        hud.dim(0.85);

        let mut top = if has_cards { ((height - LEAST_FOR_CARDS[1]) / 2.0).floor() } else { 0.0 };
        top += hud.headline(
            &hud.translate(&heading(party)),
            top,
            Color::GOLD,
            if height < 260.0 { 1 } else { 2 },
        );
        let left = seconds_left(round, scene.tick() as Tick);
        let advice = match chosen {
            Some(minigame) => format!("Next: {}", name_of(minigame, hud)),
            None if own.is_none_or(|it| it.is_done) => format!("The vote ends in {left} s"),
            None if hud.is_touch() => format!("Tap a game to vote. {left} s left"),
            None => {
                format!("Pick with ← →, and vote with {}. {left} s left", canvas.key_for("jump"))
            }
        };
        top += hud.paragraph(
            &hud.translate(&advice),
            [width / 2.0, top],
            width - 4.0,
            Align::Centre,
            Color::WHITE,
        ) + 4.0;

        let card_width = ((width - 8.0) / OFFERS as f32 - 6.0).min(134.0).floor();
        let row_pitch = ((height - top - LINE_HEIGHT - 4.0) / OFFERS as f32).min(72.0).floor();
        let mut tapped = None;
        for (place, offer) in offers.iter().enumerate() {
            let picture = self.picture(offer.minigame);
            let area = if has_cards {
                let middle = width / 2.0 + spread(place, offers.len(), card_width + 6.0);
                let area = [(middle - card_width / 2.0).floor(), top + 2.0, card_width, 140.0];
                offer.draw_card(area, picture, sheets, canvas);
                area
            } else {
                let area = [3.0, top + row_pitch * place as f32, width - 6.0, row_pitch - 3.0];
                offer.draw_row(area, picture, canvas);
                area
            };
            if own.is_some()
                && chosen.is_none()
                && ui.named_region(area, &format!("Vote {}", offer.minigame.mode)).is_pressed
            {
                tapped = Some(CursorAction::Choose(place as u8));
            }
        }
        let bottom = top + if has_cards { 186.0 } else { row_pitch * OFFERS as f32 };
        draw_in_a_row(&crowns_line(scene, canvas), bottom, hud);
        tapped
    }
}

fn heading(party: &PartyState) -> String {
    match party.stakes() {
        _ if party.game > party.games => "A tie! One more game".into(),
        1 => format!("Game {} of {}", party.game, party.games),
        _ => "The last game, for two crowns".into(),
    }
}
