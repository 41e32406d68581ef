"""The Songs that a character can sing, whether it knows them or carries their Relics."""

from tablelog_domain.games.in_nomine.data.songs import UNPLAYABLE, song_name, why_unplayable
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.own import AnySong, OwnSong
from tablelog_domain.games.in_nomine.model.terms import OWN_SONG, SongId
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.refusals import LacksPower, Refusal
from tablelog_domain.kernel.values import distinct


class UnplayableSong(Refusal):
    """The rules keep that Song out of live play. The detail says why."""


def catalog_songs(person: Person) -> tuple[SongId, ...]:
    return distinct((*person.sheet.resources.songs, *(relic.song for relic in person.carried if relic.song)))


def charged_relic(person: Person, song: AnySong) -> str | None:
    relics = (relic.name for relic in person.carried if song in (relic.song, relic.own_song))
    return next((name for name in relics if name not in person.being.relics_used), None)


def require_song(person: Person, song: SongId, own_song: str | None) -> OwnSong | None:
    """Refuses a Song that it cannot sing, and gives the table's own Song if one is meant."""
    if (song == OWN_SONG) != (own_song is not None):
        raise LacksPower("Name one Song: the catalog's as `song`, or one of the table's own as `own_song`.")
    if song in UNPLAYABLE:
        raise UnplayableSong(why_unplayable(song))
    own = next((each for each in person.own_songs if same_name(each.name, own_song)), None) if own_song else None
    if own is None and song not in catalog_songs(person):
        raise LacksPower(f"{person.name} neither knows {own_song or song_name(song)} nor carries a Relic of it.")
    return own
