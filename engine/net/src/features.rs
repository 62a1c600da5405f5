//! This crate's Cargo features, and the error for asking for one that was left out.

use crate::Error;

#[derive(Clone, Copy)]
pub(crate) struct Feature {
    name: &'static str,
    is_built: bool,
}

impl Feature {
    #[cfg(not(feature = "fleet"))]
    pub(crate) const FLEET: Self = Self { name: "fleet", is_built: false };
    pub(crate) const METRICS: Self = Self { name: "metrics", is_built: cfg!(feature = "metrics") };
    pub(crate) const WEB: Self = Self { name: "web", is_built: cfg!(feature = "web") };
    pub(crate) const WEBRTC: Self = Self { name: "webrtc", is_built: cfg!(feature = "webrtc") };

    /// Fails if this program was built without the feature. `wanted` is what needs it, such as a flag.
    pub(crate) fn require(self, wanted: &str) -> Result<(), Error> {
        if self.is_built { Ok(()) } else { Err(self.missing(wanted)) }
    }

    pub(crate) fn missing(self, wanted: &str) -> Error {
        let name = self.name;
        Error::Setting(format!(
            "{wanted} needs the Cargo feature `{name}` of ledgehop-net, which this program was built without"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_for_a_feature_that_was_left_out_names_the_flag_and_the_feature() {
        let feature = |is_built| Feature { name: "metrics", is_built };
        assert!(feature(true).require("--metrics").is_ok());
        let error = feature(false).require("--metrics").unwrap_err().to_string();
        assert!(error.starts_with("--metrics needs the Cargo feature `metrics`"), "{error}");
    }
}
