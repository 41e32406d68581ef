"""What a table's own Songs and Skills must keep to."""

from collections.abc import Iterator

from tablelog_domain.games.in_nomine.data.skills import SKILLS
from tablelog_domain.games.in_nomine.data.songs import SONGS
from tablelog_domain.games.in_nomine.model.own import OwnSkill, OwnSong
from tablelog_domain.games.in_nomine.model.sheet import Resources
from tablelog_domain.games.in_nomine.model.terms import caption
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import listed
from tablelog_domain.kernel.refusals import Fault


def written_out(resources: Resources) -> Iterator[tuple[str, OwnSkill | OwnSong]]:
    """Each that some Resources hold, with where it stands in them."""
    for index, skill in enumerate(resources.own_skills):
        yield f"own_skills/{index}", skill
    for index, song in enumerate(resources.own_songs):
        yield f"own_songs/{index}", song
    for index, artifact in enumerate(resources.artifacts):
        if artifact.own_skill:
            yield f"artifacts/{index}/own_skill", artifact.own_skill
        if artifact.own_song:
            yield f"artifacts/{index}/own_song", artifact.own_song


def in_words(own: OwnSkill | OwnSong) -> str:
    """With the figures that a GM would want before allowing it."""
    if isinstance(own, OwnSkill):
        return f"the table's own Skill {own.name} ({listed(map(caption, own.realms), 'or')})"
    effect = own.effect or "left to the GMs"
    return f"the table's own Song {own.name} ({own.cost} Essence, {caption(own.disturbance)}, {effect})"


def _name_faults(own: OwnSkill | OwnSong, here: str, others: list[OwnSkill | OwnSong]) -> Iterator[Fault]:
    # The Songs that live play leaves out are not counted, since the rules ask a GM to work those out.
    kind, catalog = ("Song", SONGS) if isinstance(own, OwnSong) else ("Skill", SKILLS)
    for entry in catalog.values():
        if same_name(own.name, entry.name) or same_name(own.name, entry.id):
            advice = "Take that, or give yours another name."
            yield Fault(f"{here}/name", f"There is a {kind} called {entry.name} already. {advice}")
    if any(type(other) is type(own) and same_name(other.name, own.name) and other != own for other in others):
        yield Fault(f"{here}/name", f"The sheet has a different {kind} called {own.name}.")


def _song_faults(song: OwnSong, here: str) -> Iterator[Fault]:
    if song.cap and song.cap < song.cost:
        yield Fault(f"{here}/cap", f"The cap is less than the cost of {song.cost} Essence.")
    # A contest with everyone in an area would show the singer who is there unseen.
    if song.resisted_with and song.aim not in ("one", "many"):
        yield Fault(f"{here}/resisted_with", "Only a Song with targets is resisted. Aim it at one or at many.")
    if song.seconds and song.effect in ("damage", "healing"):
        yield Fault(f"{here}/seconds", f"A Song of {song.effect} is over at once, and takes no seconds.")


def faults(added: Resources, pointer: str, had: Resources) -> Iterator[Fault]:
    earlier = [own for _, own in written_out(had)]
    for place, own in written_out(added):
        here = f"{pointer}/{place}"
        yield from _name_faults(own, here, earlier)
        earlier.append(own)
        if isinstance(own, OwnSong):
            yield from _song_faults(own, here)
        elif own.dodges and "corporeal" not in own.realms:
            yield Fault(f"{here}/dodges", "An attack is met with Corporeal Forces, so add Corporeal to its realms.")
