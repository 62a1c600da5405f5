"""The page by itself, as static hosting gives it out."""

import shutil

import pytest
from support.browser import PHONE
from support.programs import ROOT
from support.waiting import wait_until
from support.web import serve_statically

PAD = """
window.pad = { buttons: [{ pressed: false }], axes: [0, 0, 0, 0] };
navigator.getGamepads = () => [null, pad];
"""
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("no", "SecurityError"); } });
}
"""
SETTINGS = "localStorage.getItem('Ledgehop/settings.toml')"


class Hosting:
    def __init__(self, network, browsers, web_root):
        self.home, self.away = network.switch().hosts(2)
        self.browsers = browsers
        self.folder = shutil.copytree(web_root, self.home.folder / "site/games/hop")
        self.origin = serve_statically(self.home, self.home.folder / "site")

    def open(self, rest="", **options):
        return self.browsers.open(self.away, f"{self.origin}/games/hop/{rest}", **options)

    def room(self, *flags):
        everywhere = ("--bind", "0.0.0.0", "--web", 8080, "--level", "arena")
        self.room_link = f"http://{self.home.address}:8080/"
        return self.home.server(*everywhere, *flags, port=7400)


@pytest.fixture
def hosting(network, browsers, web_root):
    return Hosting(network, browsers, web_root)


def open_settings(page):
    page.tap("Escape")
    page.choose("Settings")
    page.widget("Name")


def see_the_picture_change(page):
    before = page.picture()
    wait_until(lambda: page.picture() != before, "the picture to change")


def test_the_download_is_under_3_and_a_half_mb(web_root):
    assert 1e6 < sum(file.stat().st_size for file in web_root.glob("*.gz")) < 3.5e6


def test_it_plays_offline_and_sound_starts_at_the_first_gesture(hosting):
    page = hosting.open("?level=arena").loaded()
    see_the_picture_change(page)
    assert page.ask("[spy.speakers.length, spy.peers.length]") == [0, 0]
    page.tap("ArrowRight")
    wait_until(lambda: page.ask("spy.sounds") == 1, "the music")
    page.tap("ArrowUp")
    wait_until(lambda: page.ask("spy.sounds") > 1, "the sound of a jump")


def test_a_bar_shows_the_download(hosting):
    page = hosting.open("server.json")
    slow = dict(offline=False, latency=0, downloadThroughput=1e6, uploadThroughput=1e6)
    page.devtools.send("Network.enable")
    page.devtools.send("Network.emulateNetworkConditions", slow)
    page.tab.goto(f"{hosting.origin}/games/hop/", wait_until="commit")
    page.tab.wait_for_selector("#progress")
    wait_until(lambda: 0 < page.ask("progress.position") < 1, "the bar to be part full")
    page.loaded()
    assert page.ask("progress.position") == 1


def test_a_missing_file_is_named(hosting):
    (hosting.folder / "game.wasm").unlink()
    hosting.open().tab.wait_for_selector("#words:has-text('game.wasm is not there (404)')")


def test_keys_do_not_scroll_a_site_that_embeds_it(hosting):
    frame = '<iframe src="./?level=arena"></iframe><div style="height: 9000px"></div>'
    (hosting.folder / "site.html").write_text(frame)
    page = hosting.open("site.html")
    game = page.tab.frame_locator("iframe")
    game.locator("#notice[hidden]").wait_for(state="attached")
    game.locator("canvas").click()
    page.tap("ArrowDown", "Space", "PageDown", "End")
    assert page.ask("scrollY") == 0
    page.tab.mouse.click(400, 200)
    page.tap("ArrowDown")
    wait_until(lambda: page.ask("scrollY"), "the site to scroll once it has the keys")


@pytest.mark.parametrize("turned", [False, True], ids=["upright", "on its side"])
def test_the_canvas_has_every_pixel_of_a_dense_screen(hosting, turned):
    page = hosting.open(device=PHONE, device_scale_factor=2).loaded()
    if turned:
        page.tab.set_viewport_size(dict(width=640, height=360))
    pixels = [1280, 720] if turned else [720, 1280]
    wait_until(lambda: page.ask("[canvas.width, canvas.height]") == pixels, "the canvas to fit")


def test_settings_outlive_the_page_and_name_the_player(hosting):
    server = hosting.room("--web-origin", hosting.origin)
    page = hosting.open("?log-widgets").loaded()
    open_settings(page)
    page.tab.keyboard.type("Zoë")
    page.tap("Escape")
    assert 'name = "Zo' in page.ask(SETTINGS)

    watcher = server.watch()
    page.tab.goto(f"{hosting.origin}/games/hop/?server={hosting.room_link}")
    assert watcher.hear("join")["name"].startswith("Zo")


def test_a_name_that_is_still_being_typed_outlives_a_reload(hosting):
    page = hosting.open("?log-widgets").loaded()
    open_settings(page)
    page.tap("A", "d", "a")
    page.tab.reload()
    assert 'name = "Ada"' in page.loaded().ask(SETTINGS)


def test_settings_that_cannot_be_read_are_not_overwritten(hosting):
    broken = "localStorage.setItem('Ledgehop/settings.toml', 'version = 99');"
    page = hosting.open("?log-widgets", script=broken).loaded()
    page.expect("nothing is saved")
    open_settings(page)
    page.tap("Z", "Escape")
    assert page.ask(SETTINGS) == "version = 99"


def test_a_gamepad_plays_in_the_room_that_the_site_names_with_storage_refused(hosting):
    watcher = hosting.room("--web-origin", hosting.origin).watch()
    (hosting.folder / "server.json").write_text(f'{{"server": "{hosting.room_link}"}}')
    page = hosting.open("?name=Ada", script=PAD + NO_STORAGE).loaded()
    ada = watcher.see_join("Ada")
    page.ask("pad.axes[0] = 1")
    wait_until(lambda: watcher.player(ada)["vx"] > 0, "the stick to count")
    page.ask("pad.axes[0] = 0.05")
    watcher.see_rest(ada)
    page.ask("pad.buttons[0].pressed = true")
    wait_until(lambda: watcher.player(ada)["vy"] < 0, "the button to count")


def test_another_sites_page_is_kept_out_of_a_room(hosting):
    server = hosting.room()
    page = hosting.open(f"?server={hosting.room_link}").loaded()
    server.expect("was closed: .* --web-origin")
    page.expect("the server is running, but refuses pages from this site")
    assert server.info()["players"] == 0


def test_another_site_cannot_join_by_framing_the_rooms_own_page(hosting):
    server = hosting.room()
    (hosting.folder / "site.html").write_text(f'<iframe src="{hosting.room_link}"></iframe>')
    page = hosting.open("site.html")
    page.tab.wait_for_load_state()
    assert any("frame-ancestors" in line for line in page.console)
    assert server.info()["players"] == 0


def test_a_replay_plays_and_another_file_is_refused(hosting):
    shutil.copy(ROOT / "game/samples/arena-v1.replay", hosting.folder)
    page = hosting.open("?replay=arena-v1.replay").loaded()
    page.tap("Home", "Space")
    page.frames(30)
    start = page.picture()
    page.tap("ArrowRight")
    assert page.picture() != start
    hosting.open("?replay=page.css").expect("That file cannot be watched")


def test_text_from_an_input_method_arrives_in_the_chat_and_in_a_field(hosting):
    watcher = hosting.room("--web-origin", hosting.origin).watch()
    page = hosting.open(f"?server={hosting.room_link}&name=Ada&log-widgets").loaded()
    watcher.see_join("Ada")

    def compose(text):
        page.frames()
        page.devtools.send(
            "Input.imeSetComposition", dict(text="に", selectionStart=1, selectionEnd=1)
        )
        page.devtools.send("Input.insertText", dict(text=text))
        page.frames()

    page.tap("Enter")
    compose("日本語🎉")
    page.tap("Enter")
    assert watcher.hear("chat")["text"] == "日本語🎉"
    page.tap("Enter")
    # No frame can come between these.
    page.ask("""
        for (const [text, key] of [["quick!", "Backspace"], ["ly", "Enter"]]) {
          composer.value = text;
          composer.dispatchEvent(new InputEvent("input"));
          for (const kind of ["keydown", "keyup"])
            composer.dispatchEvent(new KeyboardEvent(kind, { key, code: key }));
        }
    """)
    watcher.hear("chat", text="quickly")
    open_settings(page)
    compose("さん")
    assert 'name = "Adaさん"' in page.ask(SETTINGS)


def test_the_language_follows_the_browser_until_the_player_picks_one(hosting):
    def settings_page(**options):
        page = hosting.open("?log-widgets&offline&game=asteroids", **options).loaded()
        open_settings(page)
        page.focus_on("Avatar")
        left, top, width, height = page.widget("Text size")["area"]
        label = page.picture().crop((left, top, left + width // 3, top + height))
        return [max(color) > 200 for color in label.get_flattened_data()]

    picked = "localStorage.setItem('Ledgehop/settings.toml', 'version = 1\\nlanguage = \"en\"');"
    english = settings_page(locale="ja-JP")
    assert settings_page(locale="de-AT") != english
    assert settings_page(locale="de-AT", script=picked) == english


def test_a_page_that_has_been_opened_once_starts_with_no_network(hosting):
    # Browsers keep a page only if it is from `https` or from their own machine.
    link = "http://localhost:8000/games/hop/?level=arena"
    page = hosting.browsers.open(hosting.home, link).loaded()
    page.ask("navigator.serviceWorker.ready.then(() => true)")
    manifest = page.devtools.send("Page.getAppManifest")
    assert manifest["errors"] == [] and "icon.png" in manifest["data"]
    [site] = hosting.home.programs
    site.kill()
    page.tab.reload()
    see_the_picture_change(page.loaded())


def test_full_storage_is_named_in_plain_words_and_the_level_can_be_downloaded(hosting):
    full = (
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };"
    )
    page = hosting.open("?offline&mode=make&log-widgets", script=full).loaded()
    page.widget("Undo")
    page.tap("Space")
    page.expect("Not saved: this browser's storage is full. You can download it from the menu.")
    page.tap("Escape")
    with page.tab.expect_download() as download:
        page.choose("Download it")
    assert download.value.suggested_filename == "new-level.zip"
