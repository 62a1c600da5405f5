"""A mock of Agones' sidecars and allocator. Each request and reply is held to Agones' own schemas.

Like the real allocator, it hides a server from other requests while it is allocating that one.
"""

import contextlib
import copy
import json
import re
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jsonschema
import yaml

from .programs import ROOT

DEPLOY = ROOT / "server/deploy"
ALLOCATING_S = 0.1
NONE_MATCHES = 429


def manifests(name):
    return list(yaml.safe_load_all((DEPLOY / name).read_text()))


def _tighten(schema):
    """Agones would ignore a misspelt key, so here it is an error."""
    if isinstance(schema, list):
        return [_tighten(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    tight = {key: _tighten(part) for key, part in schema.items()}
    if isinstance(known := tight.get("properties"), dict):
        tight["additionalProperties"] = False
        # The generator lists a PATCH's whole body as one of its own required keys.
        tight["required"] = [key for key in tight.get("required", []) if key in known]
    if tight.get("format") == "int64":
        tight["pattern"] = r"^-?\d+$"
    return tight


class Api:
    """The operations of some Swagger files."""

    def __init__(self, *files):
        self.operations = []
        for file in files:
            swagger = _tighten(json.loads(file.read_text()))
            for path, methods in swagger["paths"].items():
                pattern = re.sub(r"\{.*?\}", "[^/:]+", path)
                for method, operation in methods.items():
                    self.operations.append((method.upper(), pattern, operation, swagger))

    def check(self, method, path, body, reply):
        [(operation, swagger)] = [
            (operation, swagger)
            for own_method, pattern, operation, swagger in self.operations
            if own_method == method and re.fullmatch(pattern, path)
        ]
        bodies = [it["schema"] for it in operation.get("parameters", []) if it["in"] == "body"]
        assert (body is None) == (not bodies), f"{method} {path} has the wrong kind of body"
        pairs = [(body, schema) for schema in bodies]
        if reply is not None:
            pairs.append((reply, operation["responses"]["200"]["schema"]))
        for value, schema in pairs:
            jsonschema.Draft7Validator(schema | {"definitions": swagger["definitions"]}).validate(
                value
            )


class Endpoint(ThreadingHTTPServer):
    """Answers with `answer(method, path, body)`, which gives a status and a reply."""

    request_queue_size, block_on_close = 128, False

    def __init__(self, api, answer, faults, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api, self.answer, self.faults = api, answer, faults
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.05]).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def serve(self):
        text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(text) if text else None
        try:
            self.server.api.check(self.command, self.path, body, None)
            status, reply = self.server.answer(self.command, self.path, body)
            if status == 200:
                self.server.api.check(self.command, self.path, body, reply)
        except Exception as fault:
            self.server.faults.append(f"{self.command} {self.path} {body}: {fault!r}")
            status, reply = 500, {}
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(encoded := json.dumps(reply).encode())))
            self.end_headers()
            self.wfile.write(encoded)

    do_GET = do_POST = do_PATCH = serve

    def log_message(self, *_):
        pass


