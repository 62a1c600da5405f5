//! Keeps users' text as text.

/// Characters that act on a terminal or reorder what follows them.
pub fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control characters written as escapes, so that it is safe in a log or a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_active(character) {
            safe.extend(character.escape_default())
        } else {
            safe.push(character)
        }
    }
    safe
}

/// Refuses `text` if it has more than `most` characters.
pub fn check_length(what: &str, text: &str, most: usize) -> Result<(), String> {
    match text.chars().nth(most) {
        Some(_) => Err(format!("{what} has at most {most} characters")),
        None => Ok(()),
    }
}

/// The first `most` characters of `text`.
pub fn cut(text: &str, most: usize) -> String {
    text.chars().take(most).collect()
}

/// The number, from 1, and the text of the line that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> (usize, &str) {
    let before = &text.as_bytes()[..offset.min(text.len())];
    let index = before.iter().filter(|&&byte| byte == b'\n').count();
    (index + 1, text.lines().nth(index).unwrap_or_default().trim())
}

/// The item whose name is `typed`, or failing that the first whose name differs only in case.
pub fn find_named<'a, T>(items: &'a [T], name: impl Fn(&T) -> &str, typed: &str) -> Option<&'a T> {
    let exact = items.iter().find(|item| name(item) == typed);
    exact.or_else(|| items.iter().find(|item| name(item).eq_ignore_ascii_case(typed)))
}

/// A file's name without its folder, which is nobody else's business.
pub fn short_name(source: &str) -> &str {
    source.rsplit(['/', '\\']).next().unwrap_or(source)
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_are_shown_and_other_text_is_whole() {
        assert_eq!(super::printable("a\x1b[2J\n\u{202E}Ж🦊"), "a\\u{1b}[2J\\n\\u{202e}Ж🦊");
    }
}
