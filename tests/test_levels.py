"""`ledgehop level`, the files that a map may use, and mending a map in a window."""

import json
from pathlib import Path

import pytest
from PIL import Image
from support.corridor import write_corridor
from support.display import Display
from support.plain import Lobby
from support.programs import Machine, free_port
from support.waiting import wait_until
from support.widgets import LOG_WIDGETS


def corridor_with(folder, kinds):
    path = write_corridor(folder)
    level = json.loads(path.read_text())
    things = level["layers"][0]["objects"]
    for kind in kinds:
        area = dict(x=32 + len(things) % 100 * 16, y=64, width=16, height=16)
        things.append(dict(id=len(things) + 1, type=kind, name="", **area))
    path.write_text(json.dumps(level))
    return path


@pytest.mark.parametrize("kind", ["crate", "enemy", "lift", "door", "plate"])
def test_the_checker_and_the_server_agree_on_the_limit(machine, kind):
    others = ["plate"] if kind == "door" else []
    path = corridor_with(machine.folder, [kind] * 1024 + others)
    machine.client("level", path, "--json").result()
    machine.server("--level", path)

    path = corridor_with(machine.folder, [kind] * 1025 + others)
    assert "1024" in machine.client("level", path).error(1).replace(",", "")
    server = machine.run_server("--port", 0, "--level", path)
    assert server.wait() == 1
    assert "error: the level has more than 1024" in server.stderr


def test_a_race_with_no_goal_is_reported_with_the_line_that_mends_it(machine):
    path = write_corridor(machine.folder)
    report = machine.client("level", path, "--json").result()
    assert "no goal" in " ".join(report["warnings"])
    refusal = machine.server("--level", path, "--mode", "race").join().ask("command", text="start")
    assert "no goal" in refusal["message"]

    (machine.folder / report["side_file"]).write_text("\n".join(report["remedies"]))
    report = machine.client("level", path, "--json").result()
    assert (report["warnings"], report["remedies"]) == ([], [])
    assert machine.server("--level", path, "--mode", "race").join().ask("level")["level"]["goals"]


def test_a_class_of_the_games_own_is_listed_as_passed_to_it(machine):
    report = machine.client("level", corridor_with(machine.folder, ["chest"]), "--json").result()
    assert "chest" in " ".join(report["passed"])
    assert report["ignored"] == []


def corridor_showing(folder: Path, image: Path) -> Path:
    """Writes `image`, and a map in `folder` whose backdrop it is."""
    for made in (folder, image.parent):
        made.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (4, 4), "red").save(image)
    path = write_corridor(folder)
    level = json.loads(path.read_text())
    level["layers"].append(dict(type="imagelayer", name="sky", image=str(image)))
    path.write_text(json.dumps(level))
    return path


def test_an_image_outside_the_project_is_listed_and_served_only_from_an_allowed_folder(
    machine: Machine,
) -> None:
    private, other = machine.folder / "private", machine.folder / "other"
    other.mkdir()
    path = corridor_showing(machine.folder / "game/maps", private / "passport.png")
    advice = f'--allow-folder "{private}"'
    assert advice in machine.client("level", path).error(1)
    assert advice in machine.client("level", path, "--allow-folder", other).error(1)
    refused = machine.run_server("--port", 0, "--level", path)
    assert refused.wait() == 1
    assert advice in refused.stderr

    allowed = ("--allow-folder", private, "--allow-folder", other)
    report = machine.client("level", path, "--json", *allowed).result()
    assert report["sent"] == [str(path), str(private / "passport.png")]
    assert machine.server("--level", path, *allowed).join().ask("level")["level"]["spawns"]


@pytest.mark.parametrize("value", ['"private"', '["game", "private"]'])
def test_the_config_allows_folders_by_paths_from_its_own(machine: Machine, value: str) -> None:
    path = corridor_showing(machine.folder / "game/maps", machine.folder / "private/passport.png")
    config = machine.folder / "server.toml"
    config.write_text(f"allow-folder = {value}")
    server = machine.server("--level", path, "--config", config)
    assert server.join().ask("level")["level"]["spawns"]


def test_a_window_hosts_an_image_outside_the_project_only_from_an_allowed_folder(
    machine: Machine, display: Display
) -> None:
    private = machine.folder / "private"
    path = corridor_showing(machine.folder / "game/maps", private / "passport.png")
    port = free_port()
    refused = machine.client("--port", port, "--level", path, env={"DISPLAY": display.name})
    refused.expect("--allow-folder")
    assert refused.wait() == 1

    window = display.open(machine, "--port", port, "--level", path, "--allow-folder", private)
    Lobby(machine.sockets, port).opened().watch().hear_from(window)


@pytest.mark.parametrize("place", [".", "maps", "Downloads", "Downloads/maps"])
def test_a_map_near_the_home_folder_cannot_use_its_files(machine: Machine, place: str) -> None:
    home = machine.folder / "ada"
    path = corridor_showing(home / place, home / "passport.png")
    refusal = machine.client("level", path, env={"HOME": str(home)}).error(1)
    assert "outside the map's project" in refusal


def test_an_allowed_folder_that_is_missing_is_refused_by_name(machine: Machine) -> None:
    flags = ("--allow-folder", machine.folder / "nowhere")
    assert "nowhere" in machine.run_server("--port", 0, *flags).error(2)
    assert "nowhere" in machine.client("level", write_corridor(machine.folder), *flags).error(2)


def mend_corridor(machine, display):
    """Opens it from the menu, and gives the window, the map and its side file."""
    server = machine.server()
    window = display.open(machine, "--connect", server.address, LOG_WIDGETS)
    server.watch().hear_from(window)
    path = write_corridor(window.program.folder)
    side_file = path.with_name(f"{path.name}.ledgehop.toml")
    side_file.write_text("# Mine\n")
    window.tap("Escape")
    window.choose("My levels", "Open a Tiled or LDtk file", path.name)
    return window, path, side_file


def test_a_map_is_opened_from_the_menu_and_mended_in_its_side_file(machine, display):
    window, path, side_file = mend_corridor(machine, display)
    before = path.read_bytes()

    def is_mended():
        window.tap("equal")
        return "tile_px" in side_file.read_text()

    wait_until(is_mended, "the side file to be written")
    assert "# Mine" in side_file.read_text()
    assert path.read_bytes() == before


def test_a_click_puts_the_goal_where_it_points(machine, display):
    window, path, side_file = mend_corridor(machine, display)
    in_corridor, goal_here, sky = (330, 130), (138, 120), (38, 44, 62)
    wait_until(lambda: window.picture().getpixel(in_corridor) == sky, "the map")
    window.click(*in_corridor)
    wait_until(lambda: window.picture().getpixel(in_corridor) != sky, "the place to be marked")
    window.click(*goal_here)
    wait_until(lambda: "goal" in side_file.read_text(), "the side file to be written")
    [goal] = machine.server("--level", path).join().ask("level")["level"]["goals"]
    assert goal["x"] == pytest.approx(93.5, abs=1.5)
