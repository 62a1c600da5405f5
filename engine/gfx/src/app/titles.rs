//! Names as they are shown.

/// A mode's or level's name as a heading.
pub(super) fn titled(name: &str) -> String {
    let mut letters = if name == "coop" { "co-op" } else { name }.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A mode as a heading, with its level unless that is empty.
pub(super) fn mode_on_level(mode: &str, level: &str) -> String {
    if level.is_empty() { titled(mode) } else { format!("{} on {}", titled(mode), titled(level)) }
}

/// An option's or a choice's name as a label.
pub(super) fn labelled(name: &str) -> String {
    titled(&name.replace(['-', '_'], " "))
}

/// An error's words as a sentence.
pub(super) fn sentence(words: &str) -> String {
    titled(words) + "."
}
