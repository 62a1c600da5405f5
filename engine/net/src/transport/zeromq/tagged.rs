//! The clients of a shared port. A native client's packets start with its tag, and a plain client's
//! requests carry its token.

use std::collections::BTreeMap;

use ledgehop_core::Digest;
use ledgehop_proto::wire::tag::Tag;

use super::client::PortClient;
use super::socket::StreamSocket;

#[derive(Default)]
pub(super) struct TaggedClients {
    by_tag: BTreeMap<Tag, Box<PortClient>>,
    tags_by_token: BTreeMap<Digest, Tag>,
}

impl TaggedClients {
    pub(super) fn len(&self) -> usize {
        self.by_tag.len()
    }

    pub(super) fn get(&mut self, tag: Tag) -> Option<&mut PortClient> {
        Some(self.by_tag.get_mut(&tag)?)
    }

    pub(super) fn with_token(&mut self, token: Digest) -> Option<&mut PortClient> {
        self.get(*self.tags_by_token.get(&token)?)
    }

    pub(super) fn add(&mut self, tag: Tag, client: Box<PortClient>) {
        self.tags_by_token.insert(client.ingress.token(), tag);
        self.by_tag.insert(tag, client);
    }

    /// The client's connections stay open as strangers', since each may go on to ask the lobby.
    pub(super) fn remove(&mut self, tag: Tag, tcp: &mut StreamSocket) {
        let Some(client) = self.by_tag.remove(&tag) else { return };
        let token = client.ingress.token();
        if self.tags_by_token.get(&token) == Some(&tag) {
            self.tags_by_token.remove(&token);
        }
        for connection in &client.trusted {
            tcp.set_trusted(connection, false);
        }
    }
}
