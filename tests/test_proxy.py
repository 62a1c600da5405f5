"""Behind Debian's nginx, under a path and TLS, set up as docs/hosting.md says."""

import re
import ssl

import pytest
from conftest import IN_CI, require_programs
from support.plain import outcome
from support.programs import ROOT
from support.waiting import wait_until
from support.web import WebSocket, start_nginx, write_stand_in_page

LOCATION = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text())[1]


@pytest.fixture
def hosts(network):
    require_programs("nginx", "openssl", expected=IN_CI)
    hosts = network.switch().hosts(3)
    start_nginx(hosts[0], LOCATION)
    return hosts


def through_nginx(home, away, **options):
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    return WebSocket(away, 443, home.address, "/hop/", ssl=trusting, **options)


def test_a_page_plays_under_a_path_behind_tls_with_webrtc_beside_it(hosts, browsers):
    home, away, _ = hosts
    web = ("--web", "0.0.0.0:8080", "--web-proxy", "127.0.0.1")
    watcher = home.server(*web, "--level", "arena").watch()
    link = f"https://{home.address}/hop?name=Ada"
    page = browsers.open(away, link, ignore_https_errors=True).loaded()
    assert page.walk("ArrowRight", watcher, watcher.see_join("Ada")) > 0
    wait_until(lambda: page.channel_messages() > 30, "updates over WebRTC")


def test_a_window_and_bots_join_by_an_https_link_only_if_they_trust_it(hosts, display):
    home, away, _ = hosts
    root = write_stand_in_page(home.folder)
    web = ("--web", "0.0.0.0:8080", "--web-proxy", "127.0.0.1", "--web-root", root)
    watcher = home.server(*web, "--level", "arena").watch()
    link = f"https://{home.address}/hop/"
    assert "invalid peer certificate" in away.bots(link).error(1)

    trusting = {"SSL_CERT_FILE": str(home.folder / "cert.pem")}
    window = display.open(away, link, "--name", "Ada", env=trusting)
    assert window.walk("Right", watcher, watcher.see_join("Ada")) > 0
    bots = away.client("bots", "--connect", link, "--seconds", 1, "--json", env=trusting)
    assert bots.result()["joined"] == 1


def test_a_proxy_on_loopback_passes_on_none_of_its_trust(hosts):
    home, away, _ = hosts
    home.server("--web", 8080, "--web-root", write_stand_in_page(home.folder)).web_port()
    assert outcome(through_nginx(home, away).try_join()) == "not_allowed"


@pytest.mark.parametrize("is_named", [True, False])
def test_a_forwarded_address_counts_only_from_a_named_proxy(hosts, is_named):
    home, pest, friend = hosts
    proxy = ("--web-proxy", "127.0.0.1") if is_named else ()
    root = write_stand_in_page(home.folder)
    server = home.server("--web", 8080, "--web-root", root, "--allow-plain", *proxy)
    assert outcome(through_nginx(home, pest).try_join("Pest")) == "welcome"
    assert server.console("ban Pest") == "ok"

    forged = {"X-Forwarded-For": friend.address}
    assert outcome(through_nginx(home, pest, additional_headers=forged).try_join()) == "banned"
    assert outcome(through_nginx(home, friend).try_join()) == ("welcome" if is_named else "banned")
