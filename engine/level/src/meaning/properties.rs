//! Reading the properties that any label can have.

use crate::raw::Labels;
use crate::text::normalise;

/// Whether a property's value switches it on.
pub(crate) fn is_on(value: &str) -> bool {
    ["true", "yes", "on"].iter().any(|on| value.trim().eq_ignore_ascii_case(on))
}

/// The values of the properties that say what something is, such as `type`.
pub(crate) fn kinds(labels: &Labels) -> impl Iterator<Item = &String> {
    let kinds = labels.properties.iter().filter(|(name, _)| is_kind_property(&normalise(name)));
    kinds.map(|(_, value)| value)
}

pub(super) fn is_kind_property(name: &str) -> bool {
    matches!(name, "type" | "kind" | "class" | "material" | "tiletype" | "collisiontype" | "tag")
}
