"""Making a character, and telling its secrets to whoever runs it."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.natures import NATURES
from tablelog_domain.games.in_nomine.data.resources import RELIQUARY_ESSENCE
from tablelog_domain.games.in_nomine.data.samples import SAMPLES
from tablelog_domain.games.in_nomine.model.characters import Being, Body, Character, Person, Reliquary
from tablelog_domain.games.in_nomine.model.pending import SheetRequest
from tablelog_domain.games.in_nomine.model.sheet import Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import MAX_CHARACTERS, caption
from tablelog_domain.games.in_nomine.rules.combat.harm import restore
from tablelog_domain.games.in_nomine.rules.creation import legality
from tablelog_domain.games.in_nomine.rules.creation.choices import sheet_choices
from tablelog_domain.games.in_nomine.rules.dissonance import fall_if_due
from tablelog_domain.games.in_nomine.rules.figures import max_hits
from tablelog_domain.games.in_nomine.rules.gm.petitions import ask_leave
from tablelog_domain.games.in_nomine.rules.powers.lore import confide, lore_known
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, new_sheet
from tablelog_domain.kernel.namesakes import next_number
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NotYourCharacter, TooMany, UnknownSeat, refuse_sheet
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import SeatId, minus, put, without

MAX_CHARACTERS_A_SEAT = 4


class CharacterCreated(PublicEvent, tag="character-created"):
    """A character joins the story. Everyone learns its name and who runs it, and no more."""

    retractable = True
    # Otherwise a GM's seat on the entry would tell that the sheet needed leave.
    anonymous = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game, characters=put(game.characters, self.character.id, self.character))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, self.character.label),)

    def describe(self, names: Names) -> str:
        player = names[self.character.seat] if self.character.seat else "the GMs"
        return f"{self.character.label} joins the story, played by {player}."


class _Dossier(CharacterEvent):
    being: Being
    bodies: tuple[Body, ...]
    """The body of each of the being's hosts."""

    def apply(self, game: Game) -> Game:
        bodies = game.bodies | {body.character: body for body in self.bodies}
        wakes = game.dormant.get(self.character) == self.being.id
        dormant = without(game.dormant, self.character) if wakes else game.dormant
        return replace(game, beings=put(game.beings, self.being.id, self.being), bodies=bodies, dormant=dormant)

    def describe(self, names: Names) -> str:
        sheet = self.being.sheet
        forces, kind = sheet.forces, caption(sheet.choir) if sheet.choir else NATURES[sheet.nature].name
        figures = f"Corporeal {forces.corporeal}, Ethereal {forces.ethereal} and Celestial {forces.celestial}"
        return f"{names[self.character]} is in truth {'an' if kind[0] in 'EIO' else 'a'} {kind}, with {figures}."


class SheetWritten(_Dossier, tag="sheet-written"):
    """A new character's secrets, for its player and the GMs."""

    retractable = True


class SheetShown(_Dossier, tag="sheet-shown"):
    """A character's secrets as they now stand, after a change to its sheet, its player or its hosts."""

    anonymous = True
    bookkeeping = True


def with_sheet(being: Being, sheet: Sheet) -> Being:
    """A being with another sheet, and every number that depends on the sheet brought in line."""
    artifacts, held = sheet.resources.artifacts + being.borrowed, {r.name: r.essence for r in being.reliquaries}
    names = [artifact.name for artifact in artifacts]
    reliquaries = [Reliquary(a.name, held.get(a.name, RELIQUARY_ESSENCE)) for a in artifacts if a.kind == "reliquary"]
    geases = [geas.particular for geas in sheet.discords_of("geas")]
    done = [geas.particular for geas in being.sheet.discords_of("geas")] if being.geas_done else being.geases_done
    undone = minus(geases, *done)
    lifted = sum(share.hits for share in being.geas_shares if share.detail not in undone)
    return replace(
        being,
        sheet=sheet,
        essence=min(being.essence, sheet.forces.total),
        reliquaries=tuple(reliquaries),
        put_down=tuple([name for name in being.put_down if name in names]),
        held_by_others=tuple([name for name in being.held_by_others if name in names]),
        put_down_in=tuple([place for place in being.put_down_in if place.artifact in names]),
        relics_used=tuple([name for name in being.relics_used if name in names]),
        unserved=tuple([kind for kind in being.unserved if sheet.discord(kind)]),
        geas_done=bool(geases) and not undone,
        geases_done=minus(geases, *undone) if undone else (),
        geas_damage=max(0, being.geas_damage - lifted) if undone else 0,
        geas_shares=tuple([share for share in being.geas_shares if share.detail in undone]),
    )


