//! What a game maker writes for the window.

use std::collections::BTreeMap;

use ledgehop_core::{Game, Notice, PlayerId, Scene, Session, Signal, Stage};

use crate::{Briefing, Canvas, Color, InputEvent, Menu, Scheme, Screen};

/// Draws one game. It only looks: nothing that it does can change the state.
pub trait View: 'static {
    /// The game that it draws.
    type Game: Game;

    /// For a view that draws players as their avatars: the colour of each, which their names then have.
    const AVATAR_COLORS: &'static [Color] = &[];

    /// Called once the window is open, so it may load images.
    fn new() -> Self;

    /// Draws a frame.
    fn draw(&mut self, scene: &Scene<Self::Game>, canvas: &mut Canvas);

    /// Takes the place of [`View::draw`] on a phone that is a controller. The window draws the game's
    /// buttons, unless this [hides them](crate::Ui::hide_touch_controls) to draw cards or a shop.
    fn draw_controller(&mut self, _scene: &Scene<Self::Game>, _canvas: &mut Canvas) {}

    /// The card that teaches what is about to be played. It is asked for as a match starts, and when the
    /// rules change level. The round waits for everyone to read a new one, for up to 20 seconds.
    fn briefing(&self, _scene: &Scene<Self::Game>, _canvas: &Canvas) -> Option<Briefing<'_>> {
        None
    }

    /// Reacts to something that the rules emitted, or cued for `player`. Each comes once.
    fn signal(
        &mut self,
        _signal: <Self::Game as Game>::Signal,
        _player: Option<PlayerId>,
        _scene: &Scene<Self::Game>,
        _canvas: &mut Canvas,
    ) {
    }

    /// The scoreboard, or with `finished` the results of the match that has just ended.
    /// The window leaves out of the results anyone who had no seat during the match.
    fn scores(&self, _scene: &Scene<Self::Game>, _finished: bool) -> Scores {
        Scores::default()
    }

    /// Sees each frame's notices, and may send messages and make calls.
    fn update(&mut self, _session: &mut Session, _notices: &[Notice]) {}

    /// The default keys, mouse buttons and gamepad controls for [`Game::controls`].
    fn controls() -> Scheme {
        Scheme::usual(&Self::Game::controls())
    }

    /// Takes the input that the menus, the chat and the game's own controls have not used.
    fn input(&mut self, _event: InputEvent) {}

    /// While this is true, as in an editor, every control goes to [`View::input`] and none to the game.
    /// A finger then holds [`Control::MouseLeft`](crate::Control::MouseLeft) for as long as it is down.
    fn takes_controls(&self) -> bool {
        false
    }

    /// Lists the rows of a page of the menus. By default they are [`Menu::built_in`].
    fn menu(&mut self, _screen: Screen, menu: &mut Menu) {
        menu.built_in();
    }

    /// Called when one of the window's overlays is due. Return true to take its place, whether or not
    /// you draw anything.
    fn overlay(
        &mut self,
        _overlay: Overlay,
        _scene: &Scene<Self::Game>,
        _canvas: &mut Canvas,
    ) -> bool {
        false
    }
}

/// Something that the window draws over a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// Who is here and ready, between matches.
    Lobby,
    /// The table on Tab.
    Scoreboard,
    /// The table after a match. It follows [`Overlay::Winner`] and [`Overlay::Highlight`].
    Results,
    /// The bars around the replay of the deciding moment.
    Highlight,
    /// The countdown, pauses, votes, and news of the connection.
    Banners,
    /// The code for friends to type.
    RoomCode,
    /// Chat and system lines.
    Chat,
    /// The graphs on F3.
    Network,
    /// The sticks and buttons on a touch screen, which work even if they are not drawn.
    TouchControls,
    /// The controls on a first start, and what a spectator can do.
    Hint,
    /// Who has won, as a match ends.
    Winner,
    /// The panel that offers the [featured mode](crate::App::featured_mode) and an invite.
    Offer,
    /// The [card that teaches a mode](View::briefing).
    Briefing,
    /// The QR code that phones scan to become controllers.
    ControllerCode,
    /// [Captions](crate::App::captions) for sounds.
    Captions,
}

/// A table of players.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// A line above it.
    pub title: String,
    /// Each player with their score as text, best first. Neighbours with the same text share a place.
    pub rows: Vec<(PlayerId, String)>,
    tie_breaks: BTreeMap<PlayerId, u32>,
}

