"""The fuzzer's own requests: those that prepare a test, and are not one."""

from typing import Any

import requests

from tablelog_service.settings import SetupError

Json = dict[str, Any]
TIMEOUT = 60
RATE_PROBES = 300


class UnexpectedReply(Exception):
    """A request that any working server accepts was not accepted."""

    def __init__(self, response: requests.Response) -> None:
        request = response.request
        super().__init__(f"{request.method} {request.path_url} got {response.status_code}: {response.text[:500]}")
        self.response = response


def bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def path_of(created: Json) -> str:
    return f"/v1/{created['system']}/campaigns/{created['id']}"


class Api:
    def __init__(self, url: str, api_key: str | None) -> None:
        self.url = url
        self.api_key = api_key
        self.http = requests.Session()

    def request(self, method: str, path: str, token: str | None = None, **options: Any) -> requests.Response:
        url = self.url + path
        return self.http.request(method, url, headers=bearer(token), timeout=TIMEOUT, allow_redirects=False, **options)

    def expect(self, method: str, path: str, token: str | None = None, **options: Any) -> requests.Response:
        """Raises `UnexpectedReply` unless the reply is a 2xx."""
        response = self.request(method, path, token, **options)
        if response.status_code >= 300:
            raise UnexpectedReply(response)
        return response

    def systems(self) -> list[str]:
        return [system["id"] for system in self.expect("GET", "/v1/systems").json()["systems"]]

    def document(self, system: str) -> Json:
        document: Json = self.expect("GET", f"/v1/{system}/openapi.json").json()
        return document


def connect(url: str, api_key: str | None) -> Api:
    """Raises `SetupError` if the server would turn a run away. Such a run would find nothing, slowly."""
    api = Api((url if "://" in url else f"http://{url}").rstrip("/"), api_key)
    try:
        creation = f"/v1/{api.systems()[0]}/campaigns"
    except (UnexpectedReply, requests.JSONDecodeError, LookupError, TypeError):
        raise SetupError(f"{url} is not the root of a Tablelog server.") from None
    except (requests.RequestException, ValueError) as error:
        raise SetupError(f"Nothing answers at {url} ({type(error).__name__}).") from None
    for _ in range(RATE_PROBES):
        status = api.request("POST", creation, api_key, json={}).status_code
        if status == 401:
            raise SetupError("The server wants its API key. Pass it as --api-key, or in TABLELOG_API_KEY.")
        if status == 429:
            raise SetupError("The server limits its rate. Start it with --rate-limit 0.")
    if api_key and api.request("GET", "/v1/webhooks", api_key).status_code == 401:
        api.api_key = None  # The server has none.
    return api
