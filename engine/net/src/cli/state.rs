//! A game's state as `admin state` and `replay --state` print it.

use ledgehop_sim::codec::Value;
use ledgehop_sim::text::is_active;

/// The part of `state` at `path`, as one line of JSON that is safe in a terminal.
///
/// # Errors
/// A sentence that says where the path leads nowhere.
pub fn state_json(state: &Value, path: &str) -> Result<String, String> {
    let json = serde_json::to_string(state.at(path)?).map_err(|error| error.to_string())?;
    let escaped = |letter: char| match is_active(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.into(),
    };
    Ok(json.chars().map(escaped).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ledgehop_sim::codec::to_marked_tree;
    use serde::Serialize;

    use super::*;

    #[derive(Serialize)]
    enum Mood {
        Calm,
        Chasing { speed: f32 },
    }

    #[derive(Serialize)]
    struct Bat {
        name: &'static str,
        moods: [Option<Mood>; 3],
        seen: BTreeMap<(i32, i32), u64>,
    }

    fn bats() -> Value {
        let moods = [Some(Mood::Calm), Some(Mood::Chasing { speed: 0.1 }), None];
        let bat =
            Bat { name: "\u{1b}\u{9b}2J\u{202e}é", moods, seen: [((3, -4), u64::MAX)].into() };
        Value::of(&to_marked_tree(&[bat]).unwrap())
    }

    #[test]
    fn a_state_prints_as_serde_would_write_it_and_nothing_in_it_acts_on_a_terminal() {
        let expected = concat!(
            r#"[{"name":"\u001b\u009b2J\u202eé","moods":["Calm",{"Chasing":{"speed":0.1}},null],"#,
            r#""seen":{"3,-4":18446744073709551615}}]"#
        );
        assert_eq!(state_json(&bats(), "").unwrap(), expected);
        assert_eq!(state_json(&bats(), "[0].moods[1].Chasing.speed").unwrap(), "0.1");
    }

    #[test]
    fn a_path_that_leads_nowhere_is_told_what_is_there() {
        let why = |path| state_json(&bats(), path).unwrap_err();
        assert_eq!(
            why("[0].mood"),
            "the state has no `mood` there: that part has name, moods, seen"
        );
        assert_eq!(why("[7]"), "the state has no `7` there: that part is a list of 1");
        assert_eq!(why("0.moods.2.x"), "the state has no `x` there: that part is null");
    }
}
