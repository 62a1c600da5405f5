//! The connections that have asked something of the lobby.

use std::collections::BTreeMap;

use ledgehop_proto::Identity;

use super::socket::{ConnectionId, ReturnAddress};
use crate::transport::entrance::Entrance;
use crate::transport::placement::Placer;
use crate::transport::visitor::Visitor;

pub(super) struct LobbyVisitors {
    visitors: BTreeMap<ConnectionId, Visitor>,
    placer: Placer,
}

impl LobbyVisitors {
    pub(super) fn new(placer: Placer) -> Self {
        Self { visitors: BTreeMap::new(), placer }
    }

    pub(super) fn visitor(&mut self, entrance: &Entrance, from: &ReturnAddress) -> &mut Visitor {
        let arrive = || Visitor::redirected(entrance, Identity::ip(from.ip), self.placer.clone());
        self.visitors.entry(from.connection.clone()).or_insert_with(arrive)
    }

    pub(super) fn forget(&mut self, connection: &ConnectionId) {
        self.visitors.remove(connection);
    }
}
