//! Marks that say what kind of value a part of a tree is.
//!
//! A reader usually knows from its type. One for a tagged, untagged or flattened enum asks the data,
//! so a state that has such a thing is marked throughout. A mark is a record of one field.

use std::sync::{Arc, LazyLock};

use super::tree::{Names, Tree};

/// No field of a struct starts with this.
const PREFIX: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Bool,
    Unsigned,
    Single,
    Double,
    Char,
    Text,
    Bytes,
    Option,
    Unit,
    Map,
    /// It holds the variant's name, and any content.
    Variant,
}

impl Kind {
    /// The order is stored in replays.
    const ALL: [Self; 11] = [
        Self::Bool,
        Self::Unsigned,
        Self::Single,
        Self::Double,
        Self::Char,
        Self::Text,
        Self::Bytes,
        Self::Option,
        Self::Unit,
        Self::Map,
        Self::Variant,
    ];

    pub(super) fn mark(self, tree: Tree) -> Tree {
        Tree::Record(NAMES[self as usize].clone(), [tree].into())
    }

    /// A marked tree's kind, and what is under the mark.
    pub(super) fn of(tree: &Tree) -> Option<(Self, &Tree)> {
        let Tree::Record(names, fields) = tree else { return None };
        names.first().filter(|name| name.starts_with(PREFIX))?;
        let at = NAMES.iter().position(|known| known == names)?;
        Some((Self::ALL[at], fields.first()?))
    }
}

static NAMES: LazyLock<[Names; Kind::ALL.len()]> = LazyLock::new(|| {
    Kind::ALL.map(|kind| Arc::new(vec![format!("{PREFIX}{}", char::from(b'a' + kind as u8))]))
});
