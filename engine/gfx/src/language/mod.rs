//! Translation, with Fluent. Code and servers write English. A phrase is looked up among the English
//! messages, and the message with the same id is then written in the player's language. So labels match
//! in `Theme::words` and `Menu::hide`, and plain clients read the same announcements, in every language.

mod catalogue;
mod phrase_index;
#[cfg(test)]
mod tests;
mod translator;

pub(crate) use catalogue::{Catalogue, ENGLISH};
pub(crate) use translator::Translator;
