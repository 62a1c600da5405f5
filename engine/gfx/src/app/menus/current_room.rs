//! The room that is behind the menus, as their pages see it.

use ledgehop_core::{ClientId, Command, Room, Rules, Session};
use ledgehop_net::Client;

use crate::app::overlays::Chat;
use crate::draw::AVATARS;

/// At the title it is the demonstration, which has no chat.
pub(in crate::app) struct CurrentRoom<'a> {
    pub(in crate::app) client: Option<&'a mut Client>,
    pub(in crate::app) chat: Option<&'a mut Chat>,
}

impl CurrentRoom<'_> {
    pub(super) fn session(&self) -> Option<&Session> {
        self.client.as_deref().map(Client::session)
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut Session> {
        self.client.as_deref_mut().map(Client::session_mut)
    }

    /// A copy of the room, so that a page can give commands while it reads it.
    pub(super) fn snapshot(&self) -> Room {
        self.session().map(|session| session.room().clone()).unwrap_or_default()
    }

    pub(super) fn is_private(&self) -> bool {
        self.client.as_deref().is_some_and(Client::is_private)
    }

    pub(super) fn own_id(&self) -> Option<ClientId> {
        self.session()?.id()
    }

    pub(super) fn is_leader(&self) -> bool {
        self.session().is_some_and(|it| it.id().is_some_and(|id| it.room().may_lead(id)))
    }

    pub(super) fn is_controller(&self) -> bool {
        self.session().is_some_and(Session::is_controller)
    }

    pub(super) fn rules(&self) -> Option<Rules> {
        self.session()?.rules()
    }

    /// How many players this client has ids for, in the room or not.
    pub(super) fn places(&self) -> usize {
        self.session().map_or(0, |session| session.players().len())
    }

    /// The name and avatar that the room has for this client's player at `place`.
    pub(super) fn seated_at(&self, place: usize) -> Option<(String, u8)> {
        let session = self.session()?;
        let (member, player) = session.room().player(*session.players().get(place)?)?;
        Some((player.name.clone(), player.avatar.unwrap_or(member.avatar) % AVATARS))
    }

    pub(super) fn command(&mut self, command: impl Into<Option<Command>>) {
        if let Some((session, command)) = self.session_mut().zip(command.into()) {
            session.command(command);
        }
    }
}
