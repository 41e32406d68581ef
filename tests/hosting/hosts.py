"""A third party that holds the API key."""

import secrets

from tests.support.client import TABLE, Campaign, bearer, ok

KEY = "the host's key to the server"


class Host:
    def __init__(self, server):
        self.server = server
        self._suffix = secrets.token_hex(4)

    def person(self, name):
        """An external id that no other test on this server uses."""
        return f"{name}:{self._suffix}"

    def request(self, method, path, **options):
        return self.server.http.request(method, path, headers=bearer(KEY), **options)

    def create(self, system="cthulu", **more):
        seats = [{"name": name, "role": role, "external_id": self.person(name)} for name, role in TABLE.items()]
        body = {"name": "The Innsmouth Job", "seats": seats, **more}
        return Campaign(self.server, ok(self.request("POST", f"/v1/{system}/campaigns", json=body), 201))

    def rows(self, **filters):
        rows, after = [], ""
        while after is not None:
            page = ok(self.request("GET", "/v1/campaigns", params={**filters, "after": after}))
            rows, after = rows + page["campaigns"], page["next"]
        return rows

    def ids(self, name=None, **filters):
        return {row["id"] for row in self.rows(**filters, **({"external_id": self.person(name)} if name else {}))}

    def row(self, campaign):
        return ok(self.request("GET", campaign.path + "/listing"))

    def awaited(self, campaign):
        return [each["seat"] for each in self.row(campaign)["waiting"]]

    def register(self, receiver, *types):
        body = {"url": receiver.url + "/hooks"} | ({"types": types} if types else {})
        return ok(self.request("POST", "/v1/webhooks", json=body), 201)

    def webhooks(self):
        return ok(self.request("GET", "/v1/webhooks"))["webhooks"]

    def state(self, webhook):
        return next(each for each in self.webhooks() if each["id"] == webhook["id"])