class GameServer:
    """What Agones records of one server, which starts as the Fleet's template says."""

    def __init__(self, name, template, lock):
        self.name, self.lock = name, lock
        self.state, self.healthy_reports, self.is_being_allocated = "Scheduled", 0, False
        self.counters = copy.deepcopy(template["counters"])
        self.lists = {key: [] for key in template["lists"]}
        self.port_names = [port["name"] for port in template["ports"]]
        self.address, self.addresses, self.ports, self.labels = "127.0.0.1", {}, {}, {}

    def answer(self, method, path, body):
        with self.lock:
            return 200, self._answer(method, path.strip("/").split("/"), body)

    def _answer(self, method, path, body):
        states = {"ready": "Ready", "allocate": "Allocated", "shutdown": "Shutdown"}
        match method, path:
            case "POST", ["health"]:
                self.healthy_reports += 1
            case "POST", [word]:
                self.state = states[word]
            case "GET", ["gameserver"]:
                return {"object_meta": {"labels": self.labels}, "status": {"state": self.state}}
            case "PATCH", ["v1beta1", "counters", key]:
                self.counters[key] |= {field: int(value) for field, value in body.items()}
                assert 0 <= self.counters[key]["count"] <= self.counters[key]["capacity"]
            case "GET", ["v1beta1", "lists", key]:
                return {"name": key, "values": list(self.lists[key])}
            case "POST", ["v1beta1", "lists", call] if call.endswith(":addValue"):
                values = self.lists[call.split(":")[0]]
                assert body["value"] not in values
                values.append(body["value"])
            case "POST", ["v1beta1", "lists", call]:
                self.lists[call.split(":")[0]].remove(body["value"])
            case _:
                raise NotImplementedError
        return {}

    def available(self, key):
        return self.counters[key]["capacity"] - self.counters[key]["count"]

    def matches(self, selector, labels):
        counters, lists = selector.get("counters", {}), selector.get("lists", {})
        return (
            not self.is_being_allocated
            and selector["matchLabels"].items() <= labels.items()
            and selector["gameServerState"] == self.state.upper()
            and all(self.available(key) >= int(it["minAvailable"]) for key, it in counters.items())
            and all(it["containsValue"] in self.lists[key] for key, it in lists.items())
        )

    def allocation(self):
        ports = [
            {"name": f"{name}-{protocol}", "port": self.ports[name]}
            for name in self.port_names
            for protocol in ["tcp", "udp"]
            if name in self.ports
        ]
        addresses = [{"type": kind, "address": it} for kind, it in self.addresses.items()]
        named = {"gameServerName": self.name, "address": self.address}
        return named | {"addresses": addresses, "ports": ports}


class Agones:
    """One fleet, whose endpoints listen in the namespace that `entered` switches to."""

    def __init__(self, folder, entered=contextlib.nullcontext):
        [self.fleet] = manifests("fleet.yaml")
        self.sdk = Api(folder / "sdk.swagger.json", folder / "beta.swagger.json")
        self.allocation = Api(folder / "allocation.swagger.json")
        self.entered, self.lock = entered, threading.Lock()
        self.servers, self.endpoints, self.faults = [], [], []

    def _listen(self, api, answer, tls=None):
        with self.entered():
            self.endpoints.append(Endpoint(api, answer, self.faults, tls))
        return self.endpoints[-1].server_port

    def add_server(self):
        """Returns its record, and its sidecar's port."""
        template = self.fleet["spec"]["template"]["spec"]
        self.servers.append(GameServer(f"ledgehop-{len(self.servers)}", template, self.lock))
        return self.servers[-1], self._listen(self.sdk, self.servers[-1].answer)

    def start_allocator(self, certificates=None):
        """Returns its URL. With a folder of certificates, it insists on the client's."""
        if not certificates:
            return f"http://127.0.0.1:{self._listen(self.allocation, self._allocate)}"
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=certificates / "ca.crt")
        tls.load_cert_chain(certificates / "tls.crt", certificates / "tls.key")
        tls.verify_mode = ssl.CERT_REQUIRED
        return f"https://127.0.0.1:{self._listen(self.allocation, self._allocate, tls)}"

    def _allocate(self, _method, _path, request):
        assert request["namespace"] == "default"
        labels = {"agones.dev/fleet": self.fleet["metadata"]["name"]}
        [priority] = request["priorities"]
        with self.lock:
            fullest_first = sorted(self.servers, key=lambda it: it.available(priority["key"]))
            selectors = request["gameServerSelectors"]
            found = (it for wish in selectors for it in fullest_first if it.matches(wish, labels))
            if not (server := next(found, None)):
                return NONE_MATCHES, {"message": "there is no available GameServer to allocate"}
            server.is_being_allocated, server.state = True, "Allocated"
            for key, action in request["counters"].items():
                assert action["action"] == "Increment"
                server.counters[key]["count"] += int(action["amount"])
        time.sleep(ALLOCATING_S)
        server.is_being_allocated = False
        return 200, server.allocation()

    def close(self):
        for endpoint in self.endpoints:
            endpoint.close()
        assert self.faults == []
