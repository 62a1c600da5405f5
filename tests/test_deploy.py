"""server/deploy, against a real Kubernetes API server. It reads Agones' CRDs from ../shared."""

import copy
import http.client
import json
import re
import ssl

import pytest
import yaml
from support.agones import DEPLOY, manifests
from support.certificates import write_certificates
from support.programs import ROOT
from support.waiting import PATIENCE_S, wait_until

FILES = ["fleet.yaml", "autoscaler.yaml", "front-door.yaml"]
START_S = 120


class Cluster:
    """An API server with no nodes or controllers, in a namespace of its own."""

    def __init__(self, host):
        self.host, folder = host, write_certificates(host.folder / "keys")
        authority, certificate, key = (folder / it for it in ["ca.crt", "tls.crt", "tls.key"])
        host.start("etcd", "--unsafe-no-fsync")
        settings = {
            "etcd-servers": "http://127.0.0.1:2379",
            "advertise-address": host.address,
            "service-cluster-ip-range": "10.96.0.0/24",
            "client-ca-file": authority,
            "tls-cert-file": certificate,
            "tls-private-key-file": key,
            "service-account-issuer": "test",
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
        }
        host.start("kube-apiserver", *(f"--{name}={value}" for name, value in settings.items()))
        self.tls = ssl.create_default_context(cafile=authority)
        self.tls.load_cert_chain(certificate, key)
        wait_until(lambda: ":6443 " in host.run("ss", "-tln"), "the API server", START_S)
        self.wait_for("/api/v1/namespaces/default")

    def call(self, method, path, body=None):
        connection = http.client.HTTPSConnection(
            "127.0.0.1", 6443, context=self.tls, timeout=PATIENCE_S
        )
        with self.host.entered():
            connection.connect()
        text = body and json.dumps(body)
        connection.request(method, path, text, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def wait_for(self, path):
        wait_until(lambda: self.call("GET", path)[0] == 200, path, START_S)

    def create(self, manifest):
        version, kinds = manifest["apiVersion"], manifest["kind"].lower() + "s"
        scope = "" if kinds == "customresourcedefinitions" else "namespaces/default/"
        path = f"/{'apis' if '/' in version else 'api'}/{version}/{scope}{kinds}"
        self.wait_for(path)
        return self.call("POST", f"{path}?fieldValidation=Strict", manifest)


@pytest.mark.usefixtures("kubernetes_programs")
def test_an_api_server_accepts_the_manifests_and_not_a_misspelt_one(network, agones_files):
    [host] = network.switch().hosts(1)
    cluster = Cluster(host)
    definitions = filter(None, yaml.safe_load_all((agones_files / "crds.yaml").read_text()))
    for manifest in [*definitions, *(it for name in FILES for it in manifests(name))]:
        status, reply = cluster.create(manifest)
        assert status == 201, reply

    misspelt = copy.deepcopy(manifests("fleet.yaml")[0])
    misspelt["spec"]["template"]["spec"]["ports"][0]["protocl"] = "UDP"
    status, reply = cluster.create(misspelt)
    assert status == 400 and "protocl" in reply


def arguments():
    [fleet], [door, _] = manifests("fleet.yaml"), manifests("front-door.yaml")
    pods = [fleet["spec"]["template"]["spec"]["template"], door["spec"]["template"]]
    command = re.search(r"(?m)^CMD (.*)", (DEPLOY / "Containerfile").read_text())[1]
    return [json.loads(command), *(pod["spec"]["containers"][0]["args"] for pod in pods)]


@pytest.mark.parametrize("flags", arguments(), ids=["container", "fleet", "front door"])
@pytest.mark.usefixtures("web_root")
def test_the_server_starts_with_each_containers_flags(network, flags):
    host = network.host()
    keys = str(write_certificates(host.folder / "keys"))
    flags = [it.replace("/etc/allocator", keys).replace("$(NAMESPACE)", "default") for it in flags]
    server = host.run_server(*flags).attach(host.sockets)
    assert (server.port, server.web_port()) == (7400, 8080)


def test_the_container_builds_with_the_projects_version_of_rust():
    version = re.search(r'rust-version = "(.*)"', (ROOT / "Cargo.toml").read_text())[1]
    assert f"FROM rust:{version}-" in (DEPLOY / "Containerfile").read_text()
