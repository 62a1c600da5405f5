//! What a view draws on.

use std::cell::RefCell;

use ledgehop_core::{Config, PlayerId, Room};
use ledgehop_platform::page;
use macroquad::prelude::{clear_background, draw_circle, draw_line, draw_rectangle, draw_triangle};

use super::camera_limits::{CameraLimits, CameraZone};
use super::darkness::{Light, darken};
use super::known_players::KnownPlayers;
use super::{Camera, Captions, LoadedArt, Music, Sound};
use crate::audio::Speaker;
use crate::controls::Mapping;
use crate::devices::Tone;
use crate::draw::{Color, Hud, LINE, Sprite};
use crate::titles::titled;
use crate::ui::{Ui, UiState};

/// Why a view is drawing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ViewMode {
    Playing,
    Watching,
    Backdrop,
    /// It plays, but another screen shows the game.
    Controller,
}

/// A shake of fewer tiles than this is no hit, and makes no controller vibrate.
const LEAST_VIBRATION_TILES: f32 = 0.1;
const VIBRATION_MS_PER_TILE: f32 = 400.0;

/// How the player is to hear and feel what happens.
#[derive(Clone, Copy)]
pub(crate) struct Feedback<'a> {
    pub(crate) speaker: Option<&'a Speaker>,
    /// Set if the player wants sounds shown.
    pub(crate) captions: Option<&'a RefCell<Captions>>,
    pub(crate) shakes: bool,
    pub(crate) reduces_motion: bool,
}

/// The world for one frame, in tiles, with y pointing down. Until the camera is told otherwise, it
/// shows 40 by 22.5 tiles from the origin.
pub struct Canvas<'a> {
    pub(crate) camera: &'a mut Camera,
    pub(crate) camera_limits: CameraLimits,
    pub(crate) hud: &'a Hud,
    pub(crate) ui: &'a UiState,
    pub(crate) feedback: Feedback<'a>,
    pub(crate) room: &'a Room,
    pub(crate) known_players: &'a KnownPlayers,
    pub(crate) watched: &'a [PlayerId],
    /// The keys of a lone player at a keyboard.
    pub(crate) keys: Option<Mapping<'a>>,
    pub(crate) config: &'a Config,
    pub(crate) level_art: &'a RefCell<LoadedArt>,
    /// The middle, top and half width of each name that has been written on this frame.
    pub(crate) tags: RefCell<Vec<[f32; 3]>>,
    pub(crate) time: f64,
    pub(crate) passed: f32,
    pub(crate) mode: ViewMode,
    pub(crate) is_pane: bool,
}

