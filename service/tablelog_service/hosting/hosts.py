"""Which hosts a webhook may call. URLs are read by the HTTP client's own parser, so the two cannot disagree."""

from contextlib import suppress

from yarl import URL

from tablelog_service.problems import UrlNotAllowed


def _parsed(written: str) -> URL | None:
    if written.isprintable() and " " not in written:
        with suppress(ValueError):
            url = URL(written)
            if url.scheme in ("http", "https") and url.raw_host and url.port:
                return url
    return None


class AllowedHosts:
    """From a list such as `bot.example.com,10.0.0.7:8080`. A host with no port is allowed on every port."""

    def __init__(self, written: str) -> None:
        self._allowed: set[tuple[str | None, int | None]] = set()
        for host in written.replace(",", " ").split():
            url = _parsed(f"http://{host}")
            if url is None or not set(host).isdisjoint("/@?#*"):
                raise ValueError(f"--webhook-hosts takes hosts like example.com, 10.0.0.7:8080 or [::1], not {host}")
            self._allowed.add((url.raw_host, url.explicit_port))

    def __bool__(self) -> bool:
        return bool(self._allowed)

    def require(self, written: str) -> URL:
        url = _parsed(written)
        if url is None:
            raise UrlNotAllowed("That is not a URL like https://bot.example.com/hooks.")
        if url.raw_user is not None or url.raw_password is not None:
            raise UrlNotAllowed("A webhook's URL takes no user or password. Check each request's signature instead.")
        if self._allowed.isdisjoint([(url.raw_host, None), (url.raw_host, url.port)]):
            raise UrlNotAllowed(f"This server's --webhook-hosts does not list {url.host_port_subcomponent}.")
        return url

    def allows(self, written: str) -> bool:
        with suppress(UrlNotAllowed):
            return bool(self.require(written))
        return False
