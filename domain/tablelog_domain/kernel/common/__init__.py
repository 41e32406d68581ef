"""Commands and events that have one name and one shape in every game that has them.

A game subclasses each under the same name, with its state as the type argument where one is taken, and
adds its own guards, rule or `apply`, and any fields of its own.
"""

from tablelog_domain.kernel.common.corrections import (
    CancelContest,
    CharacterHandedOver,
    CharacterRetired,
    CharacterTrackSet,
    HandedToPlayerOrGm,
    HandOver,
    NpcScrapped,
    OptionsSet,
    RetireCharacter,
    SetCharacterTrack,
    SetCondition,
    SetOptions,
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
from tablelog_domain.kernel.common.sheets import ImportCharacter, PortableSheet

__all__ = [
    "BringIn",
    "CancelContest",
    "Cast",
    "CharacterHandedOver",
    "CharacterLeft",
    "CharacterRetired",
    "CharacterTrackSet",
    "CharactersEntered",
    "Dismiss",
    "EndScene",
    "EndSession",
    "HandOver",
    "HandedToPlayerOrGm",
    "ImportCharacter",
    "NpcScrapped",
    "OptionsSet",
    "PortableSheet",
    "RetireCharacter",
    "SceneEnded",
    "SceneStarted",
    "SessionEnded",
    "SessionStarted",
    "SetCharacterTrack",
    "SetCondition",
    "SetOptions",
    "StartRound",
    "StartScene",
    "StartSession",
    "offer_track",
    "require_between_scenes",
    "require_in_bounds",
]
