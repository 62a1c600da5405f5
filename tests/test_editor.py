"""The editor in real windows and a page, and its maps in Tiled."""

import contextlib
import shutil
import zipfile
from xml.etree import ElementTree

from PIL import Image
from support import procfs
from support.browser import PHONE
from support.display import RIGHT_BUTTON
from support.programs import ROOT
from support.waiting import wait_until
from support.widgets import LOG_WIDGETS

# Where the cursor starts, as a column and a row from the top.
FIRST_CELL = (12, 16)


def saved_level(data):
    return wait_until(lambda: list(data.glob("ledgehop/levels/*.tmx")), "a saved level")[0]


def is_painted(path, column, row):
    rows = ElementTree.parse(path).find("layer[@name='tiles']/data").text.split()
    return rows[row].split(",")[column] != "0"


def open_builder(machine, display, server, name, *flags, **options):
    """Space paints nothing until the window is in the room."""
    watcher = server.watch()
    window = display.open(machine, "--connect", server.address, "--name", name, *flags, **options)
    watcher.see_join(name)
    watcher.hear_from(window)
    return window


def test_two_windows_build_one_level_that_outlives_a_crash_and_plays(machine, display):
    column, row = FIRST_CELL
    server = machine.server("--mode", "make")
    ada, bo = (open_builder(machine, display, server, name) for name in ["Ada", "Bo"])
    ada.tap("space")
    path = saved_level(ada.program.folder / "data")
    bo.tap("Right", "space", "Right", "space", "z")
    wait_until(lambda: is_painted(path, column + 1, row), "Bo's work to be saved")
    wait_until(lambda: not is_painted(path, column + 2, row), "Bo's undo to be saved")
    ada.program.kill()

    level = machine.server("--level", path, "--mode", "race").join().ask("level")["level"]
    assert level["rows"][row][column - 1 : column + 3] == ".##."


def test_a_guest_keeps_a_copy_without_asking(machine, display):
    server = machine.server("--mode", "make")
    _, bo = (open_builder(machine, display, server, name) for name in ["Ada", "Bo"])
    bo.tap("space")
    assert is_painted(saved_level(bo.program.folder / "data"), *FIRST_CELL)


def test_work_that_a_merge_takes_from_the_room_is_kept_under_another_name(network, display):
    column, row = FIRST_CELL
    home, away = network.switch().hosts(2)
    # The half with more players survives the merge.
    display.open(home, "--lan", "--mode", "make", "--name", "Ada", "--players", 2)
    watcher = home.lobby().opened().watch()
    bo = display.open(away, "--connect", home.address, "--name", "Bo")
    watcher.hear_from(bo)
    bo.tap("space")
    path = saved_level(bo.program.folder / "data")

    home.drop(f"ip saddr {away.address}")
    away.drop(f"ip saddr {home.address}")
    wait_until(lambda: 7400 in procfs.tcp_ports(bo.program.pid), "Bo to take over")
    away.lobby().watch().hear_from(bo)
    bo.tap("Right", "space")
    wait_until(lambda: is_painted(path, column + 1, row), "Bo's work to be saved")
    home.heal()
    away.heal()
    bo.program.expect(r"Yours is in My levels as New level \(kept\)")
    wait_until(lambda: "New level (kept)" in path.read_text(), "the level to be renamed")
    assert is_painted(path, column + 1, row)


def test_a_mouse_paints_a_row_erases_a_cell_and_presses_undo(machine, display):
    row, columns = 10, range(18, 27)
    first, middle, last = (201, 120), (232, 120), (262, 120)
    ada = open_builder(machine, display, machine.server("--mode", "make"), "Ada", LOG_WIDGETS)

    def wait_for(painted):
        wait_until(lambda: [x for x in range(40) if is_painted(path, x, row)] == painted, painted)

    ada.point(*first)
    with ada.holding_mouse():
        path = saved_level(ada.program.folder / "data")
        ada.point(*last)
        wait_for([*columns])
    ada.click(*middle, RIGHT_BUTTON)
    wait_for([x for x in columns if x != 22])
    ada.click(*ada.middle_of("Undo"))
    wait_for([*columns])


