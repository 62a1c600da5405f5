//! A room's options and its players' choices.

use std::collections::BTreeMap;

use crate::{limits, text};

/// Values by the names of their [`Setting`]s, as they are typed: `"first-to"` to `"5"`.
pub type Picks = BTreeMap<String, String>;

/// One of a game's [options](crate::Game::OPTIONS) or [choices](crate::Game::CHOICES). The rules read
/// its value as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    name: &'static str,
    /// The words for the values from 0 up, or none if they are typed as numbers.
    words: &'static [&'static str],
    least: i32,
    most: i32,
    /// With `None`, the values are dealt out in order of slot.
    usual: Option<i32>,
    /// With none, it is shown in all.
    modes: &'static [&'static str],
    /// The name of a switch among the options, without which it is not shown.
    switch: Option<&'static str>,
    label: Option<&'static str>,
    /// The values that the menus offer, each with its text. With none, they offer all.
    shown: &'static [(i32, &'static str)],
}

impl Setting {
    /// A whole number from `least` to `most`, of which there may be up to 1,000.
    ///
    /// # Panics
    /// If there are more, if `default` is not among them, or if `name` is over 64 bytes. In a
    /// constant, that stops the build.
    pub const fn number(name: &'static str, least: i32, most: i32, default: i32) -> Self {
        assert!(least <= default && default <= most, "the default must be in the range");
        assert!(most.abs_diff(least) < limits::SETTING_VALUES, "a setting has at most 1000 values");
        assert!(name.len() <= limits::LABEL_BYTES, "a setting's name has at most 64 bytes");
        let usual = Some(default);
        Self {
            name,
            words: &[],
            least,
            most,
            usual,
            modes: &[],
            switch: None,
            label: None,
            shown: &[],
        }
    }

    /// One of some words, whose value is its place among them. The first is the default.
    ///
    /// # Panics
    /// If there are none or over 1,000, or if `name` is over 64 bytes.
    pub const fn one_of(name: &'static str, words: &'static [&'static str]) -> Self {
        Self { words, ..Self::number(name, 0, words.len() as i32 - 1, 0) }
    }

    /// `off` or `on`, whose values are 0 and 1.
    pub const fn switch(name: &'static str, default: bool) -> Self {
        Self { usual: Some(default as i32), ..Self::one_of(name, &["off", "on"]) }
    }

    /// The same choice, with those who have not chosen spread over its values, as teams are.
    #[must_use]
    pub const fn spread(self) -> Self {
        Self { usual: None, ..self }
    }

    /// The same, shown in the menus and the lobby only in these modes.
    #[must_use]
    pub const fn for_modes(self, modes: &'static [&'static str]) -> Self {
        Self { modes, ..self }
    }

    /// The same, shown only while `option`, which is a [switch](Setting::switch), is on.
    #[must_use]
    pub const fn only_with(self, option: Self) -> Self {
        Self { switch: Some(option.name), ..self }
    }

