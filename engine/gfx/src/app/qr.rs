//! A QR code on the HUD.

use qrcodegen::{QrCode, QrCodeEcc};

use crate::{Color, Hud};

/// The blank border that scanners need, in modules.
const QUIET: i32 = 4;
/// A scanner needs black on white, so these are colours that no theme replaces.
const PAPER: Color = Color::rgb(0xFEFEFE);
const PRINT: Color = Color::rgb(0);
const MOST_WIDTH: i32 = 150;

pub(super) struct Qr {
    pub(super) text: String,
    code: QrCode,
    most_width: i32,
}

impl Qr {
    pub(super) fn new(text: &str) -> Option<Self> {
        let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
        Some(Self { text: text.into(), code, most_width: MOST_WIDTH })
    }

    /// Makes it no wider than `room`, as far as it can be made smaller.
    pub(super) fn fit_within(&mut self, room: f32) {
        self.most_width = MOST_WIDTH.min(room as i32);
    }

    fn module(&self) -> i32 {
        (self.most_width / (self.code.size() + 2 * QUIET)).max(1)
    }

    /// Its width and height on the HUD.
    pub(super) fn size(&self) -> f32 {
        ((self.code.size() + 2 * QUIET) * self.module()) as f32
    }

    pub(super) fn draw(&self, hud: &Hud, [left, top]: [f32; 2]) {
        hud.rect([left, top, self.size(), self.size()], PAPER);
        let module = self.module() as f32;
        for y in 0..self.code.size() {
            for x in (0..self.code.size()).filter(|&x| self.code.get_module(x, y)) {
                let [across, down] = [x, y].map(|at| (at + QUIET) as f32 * module);
                hud.rect([left + across, top + down, module, module], PRINT);
            }
        }
    }
}
