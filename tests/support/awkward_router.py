"""A UPnP router with three faults that real ones have. Give it its inside and outside addresses.

It misses the first search, lists a disconnected line before the connected one, and answers a lease
that expires with error 402. It forwards nothing, and prints each request that it grants.
"""

import re
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

INSIDE, OUTSIDE = sys.argv[1:]
KIND = "urn:schemas-upnp-org:service:{}:1"
LINES = {"/ip": KIND.format("WANIPConnection"), "/ppp": KIND.format("WANPPPConnection")}
SERVICES = "".join(
    f"<service><serviceType>{kind}</serviceType><controlURL>{path}</controlURL>"
    "<SCPDURL>/schema</SCPDURL></service>"
    for path, kind in LINES.items()
)
DESCRIPTION = f"<root><device><serviceList>{SERVICES}</serviceList></device></root>"
ACTIONS = {
    "AddPortMapping": ["NewExternalPort", "NewProtocol", "NewInternalPort", "NewLeaseDuration"],
    "DeletePortMapping": ["NewExternalPort", "NewProtocol"],
}


def describe_action(name, arguments):
    inputs = "".join(
        f"<argument><name>{it}</name><direction>in</direction></argument>" for it in arguments
    )
    return f"<action><name>{name}</name><argumentList>{inputs}</argumentList></action>"


SCHEMA = "".join(describe_action(*action) for action in ACTIONS.items())
FAULT = (
    "<Fault><detail><UPnPError><errorCode>402</errorCode>"
    "<errorDescription>Invalid Args</errorDescription></UPnPError></detail></Fault>"
)


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        schema = f"<scpd><actionList>{SCHEMA}</actionList></scpd>"
        self.reply(200, schema if self.path == "/schema" else DESCRIPTION)

    def do_POST(self):
        request = self.rfile.read(int(self.headers["Content-Length"])).decode()
        kind, action = self.headers["SOAPAction"].strip('"').split("#")
        if kind != LINES[self.path] or re.search(r"<NewLeaseDuration>[1-9]", request):
            return self.reply(500, f"<Envelope><Body>{FAULT}</Body></Envelope>")
        address = OUTSIDE if self.path == "/ppp" else "0.0.0.0"
        answer = f"<NewExternalIPAddress>{address}</NewExternalIPAddress>"
        print(self.path, action, flush=True)
        body = f"<{action}Response>{answer}</{action}Response>"
        return self.reply(200, f"<Envelope><Body>{body}</Body></Envelope>")


def answer_searches():
    listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    listener.bind(("", 1900))
    group = socket.inet_aton("239.255.255.250") + socket.inet_aton(INSIDE)
    listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
    print("ready", flush=True)
    listener.recv(2048)
    deaf_until = time.monotonic() + 1
    while True:
        _, searcher = listener.recvfrom(2048)
        if time.monotonic() > deaf_until:
            answer = f"HTTP/1.1 200 OK\r\nLOCATION: http://{INSIDE}:5000/root\r\n\r\n"
            listener.sendto(answer.encode(), searcher)


web = HTTPServer((INSIDE, 5000), Handler)
threading.Thread(target=web.serve_forever, daemon=True).start()
answer_searches()
