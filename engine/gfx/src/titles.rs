//! Names as they are shown, in English.

use ledgehop_core::Setting;

/// A mode's or level's name as a heading.
pub(crate) fn titled(name: &str) -> String {
    let mut letters = if name == "coop" { "co-op" } else { name }.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A mode as a heading, with its level unless that is empty.
pub(crate) fn mode_on_level(mode: &str, level: &str) -> String {
    if level.is_empty() { titled(mode) } else { format!("{} on {}", titled(mode), titled(level)) }
}

/// An option's or a choice's label.
pub(crate) fn label_of(setting: Setting) -> String {
    setting.label().map_or_else(|| labelled(setting.name()), String::from)
}

/// A name from a file or from code, as a label.
pub(crate) fn labelled(name: &str) -> String {
    titled(&name.replace(['-', '_'], " "))
}

/// One of a setting's values, as the menus show it.
pub(crate) fn value_text(setting: Setting, value: i32) -> String {
    setting.text_of(value).map_or_else(|| titled(&setting.word(value)), String::from)
}

/// An error's words as a sentence.
pub(crate) fn sentence(words: &str) -> String {
    titled(words) + "."
}

/// How long ago a time was, such as "5 min ago", in English for [`Hud::translate`](crate::Hud::translate).
/// The time is in seconds since 1970.
pub fn time_since(unix_time: u64) -> String {
    age(ledgehop_platform::time::unix_time().saturating_sub(unix_time))
}

fn age(seconds: u64) -> String {
    match seconds / 60 {
        0 => "just now".into(),
        minutes @ 1..120 => format!("{minutes} min ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
