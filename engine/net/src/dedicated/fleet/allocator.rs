//! Asks Agones' allocator for one of a fleet's servers.

use std::net::{IpAddr, ToSocketAddrs};

use ledgehop_proto::rooms::Code;
use ledgehop_proto::wire::rooms::Directions;
use serde_json::{Value, json};

use super::rest::{CODES, ROOMS, Rest, SEATS, success};
use crate::Error;
use crate::cli::ProgramInfo;
use crate::dedicated::flags::FleetFlags;

const PATH: &str = "/gameserverallocation";
/// How the allocator says that no server matches, and that it lost a race for one.
const NONE_MATCHES: u16 = 429;
const CONTENDED: u16 = 409;
/// The names of a server's ports in the fleet.
const GAME_PORT: &str = "game";
const WEB_PORT: &str = "web";

pub(crate) struct Allocator {
    rest: Rest,
    namespace: String,
    fleet: String,
    link: String,
}

pub(super) type Found = Result<Option<Directions>, String>;

impl Allocator {
    pub(crate) fn new(url: &str, flags: &FleetFlags, program: ProgramInfo) -> Result<Self, Error> {
        let wrong = |why: &str| Err(Error::Setting(why.into()));
        let tls = flags.fleet_tls.as_deref();
        match (url.parse::<http::Uri>().unwrap_or_default().scheme_str(), tls) {
            (Some("http"), None) | (Some("https"), Some(_)) => {}
            (Some("http" | "https"), _) => {
                return wrong("an https allocator needs --fleet-tls, and an http one takes none");
            }
            _ => return wrong("give --front-door the allocator's http:// or https:// URL"),
        }
        let fleet = flags.fleet.clone().unwrap_or_else(|| format!("default/{}", program.name()));
        let (namespace, fleet) = fleet.split_once('/').unwrap_or(("default", &fleet));
        Ok(Self {
            rest: Rest::new(url, tls)?,
            namespace: namespace.into(),
            fleet: fleet.into(),
            link: flags.link().into(),
        })
    }

    pub(super) fn holding(&self, code: Code) -> Found {
        let lists = json!({CODES: {"containsValue": code.to_string()}});
        self.allocate(&[self.selector("ALLOCATED", "lists", lists)], json!({}))
    }

    /// A server with a free seat in a public room. With `takes_it`, the seat is counted as taken.
    pub(super) fn with_seat(&self, takes_it: bool) -> Found {
        let selector = self.selector("ALLOCATED", "counters", available(SEATS));
        self.allocate(&[selector], if takes_it { one_more(SEATS) } else { json!({}) })
    }

    /// A server with space for a room. Busy ones are filled first, so that idle ones can be removed.
    pub(super) fn with_space(&self) -> Found {
        let selectors =
            ["ALLOCATED", "READY"].map(|state| self.selector(state, "counters", available(ROOMS)));
        self.allocate(&selectors, one_more(ROOMS))
    }

    fn selector(&self, state: &str, kind: &str, filter: Value) -> Value {
        let labels = json!({"agones.dev/fleet": self.fleet});
        json!({"matchLabels": labels, "gameServerState": state, kind: filter})
    }

    fn allocate(&self, selectors: &[Value], counters: Value) -> Found {
        let request = json!({
            "namespace": self.namespace,
            "gameServerSelectors": selectors,
            "priorities": [{"type": "Counter", "key": ROOMS, "order": "Ascending"}],
            "counters": counters,
        });
        match self.rest.call("POST", PATH, &request)? {
            (NONE_MATCHES | CONTENDED, _) => Ok(None),
            reply => self.directions(&success(PATH, reply)?).map(Some),
        }
    }

    fn directions(&self, server: &Value) -> Result<Directions, String> {
        let host = server["address"].as_str().unwrap_or_default();
        let port = port_named(server, GAME_PORT).ok_or("the fleet has no port called game")?;
        // Inside a cloud, a node's public name may resolve to its private address.
        let named_or_external = external_ip(server).filter(|_| host.parse::<IpAddr>().is_err());
        let mut found =
            (named_or_external.unwrap_or(host), port).to_socket_addrs().into_iter().flatten();
        let address =
            found.next().ok_or(format!("the server's address {host:?} cannot be found"))?;
        let host = if host.contains(':') { format!("[{host}]") } else { host.into() };
        let link = port_named(server, WEB_PORT).map(|port| {
            self.link
                .replace("{address}", &host)
                .replace("{port}", &port.to_string())
                .replace("{name}", server["gameServerName"].as_str().unwrap_or_default())
        });
        Ok(Directions { address: address.to_string(), link })
    }
}

fn external_ip(server: &Value) -> Option<&str> {
    server["addresses"].as_array()?.iter().find(|it| it["type"] == "ExternalIP")?["address"]
        .as_str()
}

fn available(counter: &str) -> Value {
    json!({counter: {"minAvailable": "1"}})
}

fn one_more(counter: &str) -> Value {
    json!({counter: {"action": "Increment", "amount": "1"}})
}

/// Agones lists a port that is for TCP and UDP twice, each with a suffix.
fn port_named(server: &Value, name: &str) -> Option<u16> {
    let is_it = |port: &&Value| port["name"] == name || port["name"] == format!("{name}-tcp");
    server["ports"].as_array()?.iter().find(is_it)?["port"].as_u64()?.try_into().ok()
}
