"""Positions to start a test from. A character's id is its name in lower case, and all start in the hall."""

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.data.choirs import ORDERS
from tablelog_domain.games.in_nomine.data.natures import NATURES
from tablelog_domain.games.in_nomine.data.songs import SONGS
from tablelog_domain.games.in_nomine.model.characters import Being, Body, Character
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.model.sheet import Discord, Forces, Resources, Sheet
from tablelog_domain.games.in_nomine.model.state import Room
from tablelog_domain.games.in_nomine.rules.accepting import Accept
from tablelog_domain.games.in_nomine.rules.creation.characters import CharacterCreated, SheetWritten, with_sheet
from tablelog_domain.games.in_nomine.rules.disturbance import DisturbanceCaused
from tablelog_domain.games.in_nomine.rules.figures import max_hits
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom, RoomAdded
from tablelog_domain.games.in_nomine.rules.passing import Pass
from tablelog_domain.games.in_nomine.rules.sessions import StartSession
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.kernel.seats import with_gms
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, SEATS, Spec

UNA, VIC, WES = "una", "vic", "wes"
HALL, CELLAR = "hall", "cellar"
PLAYERS = {UNA: ADA, VIC: BRAM, WES: CLEO}
ADAS, BRAMS, BOTH = with_gms(ADA), with_gms(BRAM), with_gms(ADA, BRAM)
EVERY_SONG = tuple(SONGS)


def sheet(kind="seraph", forces=(3, 3, 3), *discords, name="Someone", **resources):
    """`kind` is a nature, a Choir or a Band. Budgets are not checked."""
    nature, choir = (kind, None) if kind in NATURES else (ORDERS[kind].nature, kind)
    flaws = tuple(Discord(flaw) if isinstance(flaw, str) else flaw for flaw in discords)
    resources = {"vessel": int(NATURES[nature].vessel)} | resources
    return Sheet(name, nature, Forces(*forces), Resources(**resources), choir, discords=flaws)


def singer(forces=(3, 3, 3), *discords, **resources):
    return sheet("seraph", forces, *discords, songs=EVERY_SONG, **resources)


def mortal(forces=(2, 2, 1), *discords, **resources):
    return sheet("mortal", forces, *discords, **resources)


class Venue(Spec):
    def send(self, command):
        """A character's command from its own seat, which must be accepted."""
        return self.play(self.game.characters[command.character].seat or KEEPER, command)

    def sing(self, song, *targets, **more):
        return self.send(Sing(UNA, song, targets, **more))

    def reply(self, kind, *fields, **more):
        """Answer the oldest prompt, from the seat that it waits for."""
        prompt = self.prompts[0]
        return self.play(prompt.seats[0], kind(prompt.id, *fields, **more))

    def passes(self):
        return self.reply(Pass)

    def accepts(self):
        return self.reply(Accept)

    def all_pass(self):
        while self.prompts:
            self.passes()
        return self

    def __getitem__(self, character):
        return self.game.person(character)

    def kinds(self, character):
        return [effect.kind for effect in self[character].body.effects]

    @property
    def levels(self):
        return [event.disturbance.noise.level for event in self.events(DisturbanceCaused)]

    @property
    def hearers(self):
        (caused,) = self.events(DisturbanceCaused)
        return caused.disturbance.hearers

    def dossier(self, character):
        seat = self.game.characters[character].seat or KEEPER
        return next(dossier for dossier in self.view(seat).dossiers if dossier.character == character)


def downtime(options=None, **cast):
    """Una is Ada's, Vic is Bram's and Wes is Cleo's. Anyone else has a seat of their own name."""
    seats = SEATS | {f"{name}-seat": "player" for name in cast if name not in PLAYERS}
    table = Venue(RULESET, Options(**options or {}), seats)
    table.given(RoomAdded(Room(HALL, "the hall")), RoomAdded(Room(CELLAR, "the cellar")))
    for name, written in cast.items():
        being = with_sheet(Being(f"{name}-being", written, (name,), written.forces.total), written)
        body = Body(name, being.id, max_hits(written, table.game.options.plane))
        table.given(CharacterCreated(Character(name, name.capitalize(), PLAYERS.get(name, f"{name}-seat"))))
        table.given(SheetWritten(name, being, (body,)))
    return table


def check_in(table, in_the_cellar=()):
    table.play(KEEPER, StartSession())
    for name in table.game.characters:
        table.send(EnterRoom(name, CELLAR if name in in_the_cellar else HALL))
    return table


def session(options=None, in_the_cellar=(), **cast):
    return check_in(downtime(options, **cast), in_the_cellar)


def private(table, prefix, character):
    """The id that the last command made for a character's effect, contest or prompt."""
    return table.last_id(f"{prefix}-{character}-")
