"""Clients of the web port other than browsers, and what may stand in front of it."""

import http.client
import sys

import msgpack
from websockets.sync.client import connect

from .waiting import PATIENCE_S, wait_until

NGINX = """
daemon off;
master_process off;
error_log stderr;
pid {folder}/pid;
events {{ }}
http {{
    access_log off;
    server {{
        listen 443 ssl;
        ssl_certificate {folder}/cert.pem;
        ssl_certificate_key {folder}/key.pem;
        {location}
    }}
}}
"""


def write_stand_in_page(folder):
    """A page with no game in it, for tests that need no browser."""
    root = folder / "page"
    root.mkdir()
    (root / "index.html").write_text("<p>The page</p>")
    return root


def fetch(port, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read()


class WebSocket:
    """Speaks the plain protocol on the web port."""

    def __init__(self, machine, port, ip="127.0.0.1", path="/", **options):
        url = f"{'wss' if 'ssl' in options else 'ws'}://{ip}:{port}{path}socket"
        tcp = machine.sockets.tcp(port, ip)
        tcp.settimeout(None)
        opening = connect(url, sock=tcp, proxy=None, close_timeout=0, **options)
        self.socket = machine.sockets.own(opening.__enter__())

    def receive(self):
        return self.socket.recv(PATIENCE_S)

    def ask(self, **request):
        self.socket.send(msgpack.packb(request))
        return msgpack.unpackb(self.receive())

    def try_join(self, name="Plain"):
        return self.ask(type="join", protocol=1, name=name)


def serve_statically(host, folder):
    """Returns the address of a site that only gives out files."""
    host.start(sys.executable, "-m", "http.server", 8000, "--directory", folder)
    wait_until(lambda: ":8000 " in host.run("ss", "-tln"), "the site to listen")
    return f"http://{host.address}:8000"


def start_nginx(host, location):
    """Serves one `location` block on port 443, with a certificate for the host's address.

    Nobody trusts that, unless they are given its file, `cert.pem` in the host's folder.
    """
    folder = host.folder
    key = ("-newkey", "rsa:2048", "-nodes", "-keyout", folder / "key.pem")
    names = ("-subj", "/CN=test", "-addext", f"subjectAltName=IP:{host.address}")
    leaf = ("-addext", "basicConstraints=critical,CA:FALSE")
    host.run("openssl", "req", "-x509", *key, *names, *leaf, "-out", folder / "cert.pem")
    (folder / "nginx.conf").write_text(NGINX.format(folder=folder, location=location))
    host.start("nginx", "-c", folder / "nginx.conf")
    wait_until(lambda: ":443 " in host.run("ss", "-tln"), "nginx to listen")
