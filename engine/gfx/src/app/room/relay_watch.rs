//! Tells the player when the room's relay fails, or its link is replaced.

use ledgehop_net::Client;

use crate::titles::sentence;

/// What was last known of the room's relay.
#[derive(Default)]
pub(super) struct RelayWatch {
    link: Option<String>,
    trouble: Option<String>,
    is_direct: bool,
}

impl RelayWatch {
    /// What the player should be told, when the relay or the link has changed.
    pub(super) fn news(&mut self, client: &Client) -> Option<String> {
        let is_direct = client.server().is_none() && client.paths().is_some_and(|it| it.direct > 0);
        if std::mem::replace(&mut self.is_direct, is_direct) != is_direct {
            tracing::debug!("{}", if is_direct { "playing directly" } else { "no direct path" });
        }
        let link = client.invite_link();
        if link != self.link {
            let was_replaced = std::mem::replace(&mut self.link, link).and(self.link.as_ref());
            return was_replaced
                .map(|_| "The old link no longer works. Invite has the new one.".into());
        }
        let trouble = client.relay_trouble().filter(|_| self.link.is_some());
        let had_trouble = std::mem::replace(&mut self.trouble, trouble).is_some();
        let trouble = self.trouble.as_ref().filter(|_| !had_trouble)?;
        tracing::warn!("{trouble}");
        Some(sentence(trouble))
    }
}
