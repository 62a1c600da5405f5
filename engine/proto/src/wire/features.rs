//! Additions to the protocol. A client lists those it has in its join, and the welcome lists those
//! that both sides have. A first-release peer lists none.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The host reports its standing, and says `merged` when it gives way to a rival.
    Healing,
    /// The client can tag its packets, and so share the lobby's port.
    OnePort,
    /// The host holds votes.
    Votes,
    /// Deltas follow the ids in lists.
    Keys,
    /// Packets are brief, updates may be steps, and inputs are passed on early.
    Steps,
}

impl Feature {
    const ALL: [Self; 5] = [Self::Healing, Self::OnePort, Self::Votes, Self::Keys, Self::Steps];

    fn wire_name(self) -> &'static str {
        match self {
            Self::Healing => "healing",
            Self::OnePort => "one_port",
            Self::Votes => "votes",
            Self::Keys => "keys",
            Self::Steps => "steps",
        }
    }
}

/// The features that a peer listed and this release knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Features(Vec<Feature>);

impl Features {
    pub(crate) fn all() -> Self {
        Self(Feature::ALL.into())
    }

    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.0.contains(&feature)
    }
}

impl From<Vec<String>> for Features {
    fn from(names: Vec<String>) -> Self {
        let is_named = |feature: &Feature| names.iter().any(|name| name == feature.wire_name());
        Self(Feature::ALL.into_iter().filter(is_named).collect())
    }
}

impl From<Features> for Vec<String> {
    fn from(features: Features) -> Self {
        features.0.into_iter().map(|feature| feature.wire_name().into()).collect()
    }
}
