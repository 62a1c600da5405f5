//! Keeps a shared screen's QR code up to date.

use ledgehop_net::Client;
use ledgehop_platform::process::print;

use crate::app::launch::Launch;
use crate::app::links::controller_link;
use crate::app::qr::Qr;

/// While the client is a shared screen: its code, or why it has none.
#[derive(Default)]
pub(super) struct ControllerCode(Option<Result<Qr, String>>);

impl ControllerCode {
    /// Call it on every frame. It prints each new link.
    pub(super) fn follow(&mut self, client: &Client, launch: &Launch) {
        let session = client.session();
        let is_screen =
            session.id().and_then(|id| session.room().member(id)).is_some_and(|me| me.is_screen);
        match is_screen.then(|| controller_link(client, launch)) {
            Some(Ok(link)) if matches!(&self.0, Some(Ok(qr)) if qr.text == link) => {}
            Some(Ok(link)) => {
                print(format!("controller {link}"));
                self.0 = Qr::new(&link).map(Ok);
            }
            other => self.0 = other.and_then(Result::err).map(Err),
        }
    }

    pub(super) fn get(&self) -> Option<Result<&Qr, &str>> {
        Some(self.0.as_ref()?.as_ref().map_err(String::as_str))
    }
}
