"""A certificate for loopback, signed by itself."""

import subprocess

_MAKING = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -days 1"


def new_certificate(folder):
    """The files of the key and the certificate."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    rest = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*_MAKING.split(), *rest], check=True, capture_output=True)
    return key, certificate
