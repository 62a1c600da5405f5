//! The one field that takes a room's code, a link or a server's address.

use ledgehop_net::RoomChoice;
use ledgehop_net::cli::{check_address, parse_code};

use super::rows::ADDRESS_CHARS;
use crate::Ui;
use crate::app::destination::Place;
use crate::app::menus::context::Context;
use crate::titles::sentence;

/// What a word with no dot, colon or slash is taken for, if it is not a valid code.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BareWord {
    MistypedCode,
    HostName,
}

/// Where `typed` leads. A code is for `server`, the one that "Play online" offers.
fn read(typed: &str, server: &str, bare_word: BareWord) -> Result<(String, RoomChoice), String> {
    let is_bare = !typed.trim_end_matches('.').contains(['.', ':', '/']);
    match parse_code(typed) {
        Ok(_) if server.is_empty() => Err("a code needs a server; pick Play online first".into()),
        Ok(code) => Ok((server.into(), RoomChoice::Code(code))),
        Err(why) if is_bare && bare_word == BareWord::MistypedCode => Err(why),
        Err(_) => {
            check_address(typed).map_err(|why| why.to_string())?;
            Ok((typed.into(), RoomChoice::Any))
        }
    }
}

/// Declares the field and its button. True if they have started to join a room.
pub(super) fn join_field(
    typed: &mut String,
    bare_word: BareWord,
    ui: Ui,
    cx: &mut Context,
) -> bool {
    let is_entered = ui.field("Code, link or address", typed, ADDRESS_CHARS);
    if !(ui.button("Join") || is_entered) || typed.trim().is_empty() {
        return false;
    }
    let read = read(typed.trim(), &cx.launch.server, bare_word);
    cx.nav.set_error(read.as_ref().err().map(|why| sentence(why)));
    let Ok((address, choice)) = read else { return false };
    cx.launch.destination.password.clear();
    cx.start(Place::Remote(address), choice);
    true
}

#[cfg(test)]
mod tests {
    use super::BareWord::{HostName, MistypedCode};
    use super::*;

    #[test]
    fn the_field_tells_a_code_from_a_link_and_from_an_address() {
        let by_code = Ok(("den:7400".into(), RoomChoice::Code("BCD347".into())));
        for bare_word in [MistypedCode, HostName] {
            assert_eq!(read("bcd 347.", "den:7400", bare_word), by_code);
            for address in ["http://192.0.2.1:8080/#BCD347", "192.0.2.1", "attic:7500"] {
                assert_eq!(read(address, "den", bare_word), Ok((address.into(), RoomChoice::Any)));
            }
        }
        assert_eq!(read("attic", "den", HostName), Ok(("attic".into(), RoomChoice::Any)));
        assert!(read("BCD34", "den", MistypedCode).unwrap_err().contains("a code is 6 of"));
        assert!(read("BCD347", "", HostName).unwrap_err().contains("needs a server"));
    }
}
