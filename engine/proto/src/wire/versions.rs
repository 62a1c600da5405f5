//! Agreeing on a protocol, on a game, and on the version of its rules.

use ledgehop_sim::{Rules, text};

use crate::{Refusal, RefusalCode};

/// The version of the plain protocol, which bots in other languages are written against.
pub(crate) const PLAIN_PROTOCOL: u32 = 1;
/// The version of the protocol of Ledgehop's own client. Both sides must have the same.
pub(crate) const NATIVE_PROTOCOL: u32 = 2;

const LISTED_CHARS: usize = 200;

/// Refuses a native client whose protocol is not the server's.
pub(crate) fn check_native_protocol(server: u32, client: u32) -> Result<(), Refusal> {
    if server == client {
        return Ok(());
    }
    Err(RefusalCode::WrongProtocol.because(format!(
        "the server speaks protocol {server}, and this client speaks protocol {client}; {}",
        remedy(server, client)
    )))
}

/// Whether a server with `rules` can take a client that has these games. A plain client runs no
/// rules, so it gives no version, and it may list no game.
pub(crate) fn check_games(rules: &Rules, games: &[(String, Option<u32>)]) -> Result<(), Refusal> {
    let name = rules.name();
    let server = rules.version;
    match games.iter().find(|(listed, _)| listed == name) {
        Some(&(_, Some(client))) if client != server => {
            Err(RefusalCode::WrongVersion.because(format!(
                "the server has version {server} of {name}, and this client has version {client}; {}",
                remedy(server, client)
            )))
        }
        None if !games.is_empty() => {
            let names = Vec::from_iter(games.iter().map(|(name, _)| name.as_str())).join(", ");
            let names = text::cut(&names, LISTED_CHARS);
            let message = format!("the server runs {name}, and the client has {names}");
            Err(RefusalCode::WrongGame.because(message))
        }
        _ => Ok(()),
    }
}

fn remedy(server: u32, client: u32) -> &'static str {
    if client < server { "update this client" } else { "the server must be updated" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Counter;

    fn check(name: &str, version: Option<u32>) -> Result<(), String> {
        check_games(&Rules::of::<Counter>(), &[(name.into(), version)]).map_err(|no| no.message)
    }

    #[test]
    fn another_version_of_the_rules_is_told_who_should_update() {
        let start = "the server has version 1 of counter, and this client has version";
        assert_eq!([check("counter", Some(1)), check("counter", None)], [Ok(()), Ok(())]);
        assert_eq!(check("counter", Some(0)), Err(format!("{start} 0; update this client")));
        assert_eq!(
            check("counter", Some(2)),
            Err(format!("{start} 2; the server must be updated"))
        );
    }

    #[test]
    fn another_game_is_named() {
        let message = "the server runs counter, and the client has chess";
        assert_eq!(check("chess", Some(1)), Err(message.into()));
    }
}
