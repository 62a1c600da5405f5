//! A room's code.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Refusal, RefusalCode};

/// No two look alike, and with no vowels they spell nothing.
const ALPHABET: &[u8; 22] = b"BCDFGHJKMNPRTVWXYZ3479";
const LENGTH: usize = 6;
/// What a sentence may put after a code or a link, and a chat program then copies with it.
pub(crate) const PUNCTUATION: [char; 10] = ['.', ',', ';', ':', '!', '?', ')', '>', '"', '\''];

/// Names a room on a server that has many. For a private room it is the only way in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Code([u8; LENGTH]);

impl Code {
    /// One of the 113 million, from a random number.
    pub(crate) fn from_bits(mut bits: u64) -> Self {
        let base = ALPHABET.len() as u64;
        Self([(); LENGTH].map(|()| {
            let letter = ALPHABET[(bits % base) as usize];
            bits /= base;
            letter
        }))
    }

    /// A token that names its room, so that a client which knows nothing of codes can come back.
    pub(crate) fn put_on(self, token: &str) -> String {
        format!("{self}-{token}")
    }

    pub(crate) fn on_token(token: &str) -> Option<Self> {
        token.split_once('-')?.0.parse().ok()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&letter| f.write_char(letter.into()))
    }
}

impl FromStr for Code {
    type Err = Refusal;

    /// Case, spaces and dashes do not matter, nor the `#` of a link, nor punctuation at the end.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.trim().trim_end_matches(PUNCTUATION);
        let letters = text.chars().filter(|it| !it.is_whitespace() && !"-#".contains(*it));
        let known = |letter: char| {
            ALPHABET.iter().copied().find(|&it| char::from(it) == letter.to_ascii_uppercase())
        };
        let letters: Option<Vec<u8>> = letters.take(LENGTH + 1).map(known).collect();
        letters.and_then(|letters| letters.try_into().ok()).map(Self).ok_or_else(|| {
            let alphabet = String::from_utf8_lossy(ALPHABET);
            let message = format!("no room has that code; a code is {LENGTH} of {alphabet}");
            RefusalCode::UnknownRoom.because(message)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        for typed in ["BCD347", "bcd347", " bcd 347\n", "#BCD-347", "BCD347!) "] {
            assert_eq!(typed.parse::<Code>().unwrap().to_string(), "BCD347");
        }
        for wrong in ["", "BCD34", "BCD3477", "BCD340", "BCD34ß", "../347"] {
            assert_eq!(wrong.parse::<Code>().unwrap_err().code, "unknown_room");
        }
    }

    #[test]
    fn codes_have_no_look_alikes_and_every_letter_is_random() {
        let codes = (0..2000u64).map(|n| Code::from_bits(n.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
        let codes = Vec::from_iter(codes.map(|code| code.to_string()));
        for place in 0..6 {
            let letters = codes.iter().map(|code| code.as_bytes()[place]);
            let letters = std::collections::BTreeSet::from_iter(letters);
            assert_eq!(letters.len(), 22);
            assert!(b"0OQ1IL25S68".iter().all(|letter| !letters.contains(letter)));
        }
    }
}
