//! Text as people save it, compare it and are shown it.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

/// Lower case letters and digits only, so that case and separators never matter.
pub(crate) fn normalise(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `word`, or its singular, is among the words of `list`.
pub(crate) fn is_listed(word: &[u8], list: &str) -> bool {
    list.split_whitespace()
        .any(|listed| matches!(word.strip_prefix(listed.as_bytes()), Some(b"" | b"s")))
}

/// Escapes whatever could move a terminal's cursor or reorder its text, and cuts endless text.
pub(crate) fn printable(text: &str) -> String {
    ledgehop_core::printable(&shorten(text, 2000))
}

/// A user's word as it appears in a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", shorten(text, 60))
}

fn shorten(text: &str, max_chars: usize) -> Cow<'_, str> {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// `count` and its noun, which takes an s unless there is one.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Decodes as a byte order mark says, or else as UTF-8 or Windows-1252, which covers Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Replacing what is not UTF-8 would lose the files that a Latin-1 map names.
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, _, _) = unmarked.decode(bytes);
    text
}

/// Drops the Ctrl-Z that DOS tools end a file with. After UTF-16 it is half a character.
pub(crate) fn trim_end_of_file(text: &str) -> &str {
    text.trim_end_matches(['\u{1a}', char::REPLACEMENT_CHARACTER])
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`, as RGBA.
pub(crate) fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