impl Scores {
    /// A table with these rows.
    pub fn new(
        title: impl Into<String>,
        rows: impl IntoIterator<Item = (PlayerId, String)>,
    ) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), tie_breaks: BTreeMap::new() }
    }

    /// Has players with the same score share a place only if they have the same number here too.
    #[must_use]
    pub fn with_tie_breaks(self, numbers: impl IntoIterator<Item = (PlayerId, u32)>) -> Self {
        Self { tie_breaks: numbers.into_iter().collect(), ..self }
    }

    /// A player's place, counted from 1.
    pub fn place_of(&self, player: PlayerId) -> Option<usize> {
        let at = self.rows.iter().position(|(id, _)| *id == player)?;
        let key = |at: usize| (&self.rows[at].1, self.tie_breaks.get(&self.rows[at].0));
        Some((0..at).rfind(|&above| key(above) != key(at)).map_or(1, |above| above + 2))
    }
}

/// [`View`], for a game that is chosen at run time.
pub(crate) trait AnyView {
    fn draw(&mut self, stage: &Stage, canvas: &mut Canvas);
    fn draw_controller(&mut self, stage: &Stage, canvas: &mut Canvas);
    fn briefing(&self, stage: &Stage, canvas: &Canvas) -> Option<Briefing<'_>>;
    fn hear(&mut self, stage: &Stage, signals: &[Signal], canvas: &mut Canvas);
    fn overlay(&mut self, overlay: Overlay, stage: &Stage, canvas: &mut Canvas) -> bool;
    fn input(&mut self, event: InputEvent);
    fn takes_controls(&self) -> bool;
    fn menu(&mut self, screen: Screen, menu: &mut Menu);
    fn scores(&self, stage: &Stage, finished: bool) -> Scores;
    fn update(&mut self, session: &mut Session, notices: &[Notice]);
}

impl<V: View> AnyView for V {
    fn draw(&mut self, stage: &Stage, canvas: &mut Canvas) {
        if let Some(scene) = stage.scene::<V::Game>() {
            View::draw(self, &scene, canvas);
        }
    }

    fn draw_controller(&mut self, stage: &Stage, canvas: &mut Canvas) {
        if let Some(scene) = stage.scene::<V::Game>() {
            View::draw_controller(self, &scene, canvas);
        }
    }

    fn briefing(&self, stage: &Stage, canvas: &Canvas) -> Option<Briefing<'_>> {
        View::briefing(self, &stage.scene::<V::Game>()?, canvas)
    }

    fn hear(&mut self, stage: &Stage, signals: &[Signal], canvas: &mut Canvas) {
        let Some(scene) = stage.scene::<V::Game>() else { return };
        for signal in signals {
            if let Some(read) = signal.read::<V::Game>() {
                self.signal(read, signal.player(), &scene, canvas);
            }
        }
    }

    fn overlay(&mut self, overlay: Overlay, stage: &Stage, canvas: &mut Canvas) -> bool {
        stage.scene::<V::Game>().is_some_and(|scene| View::overlay(self, overlay, &scene, canvas))
    }

    fn input(&mut self, event: InputEvent) {
        View::input(self, event);
    }

    fn takes_controls(&self) -> bool {
        View::takes_controls(self)
    }

    fn menu(&mut self, screen: Screen, menu: &mut Menu) {
        View::menu(self, screen, menu);
    }

    fn scores(&self, stage: &Stage, finished: bool) -> Scores {
        let Some(scene) = stage.scene::<V::Game>() else { return Scores::default() };
        View::scores(self, &scene, finished)
    }

    fn update(&mut self, session: &mut Session, notices: &[Notice]) {
        View::update(self, session, notices);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_scores_share_a_place_unless_something_breaks_the_tie() {
        let scores =
            Scores::new("", (0..).map(PlayerId).zip(["1", "0", "0", "0"].map(String::from)));
        let places =
            |scores: &Scores| [0, 1, 2, 3].map(|id| scores.place_of(PlayerId(id)).unwrap());
        assert_eq!(places(&scores), [1, 2, 2, 2]);
        assert_eq!(
            places(&scores.with_tie_breaks((0..).map(PlayerId).zip([9, 5, 5, 7]))),
            [1, 2, 2, 4]
        );
    }
}
