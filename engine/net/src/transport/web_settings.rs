//! What a web listener is made from.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use ledgehop_proto::web::OriginPolicy;

/// Where a web listener listens, what it serves, and whom it lets in.
pub(crate) struct WebListenerSettings {
    pub(crate) address: SocketAddr,
    /// The built page. A successor may have none, and then serves only pages that are already open.
    pub(crate) root: Option<PathBuf>,
    pub(crate) origin_policy: OriginPolicy,
    /// The address by which the internet reaches this machine, if the operator has said.
    pub(crate) public_ip: Option<IpAddr>,
}
