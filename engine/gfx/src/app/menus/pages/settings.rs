//! The page of a player's own settings.

use ledgehop_core::limits::{INPUT_DELAY_TICKS, NAME_CHARS};
use ledgehop_core::{Command, InputDelay, TICKS_PER_SECOND};

use super::rows::hide_address;
use crate::app::menus::context::{Context, Page};
use crate::preferences::LOUDEST;
use crate::{Screen, Ui};

#[derive(Default)]
pub(super) struct SettingsPage {
    /// A name is saved as it is typed, and the room hears of it when the page is left.
    is_renamed: bool,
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
            cx.save(|preferences| preferences.avatar = avatar);
            identify(avatar, cx);
        }
        if let Some(volume) = ui.number("Sound", saved.sound.into(), 0..=LOUDEST.into()) {
            cx.save(|preferences| preferences.sound = volume as u8);
        }
        if let Some(volume) = ui.number("Music", saved.music.into(), 0..=LOUDEST.into()) {
            cx.save(|preferences| preferences.music = volume as u8);
        }
        if let Some(shake) = ui.choice("Screen shake", saved.shake.into(), &["Off", "On"]) {
            cx.save(|preferences| preferences.shake = shake == 1);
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

fn input_delay(ui: Ui, cx: &mut Context) {
    let fixed = (0..=INPUT_DELAY_TICKS).map(|ticks| Some(InputDelay::Ticks(ticks)));
    let delays = Vec::from_iter([None, Some(InputDelay::Auto)].into_iter().chain(fixed));
    let name = |delay: &Option<InputDelay>| match *delay {
        None => "Default".into(),
        Some(InputDelay::Ticks(ticks)) => {
            format!("{} ms", u64::from(ticks) * 1000 / TICKS_PER_SECOND)
        }
        Some(_) => "Auto".into(),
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
        picked => picked,
    }
}

fn identify(avatar: u8, cx: &mut Context) {
    cx.room.command(Command::Identify(cx.launch.player_name(&cx.preferences.value).into(), avatar));
}
