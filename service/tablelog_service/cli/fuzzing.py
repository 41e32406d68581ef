"""Fuzzes a Tablelog server of your own, started with --rate-limit 0. It erases the campaigns that it makes."""

import click
import httpx

from tablelog_domain.systems import SYSTEMS
from tests.contract.fuzz.run import Effort, fuzz
from tests.support.client import Api, bearer

PROBES = 300


def _connect(url, api_key):
    """A run against a server that turns it away would find nothing, slowly."""
    try:
        api = Api().connect(url.rstrip("/") if "://" in url else f"http://{url.rstrip('/')}", api_key)
        reply = api.http.post(f"/v1/{next(iter(SYSTEMS))}/campaigns", json={}, headers=bearer(api_key))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise click.ClickException(f"Nothing answers at {url}: {error}") from None
    if reply.status_code == 401:
        raise click.ClickException("The server wants its API key. Pass it as --api-key, or in TABLELOG_API_KEY.")
    if reply.headers.get("content-type") != "application/problem+json" or reply.status_code == 404:
        raise click.ClickException(f"{url} is not the root of a Tablelog server.")
    if any(api.http.send(reply.request).status_code == 429 for _ in range(PROBES)):
        raise click.ClickException("The server limits its rate. Start it with --rate-limit 0.")
    if api_key and api.http.get("/v1/campaigns", headers=bearer(api_key)).status_code == 401:
        api.api_key = None
    return api


@click.command(help=__doc__)
@click.argument("url")
@click.option("--api-key", envvar="TABLELOG_API_KEY", help="The server's, if it has one.")
@click.option("--system", "systems", multiple=True, type=click.Choice(list(SYSTEMS)), help="Only this game.")
@click.option("--seed", default=1, show_default=True, help="Another seed gives other requests.")
@click.option("--effort", default=1, show_default=True, type=click.IntRange(0), help="0 is the test suite's quick run.")
def main(url, api_key, systems, seed, effort):
    api, failed = _connect(url, api_key), False
    for system in systems or SYSTEMS:
        report = fuzz(api, SYSTEMS[system], Effort.of(effort), seed)
        click.echo(report)
        for problem in report.problems():
            click.echo(f"\n{problem}")
            failed = True
    if failed:
        raise SystemExit(1)


if __name__ == "__main__":
    main(prog_name="python -m tests.contract.fuzz")
