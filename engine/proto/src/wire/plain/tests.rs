//! The forms in which other languages write requests. Each hex string is a library's own output.

use ledgehop_sim::{ClientId, Layout, Route, pack};
use rmpv::Value;

use super::{Fields, PlainRequest};

fn unhex(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

fn written(hex: &str) -> Value {
    pack::decode(&unhex(hex)).unwrap()
}

fn bin(text: &str) -> Value {
    text.as_bytes().into()
}

fn list(items: &[Value]) -> Value {
    items.to_vec().into()
}

/// A sound request of this type, but for one field.
fn with(kind: &str, key: &str, value: Value) -> Fields {
    let request = super::map([
        ("type", kind.into()),
        ("protocol", 1.into()),
        ("name", "Ada".into()),
        ("text", "hi".into()),
        ("buttons", list(&[])),
        (key, value),
    ]);
    Fields::decode(&pack::encode(&request)).unwrap()
}

/// What the request comes to, or the message of its refusal.
fn meaning(fields: &Fields) -> Result<String, String> {
    let read = match fields.kind.as_str() {
        "join" => fields.join().map(|join| format!("{join:?}")),
        "create" => fields.new_room().map(|room| format!("{room:?}")),
        _ => fields.request().map(|request| format!("{request:?}")),
    };
    read.map_err(|refusal| refusal.message)
}

#[track_caller]
fn assert_same(kind: &str, key: &str, strict: Value, forms: &[Value]) {
    let expected = meaning(&with(kind, key, strict)).unwrap();
    for form in forms {
        assert_eq!(meaning(&with(kind, key, form.clone())).as_ref(), Ok(&expected), "{form}");
    }
}

fn request(hex: &str) -> String {
    meaning(&Fields::decode(&unhex(hex)).unwrap()).unwrap()
}

#[test]
fn php_writes_a_filtered_list_as_a_map_and_an_object_with_its_class() {
    let filtered = "84a474797065a5696e707574a7627574746f6e738200a46c65667402a27570a46178657390\
                    a7706f696e746572c0";
    assert_eq!(
        request(filtered),
        r#"Input(NamedInput { buttons: ["left", "up"], axes: [], pointer: None })"#
    );
    let object = "84c0a8737464436c617373a474797065a5696e707574a7627574746f6e7390a46178657382\
                  c0a8737464436c617373a57374656572cb3fe0000000000000";
    assert_eq!(
        request(object),
        r#"Input(NamedInput { buttons: [], axes: [("steer", 0.5)], pointer: None })"#
    );
    assert_same("input", "buttons", list(&["a".into()]), &[written("82c00100a161")]);
    assert_same("join", "choices", super::map([("1", "a".into())]), &[written("8101a161")]);
}

#[test]
fn lua_writes_an_empty_table_as_a_list_and_a_quotient_as_a_float() {
    let input = "84a7706f696e74657292cb4000000000000000cb3fe0000000000000a7627574746f6e738102\
                 a57269676874a474797065a5696e707574a46178657390";
    let expected =
        r#"Input(NamedInput { buttons: ["right"], axes: [], pointer: Some([2.0, 0.5]) })"#;
    assert_eq!(request(input), expected);
    let join = "85a474797065a46a6f696ea763686f6963657390a46e616d65a34c7561a66c61796f757490\
                a870726f746f636f6ccb3ff0000000000000";
    let profile = Fields::decode(&unhex(join)).unwrap().join().unwrap().profile;
    assert_eq!(profile.players, [Some(Layout::default())]);
}

#[test]
fn msgpackr_writes_undefined_as_an_extension_and_a_large_integer_as_a_float() {
    let input = "de0004a474797065a5696e707574a7627574746f6e7391a57269676874a461786573d40000\
                 a7706f696e746572d40000";
    assert_eq!(
        request(input),
        r#"Input(NamedInput { buttons: ["right"], axes: [], pointer: None })"#
    );
    let reset = "de0002a474797065a57265736574a473656564cb4270000000000000";
    assert_eq!(request(reset), "Reset { seed: 1099511627776 }");
    let undefined = written("d40000");
    assert_same("input", "buttons", list(&["a".into()]), &[list(&[undefined, "a".into()])]);
    assert_same("input", "axes", super::map([]), &[written("de0001a161d40000")]);
}

#[test]
fn every_string_may_be_bytes() {
    let fields = [
        ("join", &["name", "token", "game"][..]),
        ("create", &["name", "password", "game", "mode", "level"]),
        ("chat", &["text", "to"]),
    ];
    for (kind, keys) in fields {
        for key in keys {
            assert_same(kind, key, "Zoë".into(), &[written("c4045a6fc3ab")]);
        }
    }
    let layout = |text: fn(&str) -> Value| {
        Value::Map(vec![(text("axes"), list(&[text("steer")])), (text("pointer"), text("own"))])
    };
    assert_same("join", "layout", layout(|text| text.into()), &[layout(bin)]);
}

#[test]
fn every_flag_may_be_a_number_or_a_string() {
    for (kind, key) in [("join", "spectate"), ("join", "chat_only"), ("create", "public")] {
        assert_same(kind, key, true.into(), &[1.into(), 1.0.into(), "1".into(), bin("1")]);
        assert_same(kind, key, false.into(), &[0.into(), "0".into(), "".into(), bin("")]);
    }
}

#[test]
fn every_number_may_be_a_string_and_every_integer_a_float() {
    assert_same("join", "protocol", 1.into(), &[1.0.into(), bin("1"), "1.0".into()]);
    assert_same("reset", "seed", u64::MAX.into(), &[(-1).into(), bin("18446744073709551615")]);
    assert_same("chat", "to", 2.into(), &[2.0.into()]);
    let point = list(&[1.into(), 0.5.into()]);
    assert_same("input", "pointer", point, &[list(&[bin("1"), "5e-1".into()])]);
    let team = |value| super::map([("team", value)]);
    assert_same("join", "choices", team(2.into()), &[team(2.0.into()), team(bin("2"))]);
}

#[test]
fn digits_in_a_str_name_a_group_and_in_bytes_are_left_to_the_room() {
    let to = |value| with("chat", "to", value).request().unwrap();
    assert!(matches!(to("2".into()), PlainRequest::Chat { to: Route::Group(_), .. }));
    assert!(matches!(to(bin("02")), PlainRequest::Chat { to: Route::Group(_), .. }));
    assert!(matches!(to(bin("2")), PlainRequest::ChatToDigits { id: ClientId(2), .. }));
}

#[test]
fn what_has_no_one_meaning_is_refused_with_its_cause() {
    let cases = [
        ("join", "name", written("c4035a6feb"), "it is text that is not UTF-8"),
        ("join", "name", written("a35a6feb"), "it is text that is not UTF-8"),
        ("join", "name", 7.into(), "it is a number"),
        ("join", "spectate", "false".into(), r#"it is a string other than "1", "0" and """#),
        ("join", "spectate", 2.into(), "it is a number other than 1 and 0"),
        ("join", "protocol", 1.5.into(), "it is a number with a fraction"),
        ("join", "protocol", true.into(), "it is a truth value"),
        ("reset", "seed", "".into(), "it is a string that is not a number"),
        ("reset", "seed", 1e30.into(), "it is a number that is out of range"),
        ("reset", "seed", "9007199254740993.0".into(), "it is a number that is out of range"),
        ("reset", "seed", written("d40100"), "it is an extension type"),
        ("chat", "to", (-1).into(), "it is a number that is out of range"),
        ("input", "buttons", "left".into(), "it is a string"),
        ("input", "buttons", super::map([("left", true.into())]), "it is a map"),
        ("input", "buttons", written("92c2a27570"), "it holds a truth value"),
        ("input", "buttons", written("82c0020002"), "it is a PHP reference to another value"),
        ("input", "axes", list(&[1.into()]), "it is a list"),
        ("input", "axes", super::map([("steer", "nan".into())]), "it holds NaN or an infinity"),
        ("input", "pointer", list(&[Value::Nil, 1.into()]), "it holds nil"),
        ("input", "pointer", list(&[1.into()]), "it is a list of another length"),
    ];
    for (kind, key, value, cause) in cases {
        let message = meaning(&with(kind, key, value)).unwrap_err();
        assert!(message.starts_with(&format!("`{key}` must be ")), "{message}");
        assert!(message.ends_with(&format!(", but {cause}")), "{message}");
    }
    let layout = with("join", "layout", super::map([("axes", 1.into())]));
    let expected = "`layout.axes` must be a list of strings, but it is a number";
    assert_eq!(meaning(&layout), Err(expected.into()));
    let record = unhex("d4724092a474797065a473656564a57265736574cb4270000000000000");
    assert!(Fields::decode(&record).unwrap_err().message.contains("useRecords"));
}
