//! Inviting friends to a room by a link.

/// Who can open an invitation's link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Audience {
    /// Browsers on this machine.
    Machine,
    /// Anyone on this machine's network.
    Network,
    /// Anyone who has the link, which holds a secret. They come through a relay.
    Internet,
}

/// How an invitation stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invitation {
    /// The relay or the router has not answered yet.
    Waiting,
    /// Friends can join.
    #[non_exhaustive]
    Open {
        /// What they open.
        link: String,
        /// Who can.
        audience: Audience,
        /// If only desktop clients can open the link, what would let browsers in.
        no_browsers: Option<String>,
    },
    /// No relay can be reached, for this reason. They are tried again until one can.
    Refused(String),
}
