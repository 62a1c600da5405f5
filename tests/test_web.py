"""Real Chromium, on a plain-http page from another machine, in a room with other clients."""

import pytest
from PIL import Image
from support.browser import PHONE
from support.capture import Capture
from support.corridor import write_corridor
from support.plain import player
from support.programs import ROOT
from support.waiting import wait_until

SECOND_OF_UPDATES = 30
# The touch controls on the upright phone.
STICK_RIGHT, JUMP = (160, 550), (300, 600)


class Site:
    """A server with `--web` on one machine, and another machine for its visitors."""

    def __init__(self, network, browsers, *flags):
        self.home, self.away = network.switch().hosts(2)
        self.browsers = browsers
        level = ("--level", write_corridor(self.home.folder))
        self.server = self.home.server("--bind", "0.0.0.0", "--web", 0, *level, *flags, port=7400)
        self.link = f"http://{self.home.address}:{self.server.web_port()}/"

    def open(self, query, **options):
        return self.browsers.open(self.away, f"{self.link}?{query}", **options).loaded()


@pytest.fixture
def site(network, browsers):
    return Site(network, browsers)


def movers(worlds, ids):
    def places(one):
        return {(player(world, one)["x"], player(world, one)["y"]) for world in worlds}

    return [one for one in ids if len(places(one)) > 1]


def see_a_second_of_webrtc(page):
    target = page.channel_messages() + SECOND_OF_UPDATES
    wait_until(lambda: page.channel_messages() > target, "updates over WebRTC")


def test_two_pages_a_window_and_a_plain_bot_each_move_their_own_player(site, display):
    watcher = site.server.watch()
    desktop, ada = site.open("name=Ada"), watcher.see_join("Ada")
    phone, bo = site.open("name=Bo", device=PHONE), watcher.see_join("Bo")
    window = display.open(site.away, "--connect", site.home.address, "--name", "Cy")
    cy = watcher.see_join("Cy")
    bot = site.server.join("Di")
    everyone = [ada, bo, cy, watcher.see_join("Di")]
    assert not desktop.ask("isSecureContext")

    with watcher.recording() as worlds:
        while abs(bot.me()["x"] - player(worlds[0], bot.id)["x"]) < 1:
            bot.hold("left")
        bot.hold()
    assert movers(worlds, everyone) == [bot.id]
    # It would be dropped for its silence from here on.
    bot.ask("leave")
    everyone.remove(bot.id)

    for client, key, own in [(desktop, "ArrowRight", ada), (window, "Right", cy)]:
        with watcher.recording() as worlds:
            assert client.walk(key, watcher, own) > 0
        assert movers(worlds, everyone) == [own]

    with watcher.recording() as worlds:
        phone.touch(STICK_RIGHT)
        watcher.see_move(bo)
        phone.touch(STICK_RIGHT, JUMP)
        wait_until(lambda: any(is_leaping(player(it, bo)) for it in worlds), "a running jump")
        phone.touch()
        watcher.see_rest(bo)
    assert movers(worlds, everyone) == [bo]

    for page in [desktop, phone]:
        see_a_second_of_webrtc(page)
    watcher.catch_up()
    assert not watcher.heard("drop")


def is_leaping(one):
    return one["vx"] > 0 > one["vy"]


@pytest.mark.parametrize("sync", ["rollback", "lockstep"])
def test_a_match_between_a_page_and_a_window_has_no_desync(network, browsers, display, sync):
    home, away = network.switch().hosts(2)
    # Crates are rapier's, and so the likeliest thing to differ in WebAssembly.
    game = ("--mode", "coop", "--level", "quarry", "--sync", sync)
    server = home.server("--bind", "0.0.0.0", "--web", 8080, *game, port=7400)
    watcher = server.watch()
    page = browsers.open(away, f"http://{home.address}:8080/?autopilot&quit-after=25").loaded()
    window = display.open(away, "--connect", home.address, "--autopilot", "--quit-after", 22)
    wait_until(lambda: len(watcher.heard("join")) == 2, "both to join")
    wait_until(lambda: watcher.world["round"], "a match")
    crates = watcher.world["crates"]
    wait_until(lambda: watcher.world["crates"] != crates, "a crate to be pushed")

    for report in [page.report(), window.program.result()]:
        assert (report["desyncs"], report["rejoins"]) == (0, 0)
        assert report["updates_per_s"] > 10


