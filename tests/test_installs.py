"""The other ways to Ledgehop, from outside the checkout: git, the packages and a new game.

They take the last commit. The `play` profile and `--dev` keep the builds to minutes.
"""

import os
import re
import shutil
import subprocess
import tomllib

import pytest
from support.browser import FEW_FRAMES
from support.executables import has_icon, is_graphical
from support.friends import Friends, Player
from support.programs import BIN, ROOT, Server
from support.waiting import wait_until

pytestmark = pytest.mark.release

URL = ROOT.as_uri()
# Compiled dependencies are kept from one run to the next, and the results are not.
BUILDS = BIN.parent / "installs"


def cargo(*words, folder, path=os.environ["PATH"], check=True):
    env = os.environ | {"CARGO_BUILD_BUILD_DIR": str(BUILDS), "PATH": path}
    env.pop("CARGO_TARGET_DIR", None)
    command = ["cargo", *map(str, words)]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module", autouse=True)
def forget_earlier_commits():
    """Cargo would keep their builds: it trusts a crate from git, and a package's files are old."""
    for record in list(BUILDS.glob("**/.fingerprint/*ledgehop*")):
        shutil.rmtree(record)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = tmp_path_factory.mktemp("installed")
    flags = ("--locked", "--git", URL, "--profile", "play", "--root", root)
    cargo("install", *flags, "ledgehop", "ledgehop-server", "cargo-ledgehop", folder=root)
    return root / "bin"


def see_it_play(machine, display, build):
    server = machine.server("--level", "arena", build=build)
    watcher = server.watch()
    window = display.open(machine, "--connect", server.address, "--name", "Ada", build=build)
    assert window.walk("Right", watcher, watcher.see_join("Ada")) > 0


def test_what_is_installed_from_git_plays(machine, display, installed):
    see_it_play(machine, display, installed)


def test_what_is_built_from_the_packages_plays(machine, display, tmp_path):
    cargo(
        "package", "--locked", "--workspace", "--no-verify", "--target-dir", tmp_path, folder=ROOT
    )
    project = tmp_path / "project"
    for package in tmp_path.glob("package/*.crate"):
        shutil.unpack_archive(package, project, "gztar")
    folders = {re.sub(r"-[\d.]+$", "", path.name): path.name for path in project.iterdir()}
    patches = "".join(f'{name} = {{ path = "{path}" }}\n' for name, path in folders.items())
    profiles = (ROOT / "Cargo.toml").read_text().partition("[profile.dev]")[1:]
    members = '[workspace]\nresolver = "3"\nmembers = ["*-*"]\n'
    (project / "Cargo.toml").write_text(f"{members}[patch.crates-io]\n{patches}{''.join(profiles)}")
    shutil.copy(ROOT / "Cargo.lock", project)
    programs = ("--package", "ledgehop", "--package", "ledgehop-server")
    cargo("build", "--profile", "play", *programs, folder=project)
    see_it_play(machine, display, project / "target/play")


@pytest.fixture(scope="module")
def game(installed, tmp_path_factory):
    """A new game's folder, and a way to run Cargo in it."""
    home = tmp_path_factory.mktemp("maker")
    path = f"{installed}:{os.environ['PATH']}"
    cargo("ledgehop", "new", "moon-hop", folder=home, path=path)

    def run(*words, before="", **options):
        return cargo(*words, folder=home / "moon-hop", path=before + path, **options)

    return home / "moon-hop", run


def test_a_new_game_takes_the_engine_from_git_and_passes_its_tests(game):
    folder, run = game
    manifest = tomllib.loads((folder / "Cargo.toml").read_text())
    assert manifest["dependencies"]["ledgehop-gfx"] == {"git": URL, "default-features": False}
    tested = run("test")
    assert "5 passed" in tested.stdout and "warning" not in tested.stderr


def test_a_new_games_lints_refuse_a_sine_in_its_rules_and_name_the_replacement(game):
    folder, run = game
    assert "warning" not in run("clippy").stderr
    rules = folder / "src/rules.rs"
    sound = rules.read_text()
    rules.write_text(sound.replace("post.range as f32 /", "(post.range as f32).sin() /"))
    linted = run("clippy", check=False)
    rules.write_text(sound)
    assert linted.returncode != 0 and "use libm::sinf" in linted.stderr


def test_a_container_gets_the_licences_of_what_the_server_contains(game):
    folder, run = game
    run("ledgehop", "licenses")
    text = (folder / "target/licenses/THIRD-PARTY-LICENSES.txt").read_text()
    assert "ledgehop-net" in text and "zmq" in text and "standard library" in text


@pytest.fixture(scope="module")
def shipped(game, tmp_path_factory):
    """A folder in which each of the new game's archives is unpacked."""
    folder, run = game
    unpacked = tmp_path_factory.mktemp("shipped")
    run("ledgehop", "web", "--dev")
    run("ledgehop", "ship", "--dev")
    for system in ["linux", "windows", "web"]:
        [archive] = folder.glob(f"target/ship/*{system}*")
        shutil.unpack_archive(archive, unpacked / system)
    return unpacked


def test_two_pages_play_together_from_a_static_site(shipped, internet, display, browsers):
    friends = Friends(internet.serve(shipped / "web"), display, browsers, FEW_FRAMES)
    link = internet.in_page(internet.site, "host", "name=Ada")
    host = Player(page=browsers.open(internet.home(), link, script=FEW_FRAMES).loaded())
    guest = friends.join("page", internet.home(), host.link())
    wait_until(guest.is_direct, "a direct path")
    assert guest.is_heard_by(host) and host.is_heard_by(guest)
    wait_until(lambda: guest.page.channel_messages() > 30, "the host's updates")


def test_two_pages_play_on_the_server_that_it_ships(shipped, network, browsers, wine):
    [window] = shipped.glob("windows/*/moon-hop.exe")
    assert has_icon(window) and is_graphical(window)
    assert "ledgehop-gfx" in (shipped / "web/THIRD-PARTY-LICENSES.txt").read_text()

    home, *others = network.switch().hosts(3)
    [program] = shipped.glob("linux/*/moon-hop-server")
    server = home.start(program, "--web", "0.0.0.0:8080", kind=Server).attach(home.sockets)
    watcher = server.watch()
    pages = [browsers.open(host, f"http://{home.address}:8080/").loaded() for host in others]
    wait_until(lambda: len(watcher.world["players"]) == 2, "both pages to join")
    for page, key in zip(pages, ["ArrowRight", "ArrowLeft"], strict=True):
        page.tap("r")
        page.tab.keyboard.down(key)
    wait_until(lambda: all(it["score"] for it in watcher.world["players"]), "each to take a gem")

    version = home.start(*wine.env, "wine", window, "--version")
    assert version.wait() == 0 and "0.1.0" in version.stdout


def test_a_missing_toolchain_is_named_and_the_other_archives_are_made(game, tmp_path):
    folder, run = game
    shutil.rmtree(folder / "target/ship", ignore_errors=True)
    (tmp_path / "x86_64-w64-mingw32-g++").symlink_to(shutil.which("false"))
    shipped = run("ledgehop", "ship", "--dev", before=f"{tmp_path}:", check=False)
    assert shipped.returncode == 1
    assert "apt install g++-mingw-w64-x86-64-posix" in shipped.stderr.splitlines()[-1]
    made = sorted(path.name for path in folder.glob("target/ship/*"))
    assert made == ["moon-hop-0.1.0-linux-x86_64.tar.gz", "moon-hop-0.1.0-web.zip"]
