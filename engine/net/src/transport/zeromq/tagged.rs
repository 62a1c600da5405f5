//! The clients of a shared port. A native client's packets start with its tag, and a plain client's
//! requests carry its token.

use std::collections::{BTreeMap, VecDeque};

use ledgehop_core::{Digest, Refusal, RefusalCode};
use ledgehop_proto::wire::tag::Tag;

use super::client::PortClient;
use super::socket::{ConnectionId, ReturnAddress, StreamSocket};
use crate::limits;
use crate::transport::reply::ReplyPath;

struct Entry {
    client: Box<PortClient>,
    /// The connections that have shown the client's keys or token, oldest first.
    trusted: VecDeque<ConnectionId>,
}

#[derive(Default)]
pub(super) struct TaggedClients {
    entries: BTreeMap<Tag, Entry>,
    tags_by_token: BTreeMap<Digest, Tag>,
}

impl TaggedClients {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn get(&mut self, tag: Tag) -> Option<&mut PortClient> {
        Some(&mut self.entries.get_mut(&tag)?.client)
    }

    pub(super) fn tag_of(&self, token: Digest) -> Option<Tag> {
        self.tags_by_token.get(&token).copied()
    }

    pub(super) fn add(&mut self, tag: Tag, client: Box<PortClient>) {
        self.tags_by_token.insert(client.ingress.token(), tag);
        self.entries.insert(tag, Entry { client, trusted: VecDeque::new() });
    }

    /// The client's connections stay open as strangers', since each may go on to ask the lobby.
    pub(super) fn remove(&mut self, tag: Tag, tcp: &mut StreamSocket) {
        let Some(Entry { client, trusted }) = self.entries.remove(&tag) else { return };
        let token = client.ingress.token();
        if self.tag_of(token) == Some(tag) {
            self.tags_by_token.remove(&token);
        }
        for connection in &trusted {
            tcp.set_trusted(connection, false);
        }
    }

    /// Takes a message from the reliable lane that claims to be from the client with `tag`.
    pub(super) fn take_message(
        &mut self,
        tag: Option<Tag>,
        from: &ReturnAddress,
        body: &[u8],
        tcp: &mut StreamSocket,
        reply_path: impl FnOnce() -> ReplyPath,
    ) -> Result<(), Refusal> {
        let Some(Entry { client, trusted }) = tag.and_then(|tag| self.entries.get_mut(&tag)) else {
            let message = "this needs the token from a welcome, and none such is here; join again";
            return Err(RefusalCode::BadToken.because(message));
        };
        let trust = || {
            if !trusted.contains(&from.connection) {
                trusted.push_back(from.connection.clone());
            }
            if trusted.len() > limits::PORT_CONNECTIONS
                && let Some(oldest) = trusted.pop_front()
            {
                tcp.set_trusted(&oldest, false);
            }
            tcp.set_trusted(&from.connection, true);
        };
        client.take_message(from, body, trust, reply_path)
    }
}
