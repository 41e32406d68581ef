"""nginx, PgBouncer and a relay that cuts connections, each on loopback in front of the test's own server."""

import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

from tests.support.postgres import free_port, private_folder, program, unprivileged
from tests.support.server import eventually


def _answers(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def _running(name, configuration, *arguments):
    binary, folder, port = program(name, "/usr/sbin"), private_folder(), free_port()
    (folder / "conf").write_text(configuration.format(folder=folder, port=port))
    process = subprocess.Popen([binary, *arguments, folder / "conf"], stderr=subprocess.DEVNULL, **unprivileged())
    try:
        eventually(lambda: process.poll() is not None or _answers(port))
        assert process.poll() is None, f"{name} did not start"
        yield port
    finally:
        process.terminate()
        process.wait()
        shutil.rmtree(folder)


def nginx(*upstream_ports):
    """With its default buffering, its own compression, and a read timeout that only heartbeats get past.

    Under `/tablelog/` the nodes are asked not to compress. Under `/passed/` they get the client's `Accept-Encoding`.
    """
    upstreams = "".join(f"server 127.0.0.1:{port};" for port in upstream_ports)
    folders = "".join(f"{kind}_temp_path {{folder}};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    configuration = f"""daemon off; master_process off; pid {{folder}}/pid; events {{{{}}}}
        http {{{{ access_log off; {folders} gzip on; gzip_types application/json; gzip_proxied any;
            upstream nodes {{{{ {upstreams} }}}}
            server {{{{ listen 127.0.0.1:{{port}};
                location /passed/ {{{{ proxy_pass http://nodes/; proxy_http_version 1.1; }}}}
                location /tablelog/ {{{{ proxy_pass http://nodes/; proxy_read_timeout 3s;
                    proxy_set_header Accept-Encoding identity; }}}} }}}} }}}}"""
    return _running("nginx", configuration, "-e", "stderr", "-c")


def pgbouncer(postgres_port, database):
    configuration = f"""[databases]
{database} = host=127.0.0.1 port={postgres_port} user=tablelog
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {{port}}
unix_socket_dir = {{folder}}
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_login_retry = 1
"""
    return _running("pgbouncer", configuration)


class Relay:
    """Passes bytes to PostgreSQL. Once armed, it cuts the next append off after its commit, before the answer."""

    def __init__(self, port):
        self.upstream = port
        """The port that new connections go to."""
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.armed = False
        self.cuts = 0
        self.refusing = False
        """Whether it turns new connections away."""
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.refusing:
                    client.close()
                    continue
                server, doomed = socket.create_connection(("127.0.0.1", self.upstream)), threading.Event()
                for ends in ((client, server, doomed, True), (server, client, doomed, False)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, doomed, asking):
        with source, suppress(OSError):
            while data := source.recv(65_536):
                if asking and self.armed and b'"body":' in data:
                    self.armed = False
                    doomed.set()
                if doomed.is_set() and not asking:
                    self.cuts += 1
                    break
                sink.sendall(data)
        with suppress(OSError):  # Also after a reset, or the other end would wait for ever.
            sink.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
