//! Inviting friends to a room by a link.

/// Who can open an invitation's link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Audience {
    /// Browsers on this machine.
    Machine,
    /// Anyone on this machine's network.
    Network,
    /// Anyone who has the link, which holds a secret. The router is asked to forward a port.
    Internet,
}

/// How an invitation stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invitation {
    /// The router has not answered yet.
    Waiting,
    /// Friends can join.
    #[non_exhaustive]
    Open {
        /// What they open.
        link: String,
        /// Who can.
        audience: Audience,
    },
    /// The router will not let them in, for this reason.
    Refused(String),
}
