"""An HTTP server on loopback that keeps what is posted to it."""

import json
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Post:
    path: str
    headers: dict
    body: bytes
    time: float

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def json(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        receiver, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = receiver.status
        receiver.posts.append(Post(self.path, dict(self.headers), body, time.monotonic()))
        receiver.answering.wait()
        self.send_response(status)
        for name, value in {"Content-Length": "0", **receiver.reply_headers}.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST

    def handle(self):
        with suppress(ConnectionError):  # The sender was killed.
            super().handle()

    def log_message(self, *_):
        pass


def self_signed(path):
    """Writes a certificate for loopback, with its key."""
    names = "-subj", f"/CN={path.stem}", "-addext", "subjectAltName=IP:127.0.0.1"
    command = "openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", "-", *names
    path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    return path


class Receiver(ThreadingHTTPServer):
    """It answers with `status`, and not at all while `answering` is cleared."""

    request_queue_size = 128

    def __init__(self, status=200, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate)
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.status = status
        self.reply_headers = {}
        self.posts = []
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def server_close(self):
        self.answering.set()
        self.shutdown()
        super().server_close()