impl<'a> Canvas<'a> {
    /// For text and panels over the world.
    pub fn hud(&self) -> &'a Hud {
        self.hud
    }

    /// For buttons and other widgets over the world.
    pub fn ui(&self) -> Ui<'a> {
        Ui { hud: self.hud, state: self.ui, draws: true }
    }

    /// Who is in the room.
    pub fn room(&self) -> &'a Room {
        self.room
    }

    /// Whom the camera should follow: the players who look at this screen, or a spectator's choice.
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
        matches!(self.mode, ViewMode::Playing | ViewMode::Controller)
    }

    /// Whether the player wants less flashing and motion. Draw steadily whatever would blink or whirl.
    pub fn reduces_motion(&self) -> bool {
        self.feedback.reduces_motion
    }

    /// The left, top, width and height of the part of the HUD that the window's table of
    /// [results](crate::Overlay::Results) leaves free.
    pub fn beside_results(&self) -> [f32; 4] {
        crate::ui::results_areas(self.hud, self.room.players().count())[1]
    }

    /// Whether this is only the picture behind the title or the results, which needs no HUD.
    pub fn is_backdrop(&self) -> bool {
        self.mode == ViewMode::Backdrop
    }

    /// Shows everything from the origin to `size`.
    pub fn show(&mut self, size: [f32; 2]) {
        self.camera.show(size);
    }

    /// Shows at least `size` around `centre`.
    pub fn look_at(&mut self, centre: [f32; 2], size: [f32; 2]) {
        self.camera.show(size);
        self.camera.centre = centre;
    }

    /// Follows `targets` smoothly in a level of `size`, zooming out to keep them all in view. A
    /// level of about one screen is shown whole, unless that is too small to play on a phone.
    pub fn follow(&mut self, targets: &[[f32; 2]], size: [f32; 2]) {
        self.camera.follow(targets, size, &self.camera_limits, self.passed);
    }

    /// Keeps this frame's [`Canvas::follow`] or [`Canvas::split`] within a left, top, width and
    /// height, in place of the whole level. Bounds that are smaller than the screen are centred on
    /// it, and bounds with no size are ignored. The camera moves smoothly when they change.
    pub fn camera_bounds(&mut self, area: [f32; 4]) {
        self.camera_limits.bounds = Some(area);
    }

    /// Adds zones for this frame's [`Canvas::follow`] or [`Canvas::split`]. While a zone holds all
    /// the targets, it takes over the camera's bounds, and perhaps its zoom. Where zones overlap,
    /// the smallest wins. Each pane of a split screen has its own target's zone.
    ///
    /// ```no_run
    /// # use ledgehop_gfx::{CameraZone, Canvas};
    /// # fn draw(canvas: &mut Canvas, player: [f32; 2]) {
    /// let tunnel = CameraZone::new([0.0, 40.0, 90.0, 20.0]);
    /// let arena = CameraZone::new([90.0, 36.0, 44.0, 24.0]).shown_whole();
    /// canvas.camera_zones([tunnel, arena]);
    /// canvas.follow(&[player], [200.0, 60.0]);
    /// # }
    /// ```
    pub fn camera_zones(&mut self, zones: impl IntoIterator<Item = CameraZone>) {
        self.camera_limits.zones.extend(zones);
    }

    /// Shakes the screen by about this many tiles, unless the player has turned that off. On a
    /// controller, a tenth of a tile or more makes the phone vibrate.
    pub fn shake(&mut self, tiles: f32) {
        match self.mode {
            _ if !self.feedback.shakes => {}
            ViewMode::Controller if tiles >= LEAST_VIBRATION_TILES => {
                page::vibrate((tiles.min(1.0) * VIBRATION_MS_PER_TILE) as u32)
            }
            ViewMode::Playing | ViewMode::Watching if !self.reduces_motion() => {
                self.camera.shake = self.camera.shake.max(tiles)
            }
            _ => {}
        }
    }

    /// The top left and bottom right corners of what is on the screen.
    pub fn visible(&self) -> [[f32; 2]; 2] {
        let Camera { corner, screen, .. } = *self.camera;
        [corner, [corner[0] + screen[0], corner[1] + screen[1]]].map(|it| self.camera.to_world(it))
    }

    /// Where a point of the world is on the HUD.
    pub fn to_hud(&self, point: [f32; 2]) -> [f32; 2] {
        self.hud.point_at(self.camera.to_screen(point))
    }

    /// Where the mouse or the last finger is in the world.
    pub fn pointer(&self) -> [f32; 2] {
        self.camera.to_world(self.hud.pointer)
    }

    /// Fills the screen, or the pane that is being drawn.
    pub fn clear(&self, color: Color) {
        let Camera { corner: [left, top], screen: [width, height], .. } = *self.camera;
        match self.is_pane {
            true => draw_rectangle(left, top, width, height, color.native()),
            false => clear_background(color.native()),
        }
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
        let [right, bottom] =
            [0, 1].map(|axis| self.camera.corner[axis] + self.camera.screen[axis]);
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

    /// Fills a rectangle that is turned clockwise about its centre.
    pub fn rotated_rect(&self, centre: [f32; 2], size: [f32; 2], radians: f32, color: Color) {
        let (sin, cos) = radians.sin_cos();
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[across, down]| {
            let [x, y] = [across * size[0], down * size[1]];
            [centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos]
        });
        self.polygon(&corners, color);
    }

    /// Fills a convex polygon, whose corners go round it in either direction.
    pub fn polygon(&self, corners: &[[f32; 2]], color: Color) {
        let Some((&first, rest)) = corners.split_first() else { return };
        for edge in rest.windows(2) {
            let [a, b, c] = [first, edge[0], edge[1]].map(|it| self.camera.to_screen(it).into());
            draw_triangle(a, b, c, color.native());
        }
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

    /// Draws a line that is `width` tiles wide, with square ends.
    pub fn thick_line(&self, from: [f32; 2], to: [f32; 2], width: f32, color: Color) {
        let (centre, length, radians) = span(from, to);
        self.rotated_rect(centre, [length, width], radians, color);
    }

    /// Draws a sprite stretched between two points, `width` tiles wide, as for a link of a chain. The
    /// middle of its left edge is at `from`, and the middle of its right edge at `to`.
    pub fn sprite_between(&self, sprite: Sprite, from: [f32; 2], to: [f32; 2], width: f32) {
        let (centre, length, radians) = span(from, to);
        // Its edges are not rounded to pixels, which would make it wobble as it turns.
        let [x, y] = self.camera.to_screen(centre);
        let [length, width] = [length, width].map(|tiles| tiles * self.camera.zoom);
        sprite.angle(radians).blit([x - length / 2.0, y - width / 2.0, length, width]);
    }

    /// Covers what has been drawn so far with `color`, except around `lights`. The colour's alpha
    /// says how dark it is. Lights add up, and cast no shadows.
    pub fn darkness(&self, color: Color, lights: &[Light]) {
        darken(self.camera, self.visible(), color, lights);
    }

    /// Writes a line of text just above `point`.
    pub fn label(&self, text: &str, point: [f32; 2], color: Color) {
        let [x, y] = self.to_hud(point);
        self.hud.world_text(text, [x, y - LINE], color);
    }

    /// A player's name, cut to a length that suits a label. It outlasts their leaving the room.
    pub fn name_of(&self, player: PlayerId) -> String {
        match self.known_players.get(player) {
            Some(known) => self.hud.shorten(&known.name, 72.0),
            None => self.hud.translate(&format!("Player {player}")),
        }
    }

    /// `text` after the shape of a player's team or slot, which tells them apart without colour.
    pub fn with_shape_of(&self, player: PlayerId, text: &str) -> String {
        self.known_players.get(player).map_or(text.into(), |known| known.with_shape(text))
    }

    /// A player's colour in the [`Theme`](crate::Theme): their team's, [their avatar's](crate::View::AVATAR_COLORS), or else
    /// their slot's.
    pub fn color_of(&self, player: PlayerId) -> Color {
        self.known_players.get(player).map_or(self.hud.theme.muted, |known| known.color)
    }

    /// The avatar that a player has picked or been given, from 0 to 7.
    pub fn avatar_of(&self, player: PlayerId) -> u8 {
        self.known_players.get(player).map_or(0, |known| known.avatar)
    }

    /// What to call one of the game's buttons in a hint: the first player's key for it. If it has
    /// none, the screen is being touched or several share it, that is `button` in capitals.
    pub fn key_for(&self, button: &str) -> String {
        let key = self.keys.and_then(|keys| keys.key(0, button));
        let name = || self.hud.translate(&titled(button)).to_uppercase();
        key.map_or_else(name, |key| self.hud.translate(&key.symbol()))
    }

    /// Writes a player's shape and name in their colour just above `point`, or higher if another is there.
    /// Gives the middle of its top on the HUD.
    pub fn name_tag(&self, player: PlayerId, point: [f32; 2]) -> [f32; 2] {
        let name = self.with_shape_of(player, &self.name_of(player));
        let half = self.hud.width(&name) / 2.0;
        let [x, bottom] = self.to_hud(point);
        // While the player is in view, so is the whole of their name.
        let width = self.hud.size()[0];
        let is_in_view = (0.0..=width).contains(&x);
        let x = if is_in_view { x.min(width - half - 2.0).max(half + 2.0) } else { x };
        let mut top = bottom - LINE;
        let mut tags = self.tags.borrow_mut();
        let covers = |top: f32, &[other_x, other_top, other_half]: &[f32; 3]| {
            (other_x - x).abs() < other_half + half + 4.0 && (other_top - top).abs() < 11.0
        };
        // Far off the screen, a step up may be too small to count.
        for _ in 0..2 * tags.len() {
            if !tags.iter().any(|tag| covers(top, tag)) {
                break;
            }
            top -= 11.0;
        }
        tags.push([x, top, half]);
        let backing = [(x - half - 2.0).round(), top.round() + 1.0, 2.0 * half + 4.0, 11.0];
        self.hud.rect(backing, Color::INK);
        self.hud.world_text(&name, [x, top], self.color_of(player).readable_on(self.hud.theme.ink));
        [x, top]
    }

    /// Plays one of the [`App`](crate::App)'s sounds.
    pub fn play(&self, sound: &str) {
        self.sound(Sound::new(sound));
    }

    /// Plays a sound from a place: to one side, and more faintly off the screen.
    pub fn play_at(&self, sound: &str, point: [f32; 2]) {
        self.sound(Sound::new(sound).at(point));
    }

    /// Plays a sound with its own pitch, volume or place.
    pub fn sound(&self, Sound { name, volume, pitch, place }: Sound) {
        if matches!(self.mode, ViewMode::Backdrop | ViewMode::Controller) {
            return;
        }
        let from_centre = |point| {
            let off_centre = |camera: &Camera| {
                let on_screen = camera.to_screen(point);
                [0, 1].map(|axis| {
                    (on_screen[axis] - camera.corner[axis]) / camera.screen[axis] * 2.0 - 1.0
                })
            };
            let panes = self.camera.panes.iter().map(off_centre);
            let nearest = panes.min_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])));
            nearest.unwrap_or_else(|| off_centre(self.camera))
        };
        let [across, down] = place.map(from_centre).unwrap_or_default();
        let nearness = (1.0 - (across.abs().max(down.abs()) - 1.0) * 2.0).clamp(0.0, 1.0);
        let pan = across.clamp(-1.0, 1.0) * 0.5;
        if let Some(captions) = self.feedback.captions.filter(|_| nearness > 0.0) {
            captions.borrow_mut().hear(name, [across, down], self.time);
        }
        if let Some(speaker) = self.feedback.speaker {
            speaker.play(name, Tone { volume: volume * nearness, pan, pitch });
        }
    }

    /// Says which music should be playing, and the window cross-fades to it. Call it from
    /// [`View::draw`](crate::View::draw) on every frame: a piece that is playing plays on.
    ///
    /// If a view draws a frame without calling this, the music goes back to the sound named `music`.
    /// That sound also plays at the title screen, whatever the view behind the title asks for.
    pub fn music(&self, Music { name, volume, fade_s }: Music) {
        if let Some(speaker) = self.feedback.speaker {
            speaker.request_music(name, volume, fade_s);
        }
    }
}

/// The middle, the length and the angle of the line between two points.
fn span(from: [f32; 2], to: [f32; 2]) -> ([f32; 2], f32, f32) {
    let [across, down] = [0, 1].map(|axis| to[axis] - from[axis]);
    ([from[0] + across / 2.0, from[1] + down / 2.0], across.hypot(down), down.atan2(across))
}
