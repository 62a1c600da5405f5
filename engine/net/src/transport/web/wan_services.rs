//! Finding the router's connections to the internet, each of which is a UPnP service.

use std::io::Read;
use std::net::IpAddr;
use std::time::Duration;

use igd_next::{Gateway, SearchOptions};

/// A search is a single multicast, which Wi-Fi often loses.
const SEARCHES: usize = 2;
/// A router may wait 3 s before it answers, and its description must then be fetched.
const SEARCH_FOR: Duration = Duration::from_secs(4);
const DESCRIBE_WITHIN: Duration = Duration::from_secs(2);
const DESCRIPTION_BYTES: u64 = 256 << 10;
const MOST_SERVICES: usize = 8;

/// Each service of the first router that answers. A DSL router has one for each kind of line, and
/// only one of them is connected.
pub(super) fn find(local: IpAddr) -> Option<Vec<Gateway>> {
    let search = |_| {
        let mut options = SearchOptions::default();
        options.bind_addr = (local, 0).into();
        options.timeout = Some(SEARCH_FOR);
        igd_next::search_gateway(options).ok()
    };
    let first = (0..SEARCHES).find_map(search)?;
    let listed = services_in(&describe(&first).unwrap_or_default());
    let others = listed.into_iter().filter(|(_, path)| *path != first.control_url);
    let gateway =
        |(service_type, control_url)| Gateway { service_type, control_url, ..first.clone() };
    Some([first.clone()].into_iter().chain(others.map(gateway)).take(MOST_SERVICES).collect())
}

/// igd-next has read this too, but gives only its first service.
fn describe(router: &Gateway) -> Option<String> {
    let request = attohttpc::RequestBuilder::try_new(
        attohttpc::Method::GET,
        format!("http://{}{}", router.addr, router.root_url),
    );
    let response = request.ok()?.follow_redirects(false).timeout(DESCRIBE_WITHIN).send().ok()?;
    std::io::read_to_string(response.take(DESCRIPTION_BYTES)).ok()
}

/// The type and the control path of each service that forwards ports.
fn services_in(description: &str) -> Vec<(String, String)> {
    let Ok(document) = roxmltree::Document::parse(description) else { return Vec::new() };
    let read = |service: roxmltree::Node| {
        let text_of = |name| service.children().find(|it| it.has_tag_name(name))?.text();
        let (kind, path) = (text_of("serviceType")?.trim(), text_of("controlURL")?.trim());
        let forwards =
            [":WANIPConnection:", ":WANPPPConnection:"].iter().any(|it| kind.contains(it));
        // A whole URL could lead to another machine.
        let is_on_router = path.starts_with('/') && !path.starts_with("//");
        (forwards && is_on_router).then(|| (kind.into(), path.into()))
    };
    document.descendants().filter(|node| node.has_tag_name("service")).filter_map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_services_that_forward_ports_on_the_router_itself_are_taken() {
        let service = |(kind, url)| {
            format!(
                "<service><serviceType>{kind}</serviceType><controlURL>{url}</controlURL></service>"
            )
        };
        let services = [
            ("urn:x:Layer3Forwarding:1", "/l3"),
            ("urn:x:WANPPPConnection:1", " /ppp\n"),
            ("urn:x:WANIPConnection:1", "http://192.0.2.9/ip"),
            ("urn:x:WANIPConnection:1", "//192.0.2.9/ip"),
        ];
        let description =
            format!(r#"<root xmlns="urn:x">{}</root>"#, services.map(service).concat());
        assert_eq!(services_in(&description), [("urn:x:WANPPPConnection:1".into(), "/ppp".into())]);
        assert_eq!(services_in("<root"), []);
    }
}
