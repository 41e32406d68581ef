"""Commands and events that have one name and one shape in every game that has them.

A game subclasses each under the same name, with its state as the type argument where one is taken, and
adds its own guards, rule or `apply`, and any fields of its own.
"""

from tablelog_domain.kernel.common.corrections import (
    CancelContest,
    CharacterHandedOver,
    CharacterRetired,
    HandedToPlayerOrGm,
    HandOver,
    NpcScrapped,
    OptionsSet,
    RetireCharacter,
    SetCondition,
    SetOptions,
    SetTrack,
    TrackSet,
    offer_track,
    require_in_bounds,
)
from tablelog_domain.kernel.common.scenes import (
    BringIn,
    Cast,
    CharacterLeft,
    CharactersEntered,
    Dismiss,
    EndScene,
    SceneEnded,
    SceneStarted,
    StartRound,
    StartScene,
    require_between_scenes,
)
from tablelog_domain.kernel.common.sessions import (
    EndSession,
    SessionEnded,
    SessionStarted,
    StartSession,
)

__all__ = [
    "BringIn",
    "CancelContest",
    "Cast",
    "CharacterHandedOver",
    "CharacterLeft",
    "CharacterRetired",
    "CharactersEntered",
    "Dismiss",
    "EndScene",
    "EndSession",
    "HandOver",
    "HandedToPlayerOrGm",
    "NpcScrapped",
    "OptionsSet",
    "RetireCharacter",
    "SceneEnded",
    "SceneStarted",
    "SessionEnded",
    "SessionStarted",
    "SetCondition",
    "SetOptions",
    "SetTrack",
    "StartRound",
    "StartScene",
    "StartSession",
    "TrackSet",
    "offer_track",
    "require_between_scenes",
    "require_in_bounds",
]
