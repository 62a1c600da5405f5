//! What a tile's labels say of its slope. Every project has its own convention.

use super::words::{has_any, has_only, separate_words};
use super::{COLLISION, is_on, kinds};
use crate::raw::Labels;
use crate::text::{is_listed, normalise};

pub(super) const SLOPES: &str = "slope sloped ramp incline";
const NOT_SLOPED: &str = "false no off none null flat full all solid block square";

/// Which corner of a tile a slope fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Corner {
    pub(crate) is_right: bool,
    pub(crate) is_ceiling: bool,
}

/// The edge of a tile from which heights are measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Baseline {
    Top,
    Unsaid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StatedSlope {
    /// The surface at the left and right edges, in pixels or as fractions of the tile.
    Heights([f64; 2], Baseline),
    /// As `up_right`.
    Plain(Corner),
    /// As `left` or `45`, which mean opposite things in different projects.
    Likely(Corner),
    /// As `true`.
    NoDirection,
}

/// Whether a property is about a tile's slope, as `slope`, `slope_dir` and `nez:isSlope` are.
pub(super) fn is_slope_property(name: &str) -> bool {
    const ASPECTS: &str = "slope sloped ramp incline is has nez tile type kind dir direction angle \
                           shape left right up down top bottom height y start end";
    let is_aspect = |word: &Vec<u8>| is_listed(word, ASPECTS);
    has_any(name, SLOPES) && separate_words(name).iter().all(is_aspect)
}

/// What the labels say, if they call the tile a slope.
pub(crate) fn stated_slope(labels: &Labels) -> Option<StatedSlope> {
    let mut texts = Vec::new();
    for (name, value) in labels.properties.iter().filter(|(name, _)| is_slope_property(name)) {
        let is_off = value.trim().is_empty() || has_only(value, NOT_SLOPED) || value.trim() == "0";
        match is_off {
            // A tile's class may give every tile a direction, beside the switch that is off.
            true if has_only(name, SLOPES) => return None,
            true => {}
            false => texts.push(if is_on(value) { name } else { value }),
        }
    }
    let names = [&labels.class, &labels.name].into_iter().chain(&labels.tags).chain(kinds(labels));
    let names = names.chain(labels.properties.get(COLLISION));
    texts.extend(names.filter(|name| has_any(name, SLOPES)));
    if texts.is_empty() {
        return None;
    }
    let facings = labels.properties.iter().filter(|it| has_only(it.0, "facing dir direction"));
    texts.extend(facings.map(|(_, value)| value));
    let of_texts = || texts.iter().find_map(|text| of_numbers(text).or_else(|| of_words(text)));
    Some(edge_heights(labels).or_else(of_texts).unwrap_or(StatedSlope::NoDirection))
}

/// Heights in a property for each edge, such as `left_y` and `right_y`.
fn edge_heights(labels: &Labels) -> Option<StatedSlope> {
    let at = |sides| {
        labels.properties.iter().find_map(|(name, value)| {
            let is_height = has_any(name, "slope top y height floor h") || has_only(name, sides);
            let height = number(value).filter(|_| is_height && has_any(name, sides))?;
            Some((name, height))
        })
    };
    let ((name, left), (_, right)) = (at("left l start")?, at("right r end")?);
    // The Nez framework documents its `slopeTopLeft` as a distance from the top.
    let is_from_top = normalise(name).contains("slopetop");
    Some(StatedSlope::Heights(
        [left, right],
        if is_from_top { Baseline::Top } else { Baseline::Unsaid },
    ))
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// An angle or a gradient, or a list of heights from left to right.
fn of_numbers(text: &str) -> Option<StatedSlope> {
    let parts = text.split([',', ';', ' ', '[', ']', '(', ')']).filter(|part| !part.is_empty());
    match parts.map(number).collect::<Option<Vec<_>>>()?[..] {
        [] => None,
        [angle] => {
            let is_right = angle.rem_euclid(180.0) < 90.0;
            Some(StatedSlope::Likely(Corner { is_right, is_ceiling: false }))
        }
        [left, .., right] => Some(StatedSlope::Heights([left, right], Baseline::Unsaid)),
    }
}

fn of_words(text: &str) -> Option<StatedSlope> {
    let has = |list| has_any(text, list);
    let is_ceiling = has("ceiling ceil roof top tl tr topleft topright");
    let corner = |is_right| Corner { is_right, is_ceiling };
    let is_up = has("up upright upleft rising rise ascending uphill") || text.trim() == "/";
    let is_down = has("down downright downleft falling descending downhill") || text.trim() == "\\";
    let is_right = has("right r br tr upright downright topright bottomright east ne se");
    let is_left = has("left l bl tl upleft downleft topleft bottomleft west nw sw");
    Some(match (is_up, is_down, is_left != is_right) {
        (true, false, has_side) => StatedSlope::Plain(corner(is_right || !has_side)),
        (false, true, false) => StatedSlope::Plain(corner(false)),
        // `down_right` is a way down to some, and the corner that is filled to others.
        (false, true, true) => StatedSlope::Likely(corner(is_left)),
        (false, false, true) => StatedSlope::Likely(corner(is_right)),
        _ => return None,
    })
}
