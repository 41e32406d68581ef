import re

from tablelog_service.api.operations import OPERATIONS
from tests.support.client import ok, refused


def test_options_and_a_405_name_every_method_of_a_path(sqlite_server):
    for template in {operation.path for operation in OPERATIONS}:
        methods = {operation.method for operation in OPERATIONS if operation.path == template}
        allowed = ", ".join(sorted({*methods, "OPTIONS", *(["HEAD"] if "GET" in methods else [])}))
        path = re.sub(r"\{\w+\}", "mu", template)
        options, put = sqlite_server.http.options(path), sqlite_server.http.put(path)
        assert (options.status_code, options.headers["allow"]) == (204, allowed), template
        assert (refused(put), put.headers["allow"]) == ((405, "method-not-allowed"), allowed), template


def test_any_origin_may_call_by_default_and_read_errors_and_etags(sqlite_server):
    campaign = sqlite_server.create()
    asking = {"Origin": "https://table.example", "Access-Control-Request-Headers": "authorization,idempotency-key"}
    preflight = sqlite_server.http.options(campaign.path + "/commands", headers=asking)
    assert preflight.status_code == 204
    assert "POST" in preflight.headers["access-control-allow-methods"]
    assert {"authorization", "idempotency-key"} <= set(preflight.headers["access-control-allow-headers"].split(", "))
    assert preflight.headers["access-control-allow-origin"] == "*"
    for response in (sqlite_server.http.get(path, headers=asking) for path in (campaign.path, "/nowhere")):
        assert response.headers["access-control-allow-origin"] == "*"
        assert "ETag" in response.headers["access-control-expose-headers"]


def test_the_origins_can_be_named(start_server, sqlite_url):
    server = start_server(sqlite_url, cors_origins="https://a.example/, https://b.example")
    for origin, allowed in (("https://a.example", "https://a.example"), ("https://c.example", None)):
        assert (
            server.http.get("/healthz", headers={"Origin": origin}).headers.get("access-control-allow-origin")
            == allowed
        )


def test_the_api_reference_loads_nothing_from_outside(sqlite_server):
    page = sqlite_server.http.get("/docs")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    needed = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.text)
    assert len(needed) == 3
    assert all(sqlite_server.http.get(f"/{path}").status_code == 200 for path in needed)
    assert ok(sqlite_server.http.get("/openapi.json"))["openapi"] == "3.1.0"
