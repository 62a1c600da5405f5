//! Where and how a server listens.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use ledgehop_core::RoomSettings;
use ledgehop_proto::web::OriginPolicy;

use crate::{DEFAULT_PORT, RelaySettings, limits};

/// A server's settings. Change the fields of the default, which serves loopback only.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerSettings {
    /// How the room is played.
    pub room: RoomSettings,
    /// The lobby port; 0 picks a free one.
    pub port: u16,
    /// The dedicated ports. By default they are those just above the lobby's, or with port 0 any.
    pub client_ports: Option<RangeInclusive<u16>>,
    /// Whether clients stay on the lobby's port, for TCP and UDP, and share one thread.
    pub one_port: bool,
    /// The address to listen on. By default it is 127.0.0.1, or with `lan` every one.
    pub bind: Option<IpAddr>,
    /// Whether to announce the room by UDP broadcast.
    pub lan: bool,
    /// What a client must know to join.
    pub password: Option<String>,
    /// Whether other machines may use the plain protocol, which is not encrypted.
    pub allow_plain: bool,
    /// A new file to record a replay in. A folder, or a name with `{}` in it, gives each match a file.
    pub record: Option<PathBuf>,
    /// When the matches' files come to more bytes than this, the oldest are deleted.
    pub record_limit_bytes: u64,
    /// The folder for the game's [saves](ledgehop_core::Save). With `None`, nothing is loaded or saved.
    pub saves: Option<PathBuf>,
    /// No new save is made once that folder has this many.
    pub max_saves: usize,
    /// Where to serve Prometheus metrics.
    pub metrics: Option<SocketAddr>,
    /// Whether to serve browsers too, and how.
    pub web: Option<WebSettings>,
    /// How an [invitation](crate::Server::invite) over the internet works.
    pub relay: RelaySettings,
}

/// How a server takes browsers. Change the fields of the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WebSettings {
    /// The port, for TCP and UDP; 0 picks a free one.
    pub port: u16,
    /// The address to listen on, if not the lobby's.
    pub bind: Option<IpAddr>,
    /// The built page. By default it is `web` beside the executable, or in Cargo's `target`.
    pub root: Option<PathBuf>,
    /// Other sites whose pages may join, such as `https://games.example`, or `*` for any.
    pub origins: Vec<String>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    /// Where browsers send datagrams, if they reach the server by a name and through NAT or a proxy.
    pub public_ip: Option<IpAddr>,
}

/// Where a web listener listens, what it serves, and whom it lets in.
pub(crate) struct WebListenerSettings {
    pub(crate) address: SocketAddr,
    /// The built page. With none, only desktop clients and pages that are already open can come.
    pub(crate) root: Option<PathBuf>,
    /// False for a port that only gives out the page.
    pub(crate) takes_players: bool,
    pub(crate) origin_policy: OriginPolicy,
    /// The address by which the internet reaches this machine, if the operator has said.
    pub(crate) public_ip: Option<IpAddr>,
}

impl Default for ServerSettings {
    fn default() -> Self {
        Self {
            room: RoomSettings::default(),
            port: DEFAULT_PORT,
            client_ports: None,
            one_port: false,
            bind: None,
            lan: false,
            password: None,
            allow_plain: false,
            record: None,
            record_limit_bytes: 1 << 30,
            saves: None,
            max_saves: limits::SAVES,
            metrics: None,
            web: None,
            relay: RelaySettings::default(),
        }
    }
}

impl ServerSettings {
    pub(crate) fn listen_ip(&self) -> IpAddr {
        let has_ipv6 = || UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)).is_ok();
        match self.bind {
            Some(ip) => ip,
            None if self.lan && has_ipv6() => Ipv6Addr::UNSPECIFIED.into(),
            None if self.lan => Ipv4Addr::UNSPECIFIED.into(),
            None => Ipv4Addr::LOCALHOST.into(),
        }
    }
}
