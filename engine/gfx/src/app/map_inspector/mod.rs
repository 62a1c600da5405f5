//! The screen that shows what a map is taken to mean, and lets a person say otherwise.

mod meaning_picker;
mod viewport;

use std::path::{Path, PathBuf};

use ledgehop_core::printable;
use ledgehop_level::{Mending, Override};
use ledgehop_platform::files::write_atomically;
use macroquad::input::{KeyCode, MouseButton};
use meaning_picker::{Answer, MeaningPicker};
use viewport::MapViewport;

use crate::controls::WindowEvent;
use crate::titles::sentence;
use crate::ui::row_width;
use crate::{Align, Color, Hud, Image, Ui};

/// The sizes of player that the keys step through, in the map's cells.
const SIZES: [f64; 10] = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 6.0];
/// A press that strays further than this, in HUD units, drags the picture.
const CLICK_SLACK: f32 = 4.0;
const KEY_PAN: f32 = 24.0;
const HINT: &str = "Click anything to say what it is. Drag to look around. Green dots can be reached, and red cannot.";

/// How the screen was left.
pub(super) enum Exit {
    Close,
    Play(PathBuf),
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Smaller,
    Larger,
    NextLevel,
    JoinLevels,
    Pan([f32; 2]),
    Close,
}

impl Action {
    fn of(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::P => Self::Play,
            KeyCode::Minus => Self::Smaller,
            KeyCode::Equal => Self::Larger,
            KeyCode::N => Self::NextLevel,
            KeyCode::J => Self::JoinLevels,
            KeyCode::Left => Self::Pan([KEY_PAN, 0.0]),
            KeyCode::Right => Self::Pan([-KEY_PAN, 0.0]),
            KeyCode::Up => Self::Pan([0.0, KEY_PAN]),
            KeyCode::Down => Self::Pan([0.0, -KEY_PAN]),
            KeyCode::Escape => Self::Close,
            _ => return None,
        })
    }
}

pub(super) struct MapInspector {
    file: PathBuf,
    /// Which of an LDtk project's levels is shown, and whether its neighbours are joined to it.
    level: usize,
    is_joined: bool,
    mending: Mending,
    picture: Image,
    viewport: Option<MapViewport>,
    /// Where the pointer last was while it is held, and how far it has gone.
    drag: Option<([f32; 2], f32)>,
    picker: Option<MeaningPicker>,
    message: Option<(String, Color)>,
}

fn picture_of(mending: &Mending) -> Image {
    Image::load(&mending.import.preview_png().unwrap_or_default())
}

impl MapInspector {
    pub(super) fn open(file: &Path) -> Result<Self, String> {
        let mending = Mending::open(file).map_err(|error| error.to_string())?;
        Ok(Self {
            file: file.into(),
            level: 0,
            is_joined: false,
            picture: picture_of(&mending),
            mending,
            viewport: None,
            drag: None,
            picker: None,
            message: None,
        })
    }

    fn path(&self) -> PathBuf {
        let mut path = self.file.clone().into_os_string();
        if self.level > 0 || self.is_joined {
            path.push(format!("#{}{}", self.level, if self.is_joined { "+" } else { "" }));
        }
        path.into()
    }

    fn size(&self) -> [f32; 2] {
        let level = &self.mending.import.level;
        [level.width as f32, level.height as f32]
    }

    pub(super) fn frame(&mut self, ui: Ui, events: &[WindowEvent]) -> Option<Exit> {
        let mut unused = events.iter().filter(|&&event| !ui.state.handle(event, ui.hud));
        unused.find_map(|&event| self.take(event, ui.hud)).or_else(|| self.show(ui))
    }

    fn viewport(&mut self, hud: &Hud) -> &mut MapViewport {
        let size = self.size();
        self.viewport.take_if(|viewport| viewport.needs_fitting(hud));
        self.viewport.get_or_insert_with(|| MapViewport::fitting(size, hud))
    }

    fn take(&mut self, event: WindowEvent, hud: &Hud) -> Option<Exit> {
        let size = self.size();
        match event {
            WindowEvent::KeyDown(KeyCode::Escape, false) if self.picker.is_some() => {
                self.picker = None
            }
            _ if self.picker.is_some() => {}
            WindowEvent::KeyDown(key, _) => return self.perform(Action::of(key)?, hud),
            WindowEvent::Wheel(turn) => {
                self.viewport(hud).magnify(1.25_f32.powf(turn.signum()), hud)
            }
            WindowEvent::Mouse(MouseButton::Left, true) => self.drag = Some((hud.pointed(), 0.0)),
            WindowEvent::MouseMoved if let Some((last, gone)) = self.drag => {
                let by = [0, 1].map(|axis| hud.pointed()[axis] - last[axis]);
                self.viewport(hud).drag(by, size);
                self.drag = Some((hud.pointed(), gone + by[0].hypot(by[1])));
            }
            WindowEvent::Mouse(MouseButton::Left, false) => {
                self.drag.take().filter(|&(_, gone)| gone <= CLICK_SLACK)?;
                self.ask_about(hud.pointed(), hud);
            }
            _ => {}
        }
        None
    }

