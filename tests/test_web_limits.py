"""What the web port does with requests that no page of ours would make."""

import contextlib
import gzip
import os
import re
import select

import pytest
from support import procfs
from support.plain import outcome
from support.waiting import PATIENCE_S, wait_until
from support.web import WebSocket, fetch, write_stand_in_page
from websockets.exceptions import ConnectionClosed, InvalidStatus

OFFER = """v=0
o=- 1 2 IN IP4 127.0.0.1
s=-
t=0 0
a=group:BUNDLE 0
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=candidate:1 1 udp 2122260223 127.0.0.1 {port} typ host
a=ice-ufrag:abcd
a=ice-pwd:abcdefghijklmnopqrstuvwx
a=fingerprint:sha-256 {fingerprint}
a=setup:actpass
a=mid:0
a=sctp-port:5000
""".replace("\n", "\r\n")


def offer(port=9):
    return OFFER.format(port=port, fingerprint=":".join(["AB"] * 32))


class Web:
    def __init__(self, machine, *flags):
        self.machine, self.root = machine, write_stand_in_page(machine.folder)
        self.server = machine.server("--web", 0, "--web-root", self.root, *flags)
        self.port = self.server.web_port()

    def socket(self, **options):
        return WebSocket(self.machine, self.port, **options)

    def player(self):
        line = self.socket()
        line.token = line.try_join()["token"]
        return line

    def answer_to(self, request):
        """All that comes back before the server closes the connection."""
        tcp, answer = self.machine.sockets.tcp(self.port), b""
        with contextlib.suppress(ConnectionError):
            tcp.sendall(request)
            while more := tcp.recv(65536):
                answer += more
        return answer


@pytest.fixture
def web(machine):
    return Web(machine, "--allow-plain")


def is_closed(line):
    with pytest.raises(ConnectionClosed):
        line.receive()
    return True


def test_with_no_page_built_it_says_how_to_build_one(machine, tmp_path):
    error = machine.run_server("--port", 0, "--web", 0, "--web-root", tmp_path).error(1)
    assert "cargo ledgehop web" in error


def test_only_the_pages_files_are_given_out(web, tmp_path):
    (tmp_path / "secret.json").write_text("secret")
    (web.root / "link.json").symlink_to(tmp_path / "secret.json")
    (web.root / "inner").mkdir()
    os.mkfifo(web.root / "pipe.js")
    for name in ["inner/secret.json", ".secret.json", "server.toml"]:
        (web.root / name).write_text("secret")
    paths = ["../secret.json", "%2e%2e/secret.json", "..%2fsecret.json", "..\\secret.json"]
    paths += [f"{tmp_path}/secret.json", "link.json", "inner/", "inner/secret.json", "pipe.js"]
    paths += [".secret.json", "server.toml", "index.html%00.js", "a" * 4000 + ".js"]
    assert {fetch(web.port, f"/{path}")[0] for path in paths} == {404}
    assert fetch(web.port) == fetch(web.port, "/index.html?a=b") == (200, b"<p>The page</p>")
    assert fetch(web.port, method="PUT")[0] == 405


def test_a_compressed_twin_is_sent_unless_the_file_has_been_edited_since(web):
    twin = web.root / "index.html.gz"
    twin.write_bytes(gzip.compress(b"<p>The page</p>"))
    assert fetch(web.port, **{"Accept-Encoding": "gzip"})[1] == twin.read_bytes()
    os.utime(twin, (0, 0))
    assert fetch(web.port, **{"Accept-Encoding": "gzip"})[1] == b"<p>The page</p>"


@pytest.mark.parametrize(
    "request_bytes, status",
    [
        (b"\x16\x03\x01\x02\x00\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nNo colon\r\n\r\n", b"400"),
        (b"GET /socket HTTP/1.1\r\nHost: a\r\n\r\n", b"400"),
        (b"POST / HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n", b"405"),
        (b"GET / HTTP/1.1\r\nA: " + b"a" * 16384, b"431"),
    ],
    ids=["TLS", "bad header", "no upgrade", "endless body", "endless head"],
)
def test_malformed_and_oversized_requests_are_refused_and_closed(web, request_bytes, status):
    assert web.answer_to(request_bytes)[9:12] == status


def test_idle_and_slow_strangers_are_closed_and_keep_nobody_out(web, machine):
    before = len(procfs.descriptors(web.server.pid))
    bots = machine.bots(f"http://127.0.0.1:{web.port}/", "--random")
    web.server.expect("Bot 1 joined")
    idle = [machine.sockets.tcp(web.port) for _ in range(300)]
    for tcp in idle[::2]:
        with contextlib.suppress(ConnectionError):
            tcp.sendall(b"GET / HT")
    silent = web.socket()
    assert fetch(web.port)[0] == 200
    assert len(procfs.descriptors(web.server.pid)) < before + 80

    assert is_closed(silent)
    wait_until(lambda: len(procfs.descriptors(web.server.pid)) == before + 1, "them to be closed")
    report = bots.interrupt().result()
    assert (report["disconnects"], report["on_udp"]) == (0, 1)


def test_a_client_on_loopback_gets_no_trust_through_the_web(machine):
    refusal = Web(machine).socket().try_join()
    assert outcome(refusal) == "not_allowed" and "--allow-plain" in refusal["message"]


def test_another_sites_page_needs_its_origin_allowed(machine):
    web = Web(machine, "--web-origin", "https://games.example")
    for origin in ["https://games.example", f"http://127.0.0.1:{web.port}"]:
        assert outcome(web.socket(origin=origin).ask(type="info")) == "info"
    for origin in ["https://other.example", "http://127.0.0.1:1", "null"]:
        with pytest.raises(InvalidStatus, match="403"):
            web.socket(origin=origin)


def test_a_bad_message_is_answered_and_an_oversized_one_closes_the_socket(web):
    line = web.player()
    assert outcome(line.ask(type="fly", token=line.token)) == "bad_request"
    assert outcome(line.ask(type="poll", token=line.token)) == "state"
    line.socket.send(bytes(65537))
    assert is_closed(line)


def test_a_stranger_cannot_start_webrtc_and_a_player_cannot_start_it_endlessly(web):
    stranger = web.socket()
    stranger.socket.send(offer())
    assert is_closed(stranger)

    line = web.player()
    for bad in ["v=0", offer() + "a=x\r\n" * 2000, offer().replace("m=application", "m=video")]:
        line.socket.send(bad)
    assert outcome(line.ask(type="poll", token=line.token)) == "state"
    line.socket.send(offer())
    assert is_closed(line)


def test_an_offer_cannot_make_the_server_send_anywhere(web, machine):
    victim = machine.sockets.udp()
    victim.bind(("127.0.0.1", 0))
    line = web.player()
    line.socket.send(offer(victim.getsockname()[1]))
    answer = line.socket.recv(PATIENCE_S)
    assert re.findall(r"a=candidate:\S+ 1 udp \d+ (\S+ \d+)", answer) == [f"127.0.0.1 {web.port}"]
    for _ in range(120):
        assert outcome(line.ask(type="poll", token=line.token)) == "state"
    assert not select.select([victim], [], [], 0)[0]
