"""Certificates of the tests' own."""

import subprocess


def _request(folder, name, subject, *more):
    key = ("-newkey", "rsa:2048", "-nodes", "-keyout", folder / f"{name}.key")
    command = ["openssl", "req", "-x509", *key, "-subj", subject, "-out", folder / f"{name}.crt"]
    subprocess.run([*command, *more], check=True, capture_output=True)


def write_certificates(folder):
    """A new authority's `ca.crt`, and its `tls.crt` and `tls.key` for either end on loopback."""
    folder.mkdir()
    _request(folder, "ca", "/CN=authority")
    issuer = ("-CA", folder / "ca.crt", "-CAkey", folder / "ca.key")
    uses = ("-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE")
    _request(folder, "tls", "/CN=tester/O=system:masters", *issuer, *uses)
    return folder
