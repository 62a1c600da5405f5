//! Agreeing on a game, and on the version of its rules.

use ledgehop_sim::rules::definition;
use ledgehop_sim::{Rules, text};

use crate::{Refusal, RefusalCode};

const LISTED_CHARS: usize = 200;

/// The list of games that a first-release server reads. It compares only names, so a game that
/// must not be played with it goes under a name that it will refuse.
pub(crate) fn names_for_first_release(games: &[Rules]) -> Vec<String> {
    let name = |rules: &Rules| match check_version(rules, None, Side::Client) {
        Ok(()) => rules.name().into(),
        Err(_) => format!("{} version {}", rules.name(), definition(rules).version),
    };
    games.iter().map(name).collect()
}

/// Puts a first-release server's refusal of such a name in its true words.
pub(crate) fn explain(refusal: Refusal, games: &[Rules]) -> Refusal {
    let is_about = |rules: &&Rules| {
        refusal.kind() == Some(RefusalCode::WrongGame)
            && refusal.message.starts_with(&server_runs(rules))
    };
    let mismatch = |rules| check_version(rules, None, Side::Client).err();
    games.iter().find(is_about).and_then(mismatch).unwrap_or(refusal)
}

/// Whether a server with `rules` can take a client that listed these games and versions.
pub(crate) fn check_client(
    rules: &Rules,
    games: &[String],
    versions: &[(String, u32)],
    plain: bool,
) -> Result<(), Refusal> {
    if let Some(&(_, version)) = versions.iter().find(|(name, _)| name == rules.name()) {
        return check_version(rules, Some(version), Side::Server);
    }
    if !games.is_empty() && !games.iter().any(|name| name == rules.name()) {
        let theirs = text::cut(&games.join(", "), LISTED_CHARS);
        let message = format!("{} and the client has {theirs}", server_runs(rules));
        return Err(RefusalCode::WrongGame.because(message));
    }
    // A plain client runs no rules, so it has no version to differ.
    if plain { Ok(()) } else { check_version(rules, None, Side::Server) }
}

fn server_runs(rules: &Rules) -> String {
    format!("the server runs {},", rules.name())
}

/// Which side is comparing.
#[derive(Clone, Copy)]
enum Side {
    Server,
    Client,
}

fn check_version(rules: &Rules, stated: Option<u32>, side: Side) -> Result<(), Refusal> {
    let ours = definition(rules).version;
    let theirs = stated.or(definition(rules).unstated_version).unwrap_or(ours);
    if theirs == ours {
        return Ok(());
    }
    let (server, client) = match side {
        Side::Server => (ours, theirs),
        Side::Client => (theirs, ours),
    };
    let remedy = if client < server { "update this client" } else { "the server must be updated" };
    Err(RefusalCode::WrongVersion.because(format!(
        "the server has version {server} of {}, and this client has version {client}; {remedy}",
        rules.name()
    )))
}

#[cfg(test)]
mod tests {
    use ledgehop_sim::{Config, Frame, Game, LoadError, Signals};

    use super::*;

    /// With `STRICT`, it takes a first-release peer for version 1, as the built-in games do.
    struct Second<const STRICT: bool>;

    impl<const STRICT: bool> Game for Second<STRICT> {
        type State = ();
        type Signal = ();
        const NAME: &str = "chess";
        const VERSION: u32 = 2;
        const UNSTATED_VERSION: Option<u32> = if STRICT { Some(1) } else { None };

        fn load(_: &Config) -> Result<Self, LoadError> {
            Ok(Self)
        }

        fn start(&self, _: u64) {}

        fn step(&self, (): &mut (), _: &Frame, _: &mut Signals<()>) {}
    }

    fn check(rules: Rules, stated: Option<u32>, plain: bool) -> Result<(), String> {
        let versions = Vec::from_iter(stated.map(|version| ("chess".into(), version)));
        check_client(&rules, &["chess".into()], &versions, plain).map_err(|no| no.message)
    }

    #[test]
    fn a_refusal_names_both_versions_and_who_should_update() {
        let rules = Rules::of::<Second<false>>();
        let start = "the server has version 2 of chess, and this client has version";
        assert_eq!(check(rules, Some(2), false), Ok(()));
        assert_eq!(check(rules, Some(1), false), Err(format!("{start} 1; update this client")));
        let remedy = "the server must be updated";
        assert_eq!(check(rules, Some(3), false), Err(format!("{start} 3; {remedy}")));
    }

    #[test]
    fn a_client_that_states_no_version_is_taken_as_the_game_says() {
        assert_eq!(check(Rules::of::<Second<false>>(), None, false), Ok(()));
        assert!(check(Rules::of::<Second<true>>(), None, false).is_err());
        assert_eq!(check(Rules::of::<Second<true>>(), None, true), Ok(()));
    }

    #[test]
    fn a_server_that_states_no_version_is_made_to_refuse() {
        assert_eq!(names_for_first_release(&[Rules::of::<Second<false>>()]), ["chess"]);
        let games = [Rules::of::<Second<true>>()];
        assert_eq!(names_for_first_release(&games), ["chess version 2"]);
        let theirs = "the server runs chess, and the client has chess version 2";
        assert_eq!(
            explain(RefusalCode::WrongGame.because(theirs), &games).message,
            "the server has version 1 of chess, and this client has version 2; the server must be updated"
        );
    }
}
