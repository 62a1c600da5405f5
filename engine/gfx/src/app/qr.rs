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
}

impl Qr {
    pub(super) fn new(text: &str) -> Option<Self> {
        let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
        Some(Self { text: text.into(), code })
    }

    fn modules_across(&self) -> i32 {
        self.code.size() + 2 * QUIET
    }

    /// Its width and height on the HUD, which are no more than `room` if it can be made that small.
    pub(super) fn size_within(&self, room: f32) -> f32 {
        let module = (MOST_WIDTH.min(room as i32) / self.modules_across()).max(1);
        (module * self.modules_across()) as f32
    }

    pub(super) fn draw(&self, hud: &Hud, [left, top]: [f32; 2], size: f32) {
        hud.rect([left, top, size, size], PAPER);
        let module = size / self.modules_across() as f32;
        for y in 0..self.code.size() {
            for x in (0..self.code.size()).filter(|&x| self.code.get_module(x, y)) {
                let [across, down] = [x, y].map(|at| (at + QUIET) as f32 * module);
                hud.rect([left + across, top + down, module, module], PRINT);
            }
        }
    }
}
