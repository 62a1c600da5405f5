//! Which mode is being played.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Free,
    Race,
    Tag,
    Coop,
}

impl Kind {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        match name {
            "free" => Ok(Self::Free),
            "race" => Ok(Self::Race),
            "tag" => Ok(Self::Tag),
            "coop" => Ok(Self::Coop),
            _ => Err(format!("this version has no mode {name:?}")),
        }
    }

    pub fn rounds(self) -> u8 {
        match self {
            Self::Race => 3,
            Self::Tag => 2,
            Self::Free | Self::Coop => 1,
        }
    }
}
