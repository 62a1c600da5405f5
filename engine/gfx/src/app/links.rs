//! The links that lead others into the room that a client is in.

use ledgehop_core::ClientId;
use ledgehop_net::transport::Address;
use ledgehop_net::{Audience, Client, Invitation};
use ledgehop_platform::page;
use ledgehop_proto::web::WebLink;

use super::destination::Place;
use super::launch::Launch;

/// The server's link that this player came by, which serves a friend as well until the host changes.
pub(super) fn guests_link(client: &Client, launch: &Launch) -> Option<String> {
    let Place::Remote(address) = &launch.destination.place else { return None };
    let link = launch.destination.link();
    if let Some(code) = client.code() {
        let mut link = link.or_else(|| client.room_link()?.parse().ok())?;
        link.code = Some(code.into());
        link.key =
            Some(launch.destination.password.clone()).filter(|it| !it.is_empty()).or(link.key);
        return Some(link.with_key());
    }
    let present_host = client.address().map(Address::Socket);
    if link.zip(present_host).is_some_and(|(link, host)| link.address() != host) {
        return None;
    }
    let page = page::link().filter(|_| launch.page_room.as_ref() == Some(address));
    page.or(WebLink::is_meant(address).then(|| address.trim().into()))
}

/// The link that makes a phone this client's controller, or a sentence on why there is none.
pub(super) fn controller_link(client: &Client, launch: &Launch) -> Result<String, String> {
    let link = match client.server().map(|server| server.invitation()) {
        Some(Some(Invitation::Open { no_browsers: Some(advice), .. })) => return Err(advice),
        Some(Some(Invitation::Open { link, audience, .. })) => {
            Some(link).filter(|_| audience != Audience::Machine)
        }
        Some(Some(Invitation::Refused(why))) => return Err(why),
        Some(Some(_)) => return Err("a link is being made".into()),
        Some(None) => None,
        None => client.invite_link().or_else(|| guests_link(client, launch)),
    };
    let found = link.filter(|link| link.starts_with("http")).zip(client.session().id());
    found
        .map(|(link, id)| for_controllers(&link, id))
        .ok_or("this room has no link that a phone can open".into())
}

fn for_controllers(link: &str, screen: ClientId) -> String {
    let (address, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
    let joiner = if address.contains('?') { '&' } else { '?' };
    format!("{address}{joiner}controller={screen}{fragment}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_controllers_link_keeps_the_query_and_the_fragment() {
        let made = ["http://a/", "http://a/#key=?", "http://a/?server=b#c"]
            .map(|it| for_controllers(it, ClientId(5)));
        assert_eq!(
            made,
            [
                "http://a/?controller=5",
                "http://a/?controller=5#key=?",
                "http://a/?server=b&controller=5#c"
            ]
        );
    }
}
