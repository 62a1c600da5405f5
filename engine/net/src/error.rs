//! Why a server or client could not start, or a file could not be used.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use ledgehop_core::printable;

/// An error whose text names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another program holds the lobby port.
    #[error("port {} is taken on {}; stop the program that holds it, or choose another with --port", .0.port(), .0.ip())]
    PortTaken(SocketAddr),
    /// A setting or an address is wrong.
    #[error("{}", printable(.0))]
    Setting(String),
    /// The level cannot be read or played.
    #[error("{}", printable(.0))]
    Level(String),
    /// A file cannot be read, understood or written.
    #[error("{}: {}", printable(&.path.display().to_string()), printable(.why))]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong, and on which line.
        why: String,
    },
    /// Browsers are to be served, and there is no page to give them.
    #[error(
        "the page has not been built; run `cargo ledgehop web`, or put a built one in a folder called web beside this program"
    )]
    NoPage,
    /// A link names a relay that is not in [`RelaySettings`](crate::RelaySettings), so the user must be
    /// asked first.
    #[error("the link uses a relay that this game does not list; to allow it, give --relay {}", printable(.0))]
    UnlistedRelay(String),
    /// The system refused a socket or a thread.
    #[error("cannot {doing}: {source}")]
    #[non_exhaustive]
    System {
        /// What was being done.
        doing: String,
        /// What the system said.
        source: io::Error,
    },
}

impl Error {
    pub(crate) fn file(path: &Path, why: impl ToString) -> Self {
        Self::File { path: path.into(), why: why.to_string() }
    }

    /// `wanted`, such as a flag, needs a Cargo feature that is off.
    pub(crate) fn missing_feature(wanted: &str, feature: &str) -> Self {
        Self::Setting(format!(
            "{wanted} needs the Cargo feature `{feature}` of ledgehop-net, which this program was built without"
        ))
    }

    /// For `map_err`.
    pub(crate) fn system<E: Into<io::Error>>(doing: impl Into<String>) -> impl FnOnce(E) -> Self {
        move |source| Self::System { doing: doing.into(), source: source.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_for_a_feature_that_was_left_out_names_the_flag_and_the_feature() {
        let error = Error::missing_feature("--metrics", "metrics").to_string();
        assert!(error.starts_with("--metrics needs the Cargo feature `metrics`"), "{error}");
    }
}