def test_a_level_grows_with_its_window(machine, display):
    ada = open_builder(machine, display, machine.server("--mode", "make"), "Ada")
    ada.resize(640, 360)
    far_left_ground = (110, 310)

    def is_earth():
        red, _, blue = ada.picture().getpixel(far_left_ground)
        return red > blue

    wait_until(is_earth, "the ground to reach the corner")


def test_a_full_disk_keeps_the_last_good_save_and_says_so_and_quitting_asks(
    machine, display, small_disk
):
    column, row = FIRST_CELL
    server = machine.server("--mode", "make")
    ada = open_builder(
        machine, display, server, "Ada", LOG_WIDGETS, env={"XDG_DATA_HOME": str(small_disk)}
    )
    ada.tap("space")
    path = saved_level(small_disk)
    before = path.read_bytes()
    with contextlib.suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(1 << 20))

    ada.tap("Right", "space")
    ada.program.expect("Not saved: No space left on device.* The last good save is kept")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]
    ada.tap("Escape")
    ada.choose("Quit")
    ada.widget("Quit, and lose it")
    ada.tap("Return", "Escape")
    server.watch().hear_from(ada)
    (small_disk / "filler").unlink()
    wait_until(lambda: is_painted(path, column + 1, row), "the save to be made good")


def test_a_finger_paints_in_a_page_which_offers_the_level_as_a_download(network, browsers):
    home, away = network.switch().hosts(2)
    server = home.server("--bind", "0.0.0.0", "--web", 8080, "--mode", "make", port=7400)
    watcher = server.watch()
    page = browsers.open(
        away, f"http://{home.address}:8080/?name=Ada&log-widgets", device=PHONE
    ).loaded()
    watcher.see_join("Ada")

    def kept_map():
        page.touch((100, 330))
        page.frames()
        page.touch((200, 330))
        page.frames()
        page.touch()
        return page.ask("localStorage.getItem('Ledgehop/levels/new-level-1.tmx')")

    wait_until(kept_map, "the level to be kept")
    page.poke_on("Menu", "This level")
    with page.tab.expect_download() as download:
        page.poke_on("Download it")
    download.value.save_as(home.folder / "level.zip")
    zipfile.ZipFile(home.folder / "level.zip").extractall(home.folder)
    report = home.client("level", home.folder / "levels/new-level.tmx", "--json").result()
    assert report["solids"] > 3 * 40 + 2
    assert report["warnings"] == []


def test_a_page_keeps_the_edit_before_a_reload_and_another_opens_its_download(network, browsers):
    home, away = network.switch().hosts(2)
    home.server("--bind", "0.0.0.0", "--web", 8080, port=7400)
    link = f"http://{home.address}:8080/?offline&mode=make&log-widgets"
    kept = "localStorage.getItem('Ledgehop/levels/new-level-1.tmx')"
    page = browsers.open(away, link).loaded()

    def first_save():
        page.tap("Space")
        return page.ask(kept)

    before = wait_until(first_save, "the level to be kept")
    page.tap("ArrowRight", "Space", "Escape")
    page.choose("This level")
    with page.tab.expect_download() as download:
        page.choose("Download it")
    download.value.save_as(home.folder / "level.zip")
    page.tab.reload()
    after = page.loaded().ask(kept)
    assert after != before

    other = browsers.open(away, link).loaded()
    # Playwright takes a moment to start intercepting the dialog, so it is asked well before.
    other.tab.on("filechooser", lambda chooser: chooser.set_files(home.folder / "level.zip"))
    other.tap("Escape")
    other.choose("My levels", "Open a downloaded level")
    other.expect("New level is now in My levels")
    assert other.ask(kept) == after


