"""The host's labels in other routes' bodies. They are taken out here, so that none can reach the log."""

from functools import cache
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from tablelog_domain.kernel.refusals import WrongRole
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.table import lifecycle
from tablelog_domain.kernel.table.base import OptionsT
from tablelog_domain.kernel.table.seating import MAX_SEATS
from tablelog_service.api.request import ApiRequest
from tablelog_service.hosting.labels import ExternalId, Labels, Metadata


class NewSeat(lifecycle.NewSeat):
    external_id: ExternalId | None = None


class NewCampaign(lifecycle.NewCampaign[OptionsT]):
    seats: Annotated[tuple[NewSeat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    metadata: Metadata | None = None

    def split(self) -> tuple[lifecycle.NewCampaign[Any], Labels]:
        fields = {name: getattr(self, name) for name in lifecycle.NewCampaign.__struct_fields__}
        seats = tuple(lifecycle.NewSeat(seat.name, seat.role) for seat in self.seats)
        labels = Labels(self.metadata, tuple(seat.external_id for seat in self.seats))
        return replace(lifecycle.NewCampaign(**fields), seats=seats), labels


@cache
def creation_type(ruleset: Ruleset[Any]) -> Any:
    generic: Any = NewCampaign
    return generic[ruleset.options_type]


def require_may_label(request: ApiRequest, external_id: str | UnsetType | None) -> None:
    if external_id is not UNSET and request.user.viewer.role != "owner":
        raise WrongRole("Only the campaign's owner may change a seat's external_id.")


async def label_seat(request: ApiRequest, seat: str, external_id: str | UnsetType | None) -> None:
    if external_id is not UNSET:
        node = request.node
        await node.backend.quick.run(node.labels.set_external_id, request.path_params["id"], seat, external_id)