    fn ask_about(&mut self, on_hud: [f32; 2], hud: &Hud) {
        let point = self.viewport(hud).to_level(on_hud, hud);
        if (0..2).all(|axis| (0.0..self.size()[axis]).contains(&point[axis])) {
            self.picker = Some(MeaningPicker::about(point, &self.mending));
        }
    }

    fn perform(&mut self, action: Action, hud: &Hud) -> Option<Exit> {
        let size = self.size();
        let levels = self.mending.import.report.levels.len();
        match action {
            Action::Close => return Some(Exit::Close),
            Action::Play => return Some(Exit::Play(self.path())),
            Action::Smaller | Action::Larger => self.resize_player(action == Action::Larger),
            Action::NextLevel | Action::JoinLevels if levels <= 1 => {}
            Action::NextLevel => self.turn_to((self.level + 1) % levels, self.is_joined),
            Action::JoinLevels => self.turn_to(self.level, !self.is_joined),
            Action::Pan(by) => self.viewport(hud).drag(by, size),
        }
        None
    }

    fn resize_player(&mut self, is_larger: bool) {
        let import = &self.mending.import;
        let tile_px = f64::from(import.level.art.pixels_per_tile);
        let cell_px = tile_px * import.report.cell[0].min(import.report.cell[1]);
        let mut sizes = SIZES.iter().map(|cells| (cells * cell_px).round().max(1.0));
        let next = if is_larger {
            sizes.find(|&px| px > tile_px)
        } else {
            sizes.rfind(|&px| px < tile_px)
        };
        if let Some(tile_px) = next {
            self.apply(&Override::Scale(tile_px));
        }
    }

    fn turn_to(&mut self, level: usize, is_joined: bool) {
        self.level = level;
        self.is_joined = is_joined;
        self.message = None;
        match Mending::open(&self.path()) {
            Ok(mending) => self.set_map(mending),
            Err(error) => self.message = Some((error.to_string(), Color::RED)),
        }
    }

    fn apply(&mut self, remedy: &Override) {
        let side_file = self.mending.side_file();
        let mended = self.mending.with(remedy).map_err(|error| error.to_string());
        let saved = mended.and_then(|(text, mended)| {
            write_atomically(&side_file, &text).map(|()| mended).map_err(|error| error.to_string())
        });
        self.message = Some(match saved {
            Ok(mended) => {
                self.set_map(mended);
                (format!("Saved in {}", self.mending.import.report.side_file), Color::GREEN)
            }
            Err(error) => (format!("Not changed: {}", printable(&error)), Color::RED),
        });
    }

    fn set_map(&mut self, mending: Mending) {
        let before = self.size();
        self.picture = picture_of(&mending);
        self.mending = mending;
        if self.size() != before {
            self.viewport = None;
        }
    }

    fn buttons(&self, ui: Ui) -> Option<Action> {
        let mut buttons = vec![
            (Action::Play, "P  Play", Color::GOLD),
            (Action::Smaller, "-  Smaller", Color::WHITE),
            (Action::Larger, "+  Larger", Color::WHITE),
        ];
        if self.mending.import.report.levels.len() > 1 {
            let join = if self.is_joined { "J  Alone" } else { "J  Join all" };
            buttons.push((Action::NextLevel, "N  Next level", Color::WHITE));
            buttons.push((Action::JoinLevels, join, Color::WHITE));
        }
        buttons.push((Action::Close, "Esc  Back", Color::WHITE));
        ui.button_bar(&buttons)
    }

    /// Draws the map, and then the buttons or the picker.
    fn show(&mut self, ui: Ui) -> Option<Exit> {
        let hud = ui.hud;
        let viewport = *self.viewport(hud);
        viewport.draw(&self.picture, self.size(), hud);
        let [width, height] = hud.size();
        let report = &self.mending.import.report;
        let player_px = self.mending.import.level.art.pixels_per_tile;
        let title =
            format!("{}, with a player of {player_px} pixels", hud.shorten(&report.name, 200.0));
        let reach = Vec::from_iter(report.reach.iter().map(|line| sentence(line))).join(" ");
        let warning = report.warnings.first().map(|it| (it.clone(), Color::RED));
        let (message, color) =
            self.message.clone().or(warning).unwrap_or((HINT.into(), Color::MUTED));
        hud.rect([0.0, 0.0, width + 1.0, 16.0], Color::INK.faded(0.85));
        hud.text(&title, [width / 2.0, 2.0], Align::Centre, Color::GOLD);
        hud.note(&reach, [width / 2.0, 16.0], width - 24.0, Color::WHITE);
        let message = hud.shorten(&message, 2.0 * (width - 60.0));
        let lines = hud.wrap(&message, width - 24.0).len() as f32;
        hud.note(&message, [width / 2.0, height - 32.0 - 12.0 * lines], width - 24.0, color);
        let Some(picker) = &mut self.picker else { return self.perform(self.buttons(ui)?, hud) };
        viewport.mark(picker.point, hud);
        let is_on_the_left = picker.point[0] < viewport.to_level([width / 2.0, 0.0], hud)[0];
        let edge = row_width(hud) / 2.0 + 4.0;
        ui.place_rows(if is_on_the_left { width - edge } else { edge }, 4.0);
        if let Answer::Override(remedy) = picker.show(ui)? {
            self.apply(&remedy);
        }
        self.picker = None;
        None
    }
}
