//! The property `collision`, by which an author states what something is made of.

use super::mark::Meaning;
use crate::Material;
use crate::error::{Error, Result};
use crate::raw::Labels;
use crate::text::{normalise, quoted};
use crate::value::Value;

pub(crate) const COLLISION: &str = "collision";

/// What a value of the property means. `none` is art.
pub(crate) fn of_collision_value(word: &str) -> Option<Meaning> {
    Some(Meaning::Material(match normalise(word).as_str() {
        "solid" | "true" => Material::Solid,
        "oneway" => Material::OneWay,
        "hazard" => Material::Hazard,
        "ladder" => Material::Ladder,
        "water" => Material::Water,
        "none" | "false" => return Some(Meaning::Art),
        _ => return None,
    }))
}

/// What the property says, if it is set. An error calls its owner `subject`.
pub(crate) fn stated(labels: &Labels, subject: &dyn Fn() -> String) -> Result<Option<Meaning>> {
    let word = labels.values.get(COLLISION).and_then(Value::to_text);
    let Some(word) = word.filter(|word| !word.is_empty()) else { return Ok(None) };
    of_collision_value(&word).map(Some).ok_or_else(|| {
        Error::invalid(format!(
            "{}: field '{COLLISION}': {} is not one of solid, one_way, hazard, ladder, water, none",
            subject(),
            quoted(&word)
        ))
    })
}
