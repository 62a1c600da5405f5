//! A window's side of `cargo ledgehop dev`: its place on the screen, news of the build, and handing over
//! to the window that the next build starts.

use std::sync::mpsc::{self, Receiver};

use ledgehop_platform::development::{self, BuildNews, DevLaunch, Order, Report};
use serde::{Deserialize, Serialize};

use super::debugger::PanelSettings;
use crate::devices::placement;
use crate::draw::LINE;
use crate::{Align, Color, Hud};

/// A window is never tiled larger than this.
const LARGEST: [u32; 2] = [1280, 720];
/// Left free above each window for its title bar, and below the last for a taskbar.
const BAR_HEIGHT: u32 = 40;

/// A window's left and top, and its size, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WindowPlacement {
    corner: [u32; 2],
    pub(super) size: [u32; 2],
}

impl WindowPlacement {
    /// The place of one of `count` windows in a grid on the screen.
    fn tiled([index, count]: [u8; 2], screen: [u32; 2]) -> Self {
        let [index, count] = [index, count.max(1)].map(u32::from);
        let columns = (1..).find(|columns| columns * columns >= count).unwrap_or(1);
        let rows = count.div_ceil(columns);
        let height = (screen[1].saturating_sub(BAR_HEIGHT) / rows).saturating_sub(BAR_HEIGHT);
        let size =
            [(screen[0] / columns).min(LARGEST[0]), height.min(LARGEST[1])].map(|it| it.max(1));
        Self {
            corner: [
                index % columns * size[0],
                BAR_HEIGHT + index / columns * (size[1] + BAR_HEIGHT),
            ],
            size,
        }
    }
}

/// What a window leaves for the one that replaces it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    pub(super) token: Option<String>,
    pub(super) debugger: PanelSettings,
    placement: Option<WindowPlacement>,
}

impl Memory {
    /// What the window that this one replaces has left, if there was one.
    pub(super) fn of(launch: &DevLaunch) -> Self {
        launch.memory.as_ref().and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default()
    }

    pub(super) fn placement(&self, launch: &DevLaunch) -> WindowPlacement {
        self.placement
            .unwrap_or_else(|| WindowPlacement::tiled(launch.tile, placement::screen_size()))
    }
}

pub(super) struct DevLink {
    orders: Receiver<Order>,
    /// The X11 window, if it is one.
    handle: Option<u32>,
    news: Option<BuildNews>,
    has_shown_match: bool,
}

impl DevLink {
    /// Moves the window to its place, and starts to listen to `dev`.
    pub(super) fn open(place: WindowPlacement, handle: Option<u32>) -> Self {
        macroquad::miniquad::window::set_window_position(place.corner[0], place.corner[1]);
        let (sender, orders) = mpsc::channel();
        if let Err(error) = development::listen(move |order| drop(sender.send(order))) {
            tracing::warn!("this window will not follow new builds: {error}");
        }
        Self { orders, handle, news: None, has_shown_match: false }
    }

    /// The next order that the window itself has to carry out.
    pub(super) fn poll(&mut self) -> Option<Order> {
        loop {
            match self.orders.try_recv().ok()? {
                Order::Show(news) => self.news = news,
                order => return Some(order),
            }
        }
    }

    /// Call it after each frame that has shown the match.
    pub(super) fn note_match_shown(&mut self) {
        if !std::mem::replace(&mut self.has_shown_match, true) {
            Report::Ready.send();
        }
    }

    /// Reports what the next window needs, and keeps the last picture up until that one shows. The
    /// program then exits without leaving the room, whose seat is the next window's.
    pub(super) fn hand_over(self, token: Option<String>, debugger: PanelSettings) -> ! {
        let (width, height) = macroquad::miniquad::window::screen_size();
        let size = [width as u32, height as u32];
        let placement =
            placement::corner(self.handle).map(|corner| WindowPlacement { corner, size });
        let memory = Memory { token, debugger, placement };
        Report::Memory(serde_json::to_string(&memory).unwrap_or_default()).send();
        self.orders.iter().find(|order| *order == Order::Stop);
        std::process::exit(0)
    }

    pub(super) fn draw(&self, hud: &Hud) {
        let [width, height] = hud.size();
        match &self.news {
            Some(BuildNews::Building) => {
                hud.text("Building…", [width - 6.0, 4.0], Align::Right, Color::GOLD);
            }
            Some(BuildNews::Failed(error)) => {
                let lines = Vec::from_iter(error.lines().take((height / 2.0 / LINE) as usize));
                hud.rect(
                    [0.0, 0.0, width + 1.0, lines.len() as f32 * LINE + 8.0],
                    Color::INK.faded(0.9),
                );
                for (row, line) in (0u8..).zip(lines) {
                    let color = if row == 0 { Color::RED } else { Color::WHITE };
                    let at = [6.0, 4.0 + f32::from(row) * LINE];
                    hud.text(&hud.shorten(line, width - 12.0), at, Align::Left, color);
                }
            }
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiled_windows_fit_the_screen_and_never_overlap() {
        for (count, screen) in
            (1..=9).flat_map(|count| [(count, [1920, 1080]), (count, [800, 600])])
        {
            let tiles =
                Vec::from_iter((0..count).map(|at| WindowPlacement::tiled([at, count], screen)));
            for (at, tile) in tiles.iter().enumerate() {
                let end = |tile: &WindowPlacement, axis: usize| tile.corner[axis] + tile.size[axis];
                assert!((0..2).all(|axis| end(tile, axis) <= screen[axis]), "{tile:?}");
                let is_apart = |other| (0..2).any(|axis| end(other, axis) <= tile.corner[axis]);
                assert!(tiles[..at].iter().all(is_apart), "{tiles:?}");
            }
        }
    }
}
