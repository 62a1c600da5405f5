//! A dedicated server's link through a relay, which stays the same from one run to the next.

use std::path::{Path, PathBuf};

use ledgehop_core::Digest;
use ledgehop_platform::files::is_absent;
use ledgehop_platform::process::print;
use ledgehop_proto::relay::{Credentials, InviteLink, RelayUrl};
use serde::{Deserialize, Serialize};

use crate::toml_file::{HexDigest, Quote, read_toml, write_toml};
use crate::{Error, Invitation, Server};

const FILE: &str = "invite.toml";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    seed: HexDigest,
    relays: Vec<RelayUrl>,
}

fn read(path: &Path) -> Result<Option<Saved>, Error> {
    (!is_absent(path)).then(|| read_toml(path, Quote::KeyOnly, |file| file.parse())).transpose()
}

/// Only a link that was made from a seed can be made again, so no other is written.
fn write(path: &Path, link: &InviteLink) -> Result<(), Error> {
    link.credentials.seed().map_or(Ok(()), |seed| {
        let seed = HexDigest(Digest::from_bytes(seed));
        write_toml(path, &Saved { seed, relays: link.relays.clone() })
    })
}

/// Prints the link and saves it, at first and whenever a ban replaces it.
pub(super) struct LinkKeeper {
    path: Option<PathBuf>,
    invitation: Option<Invitation>,
    trouble: Option<String>,
}

impl LinkKeeper {
    /// The last run's link goes on, if all of its relays are among `relays`.
    pub(super) fn start(
        server: &Server,
        relays: &[RelayUrl],
        state: Option<&Path>,
    ) -> Result<Self, Error> {
        let path = state.map(|folder| folder.join(FILE));
        let saved = path.as_deref().map(read).transpose()?.flatten().filter(|saved| {
            !saved.relays.is_empty() && saved.relays.iter().all(|relay| relays.contains(relay))
        });
        let earlier =
            saved.as_ref().map(|it| (&it.relays[..], Credentials::from_seed(it.seed.0.as_bytes())));
        server.invite_by_relay(earlier)?;
        Ok(Self { path, invitation: None, trouble: None })
    }

    pub(super) fn has_link(&self) -> bool {
        matches!(self.invitation, Some(Invitation::Open { .. }))
    }

    pub(super) fn update(&mut self, server: &Server) {
        let Some(relay) = server.relay() else { return };
        let trouble = relay.trouble();
        match (std::mem::replace(&mut self.trouble, trouble), &self.trouble) {
            (None, Some(trouble)) => tracing::warn!("{trouble}"),
            (Some(_), None) => tracing::info!("the relay works again"),
            _ => {}
        }
        let invitation = server.invitation();
        if invitation == self.invitation {
            return;
        }
        if let Some(Invitation::Open { link, no_browsers, .. }) = &invitation {
            if let Some((path, link)) = self.path.as_ref().zip(relay.link())
                && let Err(error) = write(path, &link)
            {
                tracing::warn!("the link will change at the next start: {error}");
            }
            print(format_args!("invite {link}"));
            no_browsers.iter().for_each(|advice| tracing::info!("{advice}"));
        }
        self.invitation = invitation;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_opens_whole_and_gives_the_link_that_it_always_has() {
        let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/invite-v1.toml"));
        let Saved { seed, relays } = read(path).unwrap().unwrap();
        let link = InviteLink {
            page: None,
            relays,
            credentials: Credentials::from_seed(seed.0.as_bytes()),
        };
        assert_eq!(
            link.to_string(),
            "ledgehop://invite#relay=relay.example&relay=http://192.0.2.7:3340&\
             room=JIrL26-eBQGW3nBL6i1odw5RkVDRA7WH2uLZytU92TA&secret=U5Ud6ewV-FFWsYenwHy-Iw"
        );
        let folder = tempfile::tempdir().unwrap();
        let written = folder.path().join(FILE);
        write(&written, &link).unwrap();
        assert_eq!(std::fs::read(written).unwrap(), std::fs::read(path).unwrap());
    }
}