def test_with_udp_blocked_a_page_plays_on_and_later_moves_to_webrtc(site):
    watcher = site.server.watch()
    site.home.drop("meta l4proto udp")
    page, ada = site.open("name=Ada"), watcher.see_join("Ada")
    wait_until(site.home.dropped, "the page to try UDP")
    assert page.walk("ArrowRight", watcher, ada) > 0
    assert page.channel_messages() == 0

    site.home.heal()
    see_a_second_of_webrtc(page)
    site.home.drop("meta l4proto udp")
    assert page.walk("ArrowLeft", watcher, ada) < 0
    assert not watcher.heard("drop")


def test_a_page_whose_udp_comes_from_another_address_gets_webrtc(site):
    other = site.away.address.rsplit(".", 1)[0] + ".200"
    site.away.ip(f"address add {other}/32 dev lo")
    chain = f"type nat hook postrouting priority 100; meta l4proto udp snat to {other};"
    site.away.run("nft", "-f", "-", text=f"table ip carrier {{ chain out {{ {chain} }}; }}")
    site.home.drop(f"ip saddr {site.away.address} meta l4proto udp")
    see_a_second_of_webrtc(site.open("name=Ada"))


def test_a_page_is_asked_for_the_password_and_its_chat_is_encrypted(network, browsers):
    site = Site(network, browsers, "--password", "marmalade")
    watcher = site.server.watch(password="marmalade")
    capture = Capture(site.away, "any")
    page = site.open("name=Ada&verbose")
    page.expect("the password is wrong or missing")
    page.frames()
    page.tab.keyboard.type("marmalade")
    page.tap("Enter")
    watcher.see_join("Ada")
    page.say("marzipan")
    assert watcher.hear("chat")["text"] == "marzipan"
    page.expect("chat from Ada: marzipan")
    # A WebSocket does not mask what the server sends, so only encryption hides the echo.
    assert b"sealed" in capture.bytes() and b"marzipan" not in capture.bytes()


def test_a_phone_types_in_the_chat(site):
    watcher = site.server.watch()
    page = site.open("name=Ada&log-widgets", device=PHONE)
    watcher.see_join("Ada")
    page.widget("stick")
    page.poke_on("Chat")
    page.tab.fill("#typed", "Привет 👋")
    page.tab.press("#typed", "Enter")
    assert watcher.hear("chat")["text"] == "Привет 👋"
    assert page.tab.is_hidden("#keyboard")


def test_markup_in_a_name_or_an_address_stays_text(site):
    markup = "<img src=x onerror=hit=1>"
    watcher = site.server.watch(markup)
    page = site.open(f"name={markup}&verbose")
    watcher.see_join(markup)
    site.server.join(markup).ask("chat", text=markup)
    page.expect(f"chat from {markup}: {markup}")
    failed = site.browsers.open(site.away, f"{site.link}?players={markup}")
    failed.tab.wait_for_selector(f"#words:has-text({markup!r})")
    for one in [page, failed]:
        assert one.ask("document.images.length") == 0


def test_a_hidden_tab_lets_go_keeps_its_seat_and_resumes(site):
    watcher = site.server.watch()
    page, ada = site.open("name=Ada"), watcher.see_join("Ada")
    page.tab.keyboard.down("ArrowRight")
    watcher.see_move(ada)
    page.set_hidden(True)
    place = watcher.see_rest(ada)["x"]
    assert place < 115 and not watcher.heard("drop")
    page.tab.keyboard.up("ArrowRight")
    watcher.hear("drop", client=ada)

    page.set_hidden(False)
    watcher.hear("return", client=ada)
    assert watcher.see_rest(ada)["x"] == place
    assert page.walk("ArrowLeft", watcher, ada) < 0


def test_a_reload_takes_its_seat_back_and_a_second_tab_takes_another(site):
    watcher = site.server.watch()
    page, ada = site.open("name=Ada&verbose"), watcher.see_join("Ada")
    while watcher.player(ada)["score"] == 0:
        page.walk("ArrowLeft", watcher, ada)
    score = watcher.player(ada)["score"]

    page.tab.reload()
    page.loaded().expect("playing at")
    assert page.walk("ArrowRight", watcher, ada) > 0
    assert watcher.player(ada)["score"] >= score and len(watcher.heard("join")) == 1

    page.ask("void open(location.href)")
    wait_until(lambda: len(watcher.world["players"]) == 2, "the second tab to join")


def test_the_tab_has_the_games_icon_which_the_content_policy_allows(site):
    page = site.open("name=Ada")
    page.tab.wait_for_selector("link[rel=icon][href*=';base64,']", state="attached")
    width = page.ask("""async () => {
      const image = new Image();
      image.src = document.querySelector("link[rel=icon]").href;
      await image.decode();
      return image.naturalWidth;
    }""")
    assert width == Image.open(ROOT / "client/icon.png").width
