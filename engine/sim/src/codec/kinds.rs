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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mark_keeps_the_name_that_replays_store() {
        let stored = [
            (Kind::Bool, "\0a"),
            (Kind::Unsigned, "\0b"),
            (Kind::Single, "\0c"),
            (Kind::Double, "\0d"),
            (Kind::Char, "\0e"),
            (Kind::Text, "\0f"),
            (Kind::Bytes, "\0g"),
            (Kind::Option, "\0h"),
            (Kind::Unit, "\0i"),
            (Kind::Map, "\0j"),
            (Kind::Variant, "\0k"),
        ];
        for (kind, name) in stored {
            let marked = Tree::Record(Arc::new(vec![name.to_owned()]), [Tree::Int(7)].into());
            assert_eq!(kind.mark(Tree::Int(7)), marked);
            assert_eq!(Kind::of(&marked), Some((kind, &Tree::Int(7))));
        }
    }
}
