"""`tablelog serve` as a process: its addresses, its workers, and what the first release gave its operators."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import pytest
from litestar.testing import TestClient

from tablelog_service.api.app import create_app
from tablelog_service.cli import main
from tablelog_service.cli.serving import serve
from tablelog_service.settings import Settings, settings_from_environment
from tablelog_service.store.store import Store
from tests.support.client import bearer, refused
from tests.support.server import environment, eventually

linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")

RELEASED_SETTINGS = {
    "host": "127.0.0.1",
    "port": 8000,
    "database": "sqlite:///tablelog.db",
    "workers": 1,
    "api_key": None,
    "open": False,
    "rate_limit": 50,
    "streams_per_token": 16,
    "campaign_mib": 1024,
    "cache_mib": 24,
    "cors_origins": "*",
    "heartbeat_seconds": 15,
    "poll_seconds": 1,
    "access_log": True,
}
SERVER_FLAGS = " ".join(f"--{name.replace('_', '-')}" for name in (*RELEASED_SETTINGS, "no_access_log"))
RELEASED_FLAGS = {
    "serve": SERVER_FLAGS,
    "demo": SERVER_FLAGS,
    "migrate": "--database",
    "openapi": "--system --write",
    "verify": "--json",
    "replay": "--at --seat --json",
    "simulate": "--games --moves --players --seed --save",
}
RELEASED_METRICS = {
    "tablelog_request_seconds": "histogram",
    "tablelog_commit_entries": "histogram",
    "tablelog_lost_appends_total": "counter",
    "tablelog_store_failures_total": "counter",
    "tablelog_cold_loads_total": "counter",
    "tablelog_cached_campaigns": "gauge",
    "tablelog_watchers": "gauge",
}


def test_every_released_flag_and_variable_stays_with_its_default():
    for command, flags in RELEASED_FLAGS.items():
        options = main.commands[command].params
        assert set(flags.split()) <= {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    options = {option.name: (option.envvar, option.default) for option in serve.params}
    for name, default in RELEASED_SETTINGS.items():
        assert options[name] == (f"TABLELOG_{name.upper()}", default)


def test_every_released_log_field_label_and_metric_stays(start_server, sqlite_url):
    server = start_server(sqlite_url)
    campaign = server.create()
    campaign["Ada"].refusal("undo-all")
    server.http.get("/")
    server.http.options("/healthz", headers={"Origin": "https://table.example"})
    server.http.get("/nowhere")
    lines = eventually(lambda: len(found := server.logged("request")) >= 6 and {x["operation"]: x for x in found})

    fields = {"time", "level", "event", "request_id", "operation", "system", "campaign", "status", "code", "ms"}
    assert all(line.keys() >= fields for line in lines.values())
    assert {name: (x["system"], x["campaign"], x["status"], x["code"]) for name, x in lines.items()} == {
        "get_health": ("", None, 200, None),
        "create_campaign": ("cthulu", None, 201, None),
        "send_command": ("cthulu", campaign.id, 422, "invalid-request"),
        "get_page": ("", None, 200, None),
        "preflight": ("", None, 204, None),
        "no_route": ("", None, 404, "not-found"),
    }
    (listening,) = server.logged("listening")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z", listening.pop("time"))
    assert listening == {"level": "info", "event": "listening", "url": server.url, "workers": 1}

    metrics = server.http.get("/metrics").text
    assert dict(re.findall(r"# TYPE (\S+) (\S+)", metrics)).items() >= RELEASED_METRICS.items()
    bucket = r'tablelog_request_seconds_bucket{le="(\S+)",operation="send_command",status="422",system="cthulu"}'
    assert re.findall(bucket, metrics) == ["0.001", "0.005", "0.025", "0.1", "0.5", "2.5", "10.0", "+Inf"]


def test_a_fault_is_a_500_and_is_logged_with_its_place_but_not_its_message(sqlite_url, monkeypatch, capsys):
    def fail(_):
        raise ValueError("Ada holds the ace")

    with TestClient(create_app(Settings(database=sqlite_url), {})) as client:
        monkeypatch.setattr(Store, "probe", fail)
        response = client.get("/readyz")
    assert refused(response) == (500, "internal-error")
    logged = capsys.readouterr().err
    (fault,) = (line for line in map(json.loads, logged.splitlines()) if line["event"] == "request-failed")
    assert (fault["level"], fault["error"]) == ("error", "ValueError")
    assert (fault["request_id"], fault["trace"][-1].split()[-1]) == (response.headers["x-request-id"], "fail")
    assert "the ace" not in logged + response.text


def test_a_librarys_warning_is_a_line_of_the_same_form():
    program = "logs.capture_libraries(); logging.getLogger('db').error('One\\nTwo', exc_info=KeyError('ace'))"
    command = [sys.executable, "-c", f"import logging; from tablelog_service import logs; {program}"]
    line = json.loads(subprocess.run(command, env=environment(), capture_output=True, check=True).stderr)
    assert line.pop("time")
    assert line == {"level": "error", "event": "db", "message": "One", "error": "KeyError", "trace": []}


def test_the_port_variable_that_kubernetes_sets_is_passed_over(monkeypatch):
    monkeypatch.setenv("TABLELOG_PORT", "tcp://10.96.0.7:80")
    assert (settings_from_environment().port, serve.make_context("serve", []).params["port"]) == (8000, 8000)
    assert serve.make_context("serve", ["--port", "81"]).params["port"] == 81


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_every_ipv6_address_includes_ipv4_and_a_proxy_on_either_is_believed(start_server, sqlite_url):
    server = start_server(sqlite_url, host="::", api_key="right", rate_limit=1)

    def status(host, key, client):
        url, headers = f"http://{host}:{server.settings['port']}/v1/campaigns", {"X-Forwarded-For": client}
        return server.http.get(url, headers=headers | bearer(key)).status_code

    for host, guesser in (("127.0.0.1", "192.0.2.1"), ("[::1]", "192.0.2.2")):
        assert (status(host, "wrong", f"{guesser}:50001"), status(host, "right", guesser)) == (401, 429)
        assert status(host, "right", "192.0.2.3") == 200


def is_listening(server):
    try:
        server.socket().close()
    except ConnectionError:
        return False
    return True


def test_workers_stop_when_their_supervisor_is_killed(start_server, sqlite_url):
    server = start_server(sqlite_url, workers=2)
    with server.create()["Ada"].stream(after=1) as stream:
        server.process.kill()
        assert list(stream) == []
    eventually(lambda: not is_listening(server))


@linux
def test_a_worker_that_is_starved_for_a_while_is_not_killed(start_server, sqlite_url):
    server = start_server(sqlite_url, workers=2)
    workers = server.workers
    os.kill(workers[0], signal.SIGSTOP)
    time.sleep(7)
    assert server.workers == workers
    os.kill(workers[0], signal.SIGCONT)


@linux
def test_a_killed_worker_is_replaced_and_its_gauges_go(start_server, sqlite_url):
    server = start_server(sqlite_url, workers=2)
    server.http.headers["Connection"] = "close"
    campaign, killed = server.create(), server.workers
    eventually(lambda: campaign["Ada"].view() and server.metric("tablelog_cached_campaigns") == 2)  # Both are serving.

    def replaced():
        with suppress(httpx.TransportError):
            return server.metric("tablelog_watchers") == server.metric("tablelog_cached_campaigns") == 0

    with campaign["Ada"].stream():
        assert server.metric("tablelog_watchers") == 1
        for worker in killed:
            os.kill(worker, signal.SIGKILL)
        eventually(replaced, seconds=120)  # If the kill meets a health check, Uvicorn waits out its 60 s.
    eventually(lambda: len(set(server.workers) - set(killed)) == 2)
    assert campaign["Ada"].send("say", text="Back")["version"] == 2