    /// The same, with its own label in the menus. If any `values` are given, the menus offer only
    /// those, each under its text. That text can also be typed in place of the value.
    ///
    /// ```
    /// # use ledgehop_sim::Setting;
    /// const LAPS: Setting =
    ///     Setting::number("laps", 1, 99, 3).shown_as("Length", &[(1, "Short"), (3, "Normal")]);
    /// ```
    #[must_use]
    pub const fn shown_as(
        self,
        label: &'static str,
        values: &'static [(i32, &'static str)],
    ) -> Self {
        Self { label: Some(label), shown: values, ..self }
    }

    /// The label that [`Setting::shown_as`] has given it.
    pub const fn label(self) -> Option<&'static str> {
        self.label
    }

    /// The values that the menus offer.
    pub fn offered(self) -> Vec<i32> {
        match self.shown {
            [] => (self.least..=self.most).collect(),
            shown => shown.iter().map(|&(value, _)| value).collect(),
        }
    }

    /// The text that [`Setting::shown_as`] has given a value.
    pub fn text_of(self, value: i32) -> Option<&'static str> {
        self.shown.iter().find(|(known, _)| *known == value).map(|&(_, text)| text)
    }

    pub(crate) fn applies_to(self, mode: &str, options: &Picks) -> bool {
        let is_on = |name| options.get(name).is_some_and(|value| value == "on");
        self.is_for(mode) && self.switch.is_none_or(is_on)
    }

    /// Whether it is shown in the mode of this name; see [`Setting::for_modes`].
    pub fn is_for(self, mode: &str) -> bool {
        self.modes.is_empty() || self.modes.contains(&mode)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The [word](Setting::word) for each value that it may have, from the least.
    pub fn words(self) -> Vec<String> {
        (self.least..=self.most).map(|value| self.word(value)).collect()
    }

    /// Its value among `picks`, or else its default. For a [spread](Setting::spread) choice, whose
    /// default depends on the player, use [`PlayerInfo::choice`](crate::PlayerInfo::choice).
    pub fn value_in(self, picks: &Picks) -> i32 {
        value_of(self, Some(picks), 0)
    }

    /// One value as it is typed.
    pub fn word(self, value: i32) -> String {
        let word = usize::try_from(value).ok().and_then(|at| self.words.get(at));
        word.map_or_else(|| value.to_string(), |&word| word.into())
    }

    fn parse(&self, typed: &str) -> Option<i32> {
        // The rules read settings on every tick, and a room keeps them in this spelling.
        if let Some(at) = self.words.iter().position(|&word| word == typed) {
            return Some(at as i32);
        }
        let typed = typed.trim();
        if let Some(&(value, _)) =
            self.shown.iter().find(|(_, text)| text.eq_ignore_ascii_case(typed))
        {
            return Some(value).filter(|value| (self.least..=self.most).contains(value));
        }
        if self.words.is_empty() {
            return typed.parse().ok().filter(|value| (self.least..=self.most).contains(value));
        }
        self.words.iter().position(|word| word.eq_ignore_ascii_case(typed)).map(|at| at as i32)
    }
}

/// The value in `picks`, or else the default for a player in `slot`.
#[inline]
pub(crate) fn value_of(setting: Setting, picks: Option<&Picks>, slot: u8) -> i32 {
    // There are few picks, and most names differ in length, so a scan is quicker than a search.
    let pick = picks.and_then(|picks| picks.iter().find(|(name, _)| *name == setting.name));
    let dealt = || setting.least + i32::from(slot) % (setting.most - setting.least + 1);
    pick.and_then(|(_, typed)| setting.parse(typed)).or(setting.usual).unwrap_or_else(dealt)
}

/// Every one of `settings` with its value in `picks`, or its default.
pub fn complete(settings: &[Setting], picks: &Picks, slot: u8) -> Picks {
    let word = |setting: Setting| setting.word(value_of(setting, Some(picks), slot));
    settings.iter().map(|&setting| (setting.name.into(), word(setting))).collect()
}

/// Checks a name and a value that were typed, and gives them in their usual spelling.
///
/// # Errors
/// A sentence that lists what there is. `kind` is `option` or `choice`.
pub fn check_pick(
    settings: &[Setting],
    kind: &str,
    name: &str,
    typed: &str,
) -> Result<(String, String), String> {
    let Some(setting) = settings.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
    else {
        let name = text::cut(name, limits::LABEL_BYTES);
        let known = Vec::from_iter(settings.iter().map(|setting| setting.name)).join(", ");
        let known = if known.is_empty() { "none" } else { &known };
        return Err(format!("this game has no {kind} {name:?}; it has {known}"));
    };
    let Setting { name, words, least, most, .. } = *setting;
    match setting.parse(typed) {
        Some(value) => Ok((name.into(), setting.word(value))),
        None if words.is_empty() => Err(format!("{name} is a number from {least} to {most}")),
        None => Err(format!("{name} is one of {}", words.join(", "))),
    }
}

/// The same for all of `picks`.
///
/// # Errors
/// As for [`check_pick`].
pub fn check_picks(settings: &[Setting], kind: &str, picks: &Picks) -> Result<Picks, String> {
    picks.iter().map(|(name, typed)| check_pick(settings, kind, name, typed)).collect()
}

/// Those of `picks` that are right for these settings. The rest may be for another game.
pub fn sound_picks(settings: &[Setting], picks: &Picks) -> Picks {
    picks.iter().filter_map(|(name, typed)| check_pick(settings, "", name, typed).ok()).collect()
}

/// Whether a host that keeps to the limits could have made them.
pub fn is_within_limits(picks: &Picks) -> bool {
    let is_short = |text: &String| text.len() <= limits::LABEL_BYTES;
    picks.len() <= limits::SETTINGS
        && picks.iter().all(|(name, word)| is_short(name) && is_short(word))
}
