//! Writes English phrases in one language.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use super::catalogue::{Catalogue, ENGLISH, PSEUDO};
use super::phrase_index::{Match, PhraseIndex};

/// A phrase within a phrase is followed this far, which bounds the work for text from the network.
const DEEPEST: u8 = 3;

pub(crate) struct Translator {
    pub(crate) code: &'static str,
    index: PhraseIndex,
    bundle: FluentBundle<FluentResource>,
    /// The ids of the messages that have failed, and have been named in the log.
    failed: RefCell<BTreeSet<String>>,
}

fn lengthened(text: &str) -> Cow<'_, str> {
    let accented = |letter| "aeiou".find(letter).and_then(|at| "áéíóú".chars().nth(at));
    text.chars().flat_map(|letter| [Some(letter), accented(letter)]).flatten().collect()
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b".:/+-".contains(&byte))
}

fn with_first(text: &str, change: fn(&str) -> String) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    change(first) + rest
}

impl Translator {
    /// Also gives a sentence on each thing that is broken or missing in the language's files.
    pub(crate) fn new(catalogue: &Catalogue, code: &'static str) -> (Self, Vec<String>) {
        let mut faults = Vec::new();
        let index = PhraseIndex::new(&catalogue.parse(ENGLISH, &mut faults));
        let mut bundle = catalogue.bundle(if code == PSEUDO { ENGLISH } else { code }, &mut faults);
        if code == PSEUDO {
            bundle.set_transform(Some(lengthened));
        }
        let missing = BTreeSet::from_iter(index.ids().filter(|id| !bundle.has_message(id)));
        if !missing.is_empty() {
            faults.push(format!(
                "the translation into {code} lacks {}",
                Vec::from_iter(missing).join(", ")
            ));
        }
        (Self { code, index, bundle, failed: RefCell::default() }, faults)
    }

    /// `None` if no English message has that form.
    pub(crate) fn translate(&self, phrase: &str) -> Option<String> {
        self.translate_within(phrase, DEEPEST)
    }

    fn translate_within(&self, phrase: &str, depth: u8) -> Option<String> {
        let exact = |phrase: &str| {
            self.index.matches(phrase).find_map(|found| self.write(found, phrase, depth))
        };
        exact(phrase).or_else(|| {
            // An error has no capital and no full stop, until it is shown as a sentence.
            let words = phrase.strip_suffix('.')?;
            let translated =
                exact(&with_first(words, str::to_lowercase)).or_else(|| exact(words))?;
            Some(with_first(&translated, str::to_uppercase) + ".")
        })
    }

    /// `None` if a variable's text is not of the kind that its name asks for.
    fn write(&self, (id, values): Match, english: &str, depth: u8) -> Option<String> {
        let mut arguments = FluentArgs::new();
        for (name, text) in values {
            let inner = || self.translate_within(text, depth.checked_sub(1)?);
            let value = match name.trim_end_matches(|it: char| it.is_ascii_digit()) {
                "n" if !is_number(text) => return None,
                "n" => text.parse::<u32>().map_or(text.into(), FluentValue::from),
                "phrase" => inner()?.into(),
                "text" => inner().map_or(text.into(), FluentValue::from),
                _ => text.into(),
            };
            arguments.set(name, value);
        }
        let Some(pattern) = self.bundle.get_message(id).and_then(|message| message.value()) else {
            return Some(english.into());
        };
        let mut errors = Vec::new();
        let written = self.bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        let Some(error) = errors.first() else { return Some(written.into()) };
        if self.failed.borrow_mut().insert(id.into()) {
            tracing::warn!("{id} is broken in the translation into {}: {error}", self.code);
        }
        Some(english.into())
    }
}