def test_a_window_opens_a_downloaded_zip_and_edits_it(machine, display):
    window = display.open(machine, "--offline", LOG_WIDGETS)
    with zipfile.ZipFile(window.program.folder / "level.zip", "w") as archive:
        archive.write(ROOT / "game/samples/level-v1.tmx", "levels/level.tmx")
    window.tap("Escape")
    window.choose("My levels", "Open a Tiled or LDtk file", "level.zip")
    window.program.expect("is now in My levels")
    path = saved_level(window.program.folder / "data")
    before = path.read_bytes()
    window.widget("Make a level")
    window.choose(window.widgets()[2]["label"], "Edit it")

    def is_edited():
        window.tap("Up", "space")
        return path.read_bytes() != before

    wait_until(is_edited, "an edit to be saved in the same file")


def lay_out_sample(folder):
    """Puts the sample among the files that it names, as the editor does."""
    for name in ["tilesets", "art"]:
        shutil.copytree(ROOT / "assets" / name, folder / name)
    (folder / "levels").mkdir()
    return shutil.copy(ROOT / "game/samples/level-v1.tmx", folder / "levels")


def run_tiled(machine, *command):
    assert machine.start(*command, env={"QT_QPA_PLATFORM": "offscreen"}).wait() == 0


def backdrop_heights(path):
    return [layer.get("offsety") for layer in ElementTree.parse(path).iter("imagelayer")]


def test_a_level_that_tiled_has_saved_again_plays_the_same(machine, tiled_programs):
    ours, theirs = lay_out_sample(machine.folder), machine.folder / "levels/again.tmx"
    run_tiled(machine, "tiled", "--export-map", "tmx", ours, theirs)
    seats = [machine.server("--level", path).join() for path in [ours, theirs]]
    first, second = (seat.ask("level")["level"] for seat in seats)
    assert first == second
    assert first["shapes"] and first["plates"]
    assert backdrop_heights(ours) == backdrop_heights(theirs)


def crop_to_map(picture, path):
    """Tiled leaves room above and to the left for the backdrop's offset."""
    size = ElementTree.parse(path).getroot().attrib
    width, height = (int(size[side]) * int(size[f"tile{side}"]) for side in ["width", "height"])
    return picture.crop((picture.width - width, picture.height - height, *picture.size))


def test_tiled_draws_a_saved_level_as_the_game_does(machine, display, tiled_programs):
    path, picture = lay_out_sample(machine.folder), machine.folder / "tiled.png"
    layers = ["--show-layer", "decor", "--show-layer", "tiles"]
    run_tiled(machine, "tmxrasterizer", "--no-smoothing", *layers, path, picture)
    drawn = crop_to_map(Image.open(picture).convert("RGBA"), path)
    cells = [(x, y) for y in range(drawn.height) for x in range(drawn.width)]
    opaque = [cell for cell in cells if drawn.getpixel(cell)[3] == 255]
    settings = machine.folder / "config/ledgehop/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text("show_controls = false")
    env = {"XDG_CONFIG_HOME": str(machine.folder / "config")}
    window = display.open(machine, "--offline", "--level", path, env=env)
    window.resize(*drawn.size)

    def is_alike():
        """Players, things and moving water hide a little of it."""
        shown = window.picture()
        same = sum(shown.getpixel(cell) == drawn.getpixel(cell)[:3] for cell in opaque)
        return same > 0.95 * len(opaque)

    assert len(opaque) > 30_000
    wait_until(is_alike, "the game to draw the same pixels")


def test_ctrl_shift_z_redoes_and_back_to_building_opens_the_same_file(machine, display):
    window = display.open(machine, "--offline", "--mode", "make", LOG_WIDGETS)
    window.widget("Undo")
    window.tap("space")
    path = saved_level(window.program.folder / "data")
    for keys, is_there in [("ctrl+z", False), ("ctrl+shift+z", True)]:
        window.tap(keys)
        wait_until(lambda wanted=is_there: is_painted(path, *FIRST_CELL) == wanted, keys)

    window.tap("Escape")
    window.choose("This level", "Play it", "Free play")
    wait_until(lambda: not window.find("Undo|Free play"), "free play")
    window.tap("Escape")
    window.choose("Back to building")
    window.widget("Undo")
    window.tap("Right", "space")
    column, row = FIRST_CELL
    wait_until(lambda: is_painted(path, column + 1, row), "the edit to be saved")
    assert is_painted(path, column, row) and list(path.parent.iterdir()) == [path]
