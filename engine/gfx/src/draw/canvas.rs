//! What a view draws on.

use ledgehop_core::{PlayerId, Room};
use macroquad::prelude::{clear_background, draw_circle, draw_line, draw_rectangle};

use super::{Align, Camera, Color, Hud, LINE, Sprite};
use crate::attendance::Attendance;
use crate::platform::Speaker;

/// The world for one frame, in tiles, with y pointing down. Until the camera is told otherwise, it
/// shows 40 by 22.5 tiles from the origin.
pub struct Canvas<'a> {
    pub(crate) camera: &'a mut Camera,
    pub(crate) hud: &'a Hud,
    pub(crate) speaker: Option<&'a Speaker>,
    pub(crate) room: &'a Room,
    pub(crate) attendance: &'a Attendance,
    pub(crate) watched: &'a [PlayerId],
    pub(crate) time: f64,
    pub(crate) passed: f32,
    pub(crate) shakes: bool,
    pub(crate) live: bool,
    pub(crate) backdrop: bool,
}

impl<'a> Canvas<'a> {
    /// For text and panels over the world.
    pub fn hud(&self) -> &'a Hud {
        self.hud
    }

    /// Who is in the room.
    pub fn room(&self) -> &'a Room {
        self.room
    }

    /// Whom the camera should follow: the local players, or a spectator's choice.
    pub fn watched(&self) -> &'a [PlayerId] {
        self.watched
    }

    /// Seconds since the window opened, for animations.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Seconds since the last frame.
    pub fn frame_time(&self) -> f32 {
        self.passed
    }

    /// Whether this is a person playing now, and not a replay or a demonstration.
    pub fn is_live(&self) -> bool {
        self.live
    }

    /// Whether this is only the picture behind the title or the results, which needs no HUD.
    pub fn is_backdrop(&self) -> bool {
        self.backdrop
    }

    /// Shows everything from the origin to `size`.
    pub fn show(&mut self, size: [f32; 2]) {
        self.camera.show(size);
    }

    /// Follows `targets` smoothly in a level of `size`, zooming out to keep them all in view. A
    /// level of about one screen is shown whole.
    pub fn follow(&mut self, targets: &[[f32; 2]], size: [f32; 2]) {
        self.camera.follow(targets, size, self.passed);
    }

    /// Shakes the screen by about this many tiles, unless the player has turned that off.
    pub fn shake(&mut self, tiles: f32) {
        if self.shakes {
            self.camera.shake = self.camera.shake.max(tiles);
        }
    }

    /// The top left and bottom right corners of what is on the screen.
    pub fn visible(&self) -> [[f32; 2]; 2] {
        [[0.0; 2], self.camera.screen].map(|corner| self.camera.to_world(corner))
    }

    /// Where a point of the world is on the HUD.
    pub fn to_hud(&self, point: [f32; 2]) -> [f32; 2] {
        self.hud.point_at(self.camera.to_screen(point))
    }

    /// Fills the screen.
    pub fn clear(&self, color: Color) {
        clear_background(color.native());
    }

    /// The screen's rectangle for an area, with edges on whole pixels so that neighbours meet.
    fn area(&self, centre: [f32; 2], size: [f32; 2]) -> [f32; 4] {
        let corner = |side: f32| {
            self.camera.to_screen([0, 1].map(|axis| centre[axis] + side * size[axis] / 2.0))
        };
        // The nudge settles ties, where rounding errors could send two neighbours different ways.
        let [[left, top], [right, bottom]] =
            [-1.0, 1.0].map(|side| corner(side).map(|at| (at + 0.02).round()));
        [left, top, right - left, bottom - top]
    }

    /// Draws a sprite stretched to `size`.
    pub fn sprite(&self, sprite: Sprite, centre: [f32; 2], size: [f32; 2]) {
        let [left, top, width, height] = self.area(centre, size);
        let [right, bottom] = self.camera.screen;
        let slack = if sprite.angle == 0.0 { 0.0 } else { width.max(height) };
        if left - slack < right
            && top - slack < bottom
            && left + width + slack > 0.0
            && top + height + slack > 0.0
        {
            sprite.blit([left, top, width, height]);
        }
    }

    /// Fills a rectangle.
    pub fn rect(&self, centre: [f32; 2], size: [f32; 2], color: Color) {
        let [left, top, width, height] = self.area(centre, size);
        draw_rectangle(left, top, width, height, color.native());
    }

    /// Fills a circle.
    pub fn circle(&self, centre: [f32; 2], radius: f32, color: Color) {
        let [x, y] = self.camera.to_screen(centre);
        draw_circle(x, y, radius * self.camera.zoom, color.native());
    }

    /// Draws a thin line.
    pub fn line(&self, from: [f32; 2], to: [f32; 2], color: Color) {
        let [x1, y1] = self.camera.to_screen(from);
        let [x2, y2] = self.camera.to_screen(to);
        draw_line(x1, y1, x2, y2, self.hud.scale, color.native());
    }

    /// Writes a line of text just above `point`.
    pub fn label(&self, text: &str, point: [f32; 2], color: Color) {
        let [x, y] = self.to_hud(point);
        self.hud.text(text, [x, y - LINE], Align::Centre, color);
    }

    /// A player's name, cut to a length that suits a label. It outlasts their leaving the room.
    pub fn name_of(&self, player: PlayerId) -> String {
        match self.attendance.get(player) {
            Some(attendee) => self.hud.shorten(&attendee.name, 72.0),
            None => format!("Player {player}"),
        }
    }

    /// Plays one of the [`App`](crate::App)'s sounds.
    pub fn play(&self, sound: &str) {
        if let Some(speaker) = self.speaker {
            speaker.play(sound, 1.0, 0.0);
        }
    }

    /// Plays a sound from a place: to one side, and more faintly off the screen.
    pub fn play_at(&self, sound: &str, point: [f32; 2]) {
        let on_screen = self.camera.to_screen(point);
        let [across, down] =
            [0, 1].map(|axis| on_screen[axis] / self.camera.screen[axis] * 2.0 - 1.0);
        let volume = (1.0 - (across.abs().max(down.abs()) - 1.0) * 2.0).clamp(0.0, 1.0);
        if let Some(speaker) = self.speaker {
            speaker.play(sound, volume, across.clamp(-1.0, 1.0) * 0.5);
        }
    }
}