def new_being(turn: Turn[Game], sheet: Sheet, character: str) -> Being:
    return with_sheet(Being(turn.fresh_id("b"), sheet, (character,), sheet.forces.total), sheet)


def show_sheet(turn: Turn[Game], character: str, being: Being) -> Events:
    """Tell a being's players its sheet, and cap its hosts' Hits at what that allows."""
    game = turn.game
    bodies = tuple([replace(game.bodies[host], being=being.id) for host in being.hosts])
    yield from confide(game, being.lore, game.seats_of(*being.hosts))
    yield SheetShown(character, being, bodies).shown_to(game.players_of(*being.hosts))
    for body in bodies:
        yield from restore(turn, body.character, body.hits)


def rewrite(turn: Turn[Game], person: Person, sheet: Sheet, **changes: object) -> Events:
    """Change a sheet. What raises the most Essence or Hits raises the present ones too."""
    plane, before = turn.game.options.plane, person.sheet
    essence = person.being.essence + max(0, sheet.forces.total - before.forces.total)
    yield from show_sheet(turn, person.id, with_sheet(replace(person.being, essence=essence, **changes), sheet))
    for host in person.being.hosts:
        body = turn.game.bodies[host]
        if (gain := max_hits(sheet, plane) - max_hits(before, plane)) > 0 and "dead" not in body.conditions:
            yield from restore(turn, host, body.hits + gain)
    yield from fall_if_due(turn.game, person.id)


def create(turn: Turn[Game], sheet: Sheet, seat: str | None) -> Events:
    key = turn.fresh_id("c")
    being = new_being(turn, sheet, key)
    return join(turn, being, Body(key, being.id, max_hits(sheet, turn.game.options.plane)), seat)


def join(turn: Turn[Game], being: Being, body: Body, seat: str | None) -> Events:
    name = being.sheet.name
    character = Character(body.character, name, seat, next_number(name, turn.game.characters.values()))
    yield CharacterCreated(character)
    yield from confide(turn.game, being.lore, turn.game.seats_of(character.id))
    yield SheetWritten(character.id, being, (body,)).shown_to(turn.game.players_of(character.id))


def require_room_for_character(game: Game, seat: str | None = None) -> None:
    if len(game.characters) >= MAX_CHARACTERS:
        raise TooMany(f"A campaign holds {MAX_CHARACTERS} characters at most. A GM can retire some.")
    if seat and _is_full(game, seat):
        raise TooMany(f"A seat gets no new character while it runs {MAX_CHARACTERS_A_SEAT} living ones.")


def _is_full(game: Game, seat: str) -> bool:
    return sum("dead" not in game.bodies[own].conditions for own in game.run_by(seat)) >= MAX_CHARACTERS_A_SEAT


class CreateCharacter(Command, tag="create-character"):
    """Make a player's character.

    One with a Servant, a special Artifact, background Skills, or a Song or Skill of the table's own waits for a GM's
    leave.
    """

    sheet: Sheet
    seat: SeatId | None = None
    """The player for whom a GM writes it. A player leaves this out."""

    def check(self, at: Situation[Game]) -> None:
        if at.is_gm and self.seat is None:
            raise UnknownSeat("Say which player it is for, or create a character for the GMs instead.")
        if not at.is_gm and self.seat not in (None, at.seat.id):
            raise NotYourCharacter("Only a GM makes a character for another seat.")
        require_room_for_character(at.game, at.present(self.seat or at.seat.id, "player").id)
        refuse_sheet(legality.creation_faults(at.game, lore_known(at), self.sheet))

    def budgets(self, at: Situation[Game]) -> Budgets:
        yield legality.force_budget(self.sheet)
        yield legality.resource_budget(lore_known(at), self.sheet)

    def choices(self, at: Situation[Game]) -> Choices:
        return sheet_choices(at, lore_known(at), self.sheet, is_new=True)

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.is_gm or not legality.needs_leave(self.sheet.resources):
            return create(turn, self.sheet, self.seat or turn.seat.id)
        text = f"{self.sheet.name} would join, with {legality.in_words(self.sheet.resources)}"
        return ask_leave(turn, SheetRequest(self.sheet), text)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        form = new_sheet("Sheet", "name", "forces", "resources", "choir", "superior", "discords", "notes")
        if not at.is_gm:
            for sheet in SAMPLES[:1] if at.game.run_by(at.seat.id) else SAMPLES:
                yield cls(sheet).offer(f"Create a character: {NATURES[sheet.nature].name}", sheet=form)
        elif seats := [seat for seat in seated(at.seats, "player") if not _is_full(at.game, seat)]:
            players = deliberate(choice("For", seats, at.name))
            yield cls(SAMPLES[0], seats[0]).offer("Write a player's character", "correction", seat=players, sheet=form)
