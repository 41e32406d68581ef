"""A notification's body, and the headers that sign it as Standard Webhooks specifies."""

import base64
import hashlib
import hmac
import time
from datetime import datetime

import msgspec

from tablelog_domain.kernel.values import Value
from tablelog_service.hosting.outbox import Delivery
from tablelog_service.hosting.webhooks import SECRET_PREFIX
from tablelog_service.store.columns import text_of, time_of


class Subject(Value, omit_defaults=True):
    campaign: str
    system: str
    version: int
    seat: str | None = None
    external_id: str | None = None


class Notification(Value):
    """It holds no word of the game, not even a name."""

    type: str
    timestamp: datetime
    data: Subject


def body_of(delivery: Delivery) -> bytes:
    about = Subject(delivery.campaign, delivery.system, delivery.version, delivery.seat, text_of(delivery.external_id))
    return msgspec.json.encode(Notification(delivery.type, time_of(delivery.time), about))


def signed_headers(delivery: Delivery, body: bytes, secret: str) -> dict[str, str]:
    # With the time, since after a restore from a backup the same version can be another entry.
    message = "msg_" + hashlib.sha256(f"{delivery.id} {delivery.time}".encode()).hexdigest()[:32]
    key, now = base64.b64decode(secret.removeprefix(SECRET_PREFIX)), int(time.time())
    signature = hmac.digest(key, f"{message}.{now}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "webhook-id": message,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
