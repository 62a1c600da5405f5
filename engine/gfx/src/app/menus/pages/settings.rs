//! The page of a player's own settings.

use ledgehop_core::limits::{INPUT_DELAY_TICKS, NAME_CHARS};
use ledgehop_core::{Command, InputDelay, TICKS_PER_SECOND};

use super::rows::hide_address;
use crate::app::menus::context::{Context, Page};
use crate::draw::TextSize;
use crate::preferences::{LOUDEST, Preferences};
use crate::{Screen, Ui};

const AS_THE_SYSTEM: &str = "Automatic";

#[derive(Default)]
pub(super) struct SettingsPage {
    /// A name is saved as it is typed, and the room hears of it when the page is left.
    is_renamed: bool,
    /// Each language's code and its own name for itself, which takes a moment to read.
    languages: Vec<(String, String)>,
}

impl Page for SettingsPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        let saved = cx.preferences.value.clone();
        let mut name = cx.launch.player_name(&saved).to_owned();
        ui.field("Name", &mut name, NAME_CHARS);
        if name != cx.launch.player_name(&saved) {
            self.is_renamed = true;
            cx.launch.flags.name = None;
            cx.save(|preferences| preferences.name = name);
        }
        if let Some(avatar) = ui.avatar("Avatar", worn_avatar(cx)) {
            cx.save(|preferences| preferences.pick_avatar(avatar));
            identify(avatar, cx);
        }
        self.language(ui, cx);
        accessibility(ui, cx);
        if let Some(volume) = ui.number("Sound", saved.sound.into(), 0..=LOUDEST.into()) {
            cx.save(|preferences| preferences.sound = volume as u8);
        }
        if let Some(volume) = ui.number("Music", saved.music.into(), 0..=LOUDEST.into()) {
            cx.save(|preferences| preferences.music = volume as u8);
        }
        input_delay(ui, cx);
        if !ui.hud.is_touch {
            cx.nav.link_page(ui, "Keys", Screen::Keys);
        }
        hide_address(ui, cx);
        "Settings"
    }

    fn leave(&mut self, cx: &mut Context) {
        if std::mem::take(&mut self.is_renamed) {
            identify(worn_avatar(cx), cx);
        }
    }
}

impl SettingsPage {
    fn language(&mut self, ui: Ui, cx: &mut Context) {
        let catalogue = &cx.program.languages;
        if self.languages.is_empty() {
            let named =
                catalogue.codes().into_iter().map(|code| (code.into(), catalogue.name_of(code)));
            self.languages = std::iter::once(Default::default()).chain(named).collect();
        }
        let saved = &cx.preferences.value.language;
        let current =
            self.languages.iter().find(|(code, _)| code == saved).unwrap_or(&self.languages[0]);
        let name = |(code, name): &(String, String)| {
            if code.is_empty() { ui.hud.translate(AS_THE_SYSTEM) } else { name.clone() }
        };
        if let Some((code, _)) = ui.select("Language", current, &self.languages, name) {
            cx.save(|preferences| preferences.language = code);
        }
    }
}

fn accessibility(ui: Ui, cx: &mut Context) {
    const SIZES: [TextSize; 3] = [TextSize::Small, TextSize::Normal, TextSize::Large];
    const MOTIONS: [Option<bool>; 3] = [None, Some(false), Some(true)];
    let Preferences { text_size, reduce_motion, captions, shake, .. } = cx.preferences.value;
    if let Some(at) = ui.choice("Text size", text_size as usize, &["Small", "Normal", "Large"]) {
        cx.save(|preferences| preferences.text_size = SIZES[at]);
    }
    let motion = reduce_motion.map_or(0, |is_reduced| 1 + usize::from(is_reduced));
    if let Some(at) = ui.choice("Less flashing and motion", motion, &[AS_THE_SYSTEM, "Off", "On"]) {
        cx.save(|preferences| preferences.reduce_motion = MOTIONS[at]);
    }
    let shaking = if cx.room.is_controller() { "Vibration" } else { "Screen shake" };
    if let Some(at) = ui.choice(shaking, shake.into(), &["Off", "On"]) {
        cx.save(|preferences| preferences.shake = at == 1);
    }
    if let Some(at) = ui.choice("Show sounds", captions.into(), &["Off", "On"]) {
        cx.save(|preferences| preferences.captions = at == 1);
    }
}

fn input_delay(ui: Ui, cx: &mut Context) {
    let fixed = (0..=INPUT_DELAY_TICKS).map(|ticks| Some(InputDelay::Ticks(ticks)));
    let delays = Vec::from_iter([None, Some(InputDelay::Auto)].into_iter().chain(fixed));
    let name = |delay: &Option<InputDelay>| match *delay {
        None => ui.hud.translate("Default"),
        Some(InputDelay::Ticks(ticks)) => {
            ui.hud.translate(&format!("{} ms", u64::from(ticks) * 1000 / TICKS_PER_SECOND))
        }
        Some(_) => ui.hud.translate("Automatic"),
    };
    let current = cx.launch.flags.input_delay.or(cx.preferences.value.input_delay);
    if let Some(delay) = ui.select("Input delay", &current, &delays, name) {
        cx.launch.flags.input_delay = None;
        cx.save(|preferences| preferences.input_delay = delay);
    }
}

/// A room gives a free avatar to someone who has picked none.
fn worn_avatar(cx: &Context) -> u8 {
    match cx.preferences.value.avatar {
        0 => cx.room.seated_at(0).map_or(0, |(_, given)| given),
        picked => picked % crate::draw::AVATARS,
    }
}

fn identify(avatar: u8, cx: &mut Context) {
    cx.room.command(Command::Identify(cx.launch.player_name(&cx.preferences.value).into(), avatar));
}
