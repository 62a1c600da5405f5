"""The layout check, on small made-up crates."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).resolve().parents[1] / "tools/layout/check.py"

# `a` depends on `b`, so any way in which `b` names `A` closes a circle.
HALF_A_CIRCLE = {
    "lib.rs": "mod a; mod b;",
    "a.rs": "use crate::b::B;\npub struct A(B);",
}


@pytest.fixture
def check(tmp_path):
    """Checks a workspace whose one crate has these sources."""

    def run(sources):
        (tmp_path / "Cargo.toml").write_text('[workspace]\nmembers = ["crates/*"]\n')
        for name, text in {"../Cargo.toml": "", **sources}.items():
            file = (tmp_path / "crates/toy/src" / name).resolve()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        done = subprocess.run([sys.executable, CHECK, tmp_path], capture_output=True, text=True)
        assert done.stderr == ""
        assert done.returncode == (1 if done.stdout else 0)
        return done.stdout.replace("crates/toy/src/", "").splitlines()

    return run


def test_a_clean_crate_passes(check):
    sources = {
        "lib.rs": "mod host; mod wire; pub use host::Host; pub use wire::Packet;",
        "host.rs": "use crate::{Packet, wire}; pub struct Host(Packet, wire::Header);",
        "wire/mod.rs": "mod packet; pub use packet::Packet; pub struct Header;",
        "wire/packet.rs": "use super::Header; pub struct Packet(Header);",
    }
    assert check(sources) == []


def test_a_circle_is_shown_with_the_imports_that_close_it(check):
    assert check({**HALF_A_CIRCLE, "b.rs": "\nuse crate::a::A;\npub struct B(Box<A>);"}) == [
        "circle of files: a.rs -> b.rs -> a.rs",
        "  a.rs:1: crate::b::B is in b.rs",
        "  b.rs:2: crate::a::A is in a.rs",
    ]


def test_a_longer_circle_is_caught(check):
    sources = {
        **HALF_A_CIRCLE,
        "lib.rs": "mod a; mod b; mod c;",
        "b.rs": "pub struct B(crate::c::C);",
        "c.rs": "pub struct C(Box<crate::a::A>);",
    }
    assert check(sources)[0] == "circle of files: a.rs -> b.rs -> c.rs -> a.rs"


@pytest.mark.parametrize(
    ("in_root", "in_b"),
    [
        ("", "fn f(_: crate::a::A) {}"),
        ("", "fn f() { super::a::A::new(); }"),
        ("", "fn f() { let _ = S { ..crate::a::A::new() }; }"),
        ("", "fn f() { use crate::a::A; }"),
        ("", "use crate::{a::{self, A as Other}};"),
        ("", "use crate::a; fn f(_: a::A) {}"),
        ("", "use crate::a::*; fn f(_: A) {}"),
        ("", "use crate::a::MadeByMacro;"),
        ("", "pub use crate::a::A; fn f(_: A) {}"),
        ("", "mod inner { use super::super::a::A; }"),
        ("", "#[cfg(not(test))] use crate::a::A;"),
        ("", '#[cfg(any(test, feature = "x"))] use crate::a::A;'),
        ("", "#[cfg(test)] mod tests {} use crate::a::A;"),
        ("", "struct S { #[cfg(test)] x: u8, a: crate::a::A }"),
        ("", "fn f<'a>(_: &'a u8) { g('\"', \"//\", crate::a::A); }"),
        ("pub use a::A;", "use crate::A;"),
        ("pub(crate) use a::A as Other;", "use crate::Other;"),
        ("pub use a::*;", "use crate::A;"),
        ("pub use a::*; pub use b::*;", "use super::*; fn f(_: A) {}"),
        ("use a::A;", "use super::A;"),
    ],
)
def test_every_way_to_name_an_item_counts(check, in_root, in_b):
    sources = {
        **HALF_A_CIRCLE,
        "lib.rs": f"mod a; mod b; {in_root}",
        "b.rs": f"pub struct B; {in_b}",
    }
    assert check(sources)[0] == "circle of files: a.rs -> b.rs -> a.rs"


@pytest.mark.parametrize(
    "in_b",
    [
        "// use crate::a::A;",
        "/* /* nested */ use crate::a::A; */",
        "/// See [`crate::a::A`], which is not #[doc(hidden)].\nfn f() {}",
        'const S: &str = r#"" crate::a::A #[doc(hidden)]"#;',
        "pub use crate::a::A;",
        "use crate::a::*; struct A; fn f(_: A) {}",
        "pub(in crate::a) fn f() {}",
        "#[cfg(test)] use crate::{a::A, a};",
        "#[cfg(test)] mod tests { use crate::a::A; }",
        "#[cfg(all(test, unix))] #[inline] fn f<T, U>(_: crate::a::A) {}",
    ],
)
def test_comments_tests_and_pure_reexports_do_not_count(check, in_b):
    assert check({**HALF_A_CIRCLE, "b.rs": f"pub struct B; {in_b}"}) == []


def test_a_file_of_tests_does_not_count(check):
    sources = {**HALF_A_CIRCLE, "lib.rs": "mod a; #[cfg(test)] mod b;", "b.rs": "use crate::a::A;"}
    assert check(sources) == []


def test_a_function_may_share_its_modules_name(check):
    sources = {
        "lib.rs": "mod a; mod b; pub use a::a;",
        "a.rs": "pub fn a(_: crate::b::B) {}",
        "b.rs": "pub struct B; fn f() { crate::a(B); }",
    }
    assert check(sources)[0] == "circle of files: a.rs -> b.rs -> a.rs"


def test_a_parent_and_its_child_can_make_a_circle(check):
    sources = {
        "lib.rs": "mod host;",
        "host/mod.rs": "mod roster; pub struct Host(roster::Roster);",
        "host/roster.rs": "use super::Host; pub struct Roster;",
    }
    assert check(sources)[0] == "circle of files: host/mod.rs -> host/roster.rs -> host/mod.rs"


@pytest.mark.parametrize("wire_file", ["wire/mod.rs", "wire.rs"])
def test_folders_can_make_a_circle_where_no_files_do(check, wire_file):
    sources = {
        "lib.rs": "mod host; mod wire;",
        "host/mod.rs": "pub mod seat; pub struct Host(crate::wire::Header);",
        "host/seat.rs": "pub struct Seat;",
        wire_file: "mod join; pub struct Header;",
        "wire/join.rs": "use crate::host::seat::Seat;",
    }
    assert check(sources) == [
        "circle of modules: host/ -> wire/ -> host/",
        f"  host/mod.rs:1: crate::wire::Header is in {wire_file}",
        "  wire/join.rs:1: crate::host::seat::Seat is in host/seat.rs",
    ]


@pytest.mark.parametrize(
    "attribute",
    ["#[doc(hidden)]", "#![doc(hidden)]", "#[cfg_attr(unix, doc(inline, hidden))]"],
)
def test_a_hidden_item_is_caught(check, attribute):
    assert check({"main.rs": f"\n{attribute}\npub fn door() {{}}"}) == ["main.rs:2: #[doc(hidden)]"]
