"""The routes that register, list and delete webhooks."""

from typing import Annotated, get_args

from litestar.params import FromPath
from msgspec import Meta

from tablelog_domain.kernel.values import Value
from tablelog_service.api.request import ApiRequest
from tablelog_service.hosting.webhooks import NotificationType, Webhook, WebhookWithSecret
from tablelog_service.problems import NotFound


class NewWebhook(Value):
    """An endpoint to notify."""

    url: Annotated[str, Meta(pattern="^https?://", max_length=2_000)]
    """Where to post. The server's `--webhook-hosts` must list its host."""
    types: Annotated[tuple[NotificationType, ...], Meta(min_length=1, max_length=16)] = get_args(NotificationType)
    """Which notifications it gets. Left out, all."""


class WebhookList(Value):
    """Every webhook of this server, the oldest first."""

    webhooks: list[Webhook]


async def create_webhook(request: ApiRequest) -> WebhookWithSecret:
    node, data = request.node, await request.decoded(NewWebhook)
    return await node.backend.quick.run(node.webhooks.create, data.url, data.types)


async def list_webhooks(request: ApiRequest) -> WebhookList:
    return WebhookList(await request.node.backend.quick.run(request.node.webhooks.all))


async def delete_webhook(request: ApiRequest, webhook: FromPath[str]) -> None:
    if not webhook.isalnum() or not await request.node.backend.quick.run(request.node.webhooks.delete, webhook):
        raise NotFound("There is no webhook with that id.")
