"""The state of a game. Only `slips`, `draws`, `discards` and a ballot's `votes` hold secrets."""

from typing import Any, Literal

from msgspec.structs import replace

from tablelog_domain.games.erzulie.model import terms
from tablelog_domain.games.erzulie.model.characters import Character, Pool, Slip, Soul
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.kernel.namesakes import Namesake
from tablelog_domain.kernel.values import CharacterId, Name, Phrase, Value, minus, put, without

WRITING_PROMPT, DEALING_PROMPT = "p1-1", "p1-2"
"""The ids of the two prompts before the deal, which no event opens."""


class Vote(Value):
    """One character's token of favour."""

    character: CharacterId
    """Who gives it."""
    target: CharacterId
    """Who gets it."""


class FavourTally(Value):
    """The favour that a vote leaves a character with."""

    character: CharacterId
    favour: int
    """How many tokens."""


class Lapse(Value):
    """What a character had not spent when the hour ended, and loses."""

    character: CharacterId
    favour: int
    """How many tokens of favour."""
    bonus_successes: int
    """How many of a Queen's own successes."""


class Ballot(Value):
    open: bool
    voted: tuple[str, ...] = ()
    votes: dict[str, str] = {}


class Round(Value):
    number: int
    to_move: tuple[str, ...]
    """The characters, and later the souls, that have not moved."""
    part: Literal["players", "souls", "horses"] = "players"
    acting: str | None = None
    """The character or soul that has just moved, and may follow it up."""
    horse_steps: dict[str, int] = {}
    callers: tuple[str, ...] = ()


class HourCall(Value):
    """A call for the hour to turn."""

    character: CharacterId
    """Who called."""
    agreed: tuple[CharacterId, ...]
    """Those who are for it, the caller included."""
    refused: tuple[CharacterId, ...] = ()
    """Those who are against it."""
    abstained: tuple[CharacterId, ...] = ()
    """Those who leave it to the others."""


class Talent(Value):
    """Something that a side is good at, in one vignette."""

    name: Name
    successes: int
    """How many successes it can still give."""


class Modifier(Value):
    """Something that changes every die of one side."""

    cause: Literal["joy", "regret", "wounds", "rank"]
    """Where it comes from."""
    amount: int
    """What it adds to each face."""


class Effort(Value):
    """One side's part in a vignette."""

    mood: terms.Mood | None = None
    dice: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    faces: tuple[int, ...] = ()
    sixes: int = 0
    successes: int = 0
    talents: tuple[Talent, ...] = ()
    finished: bool = False


class Scene(Value):
    title: str
    character: CharacterId
    soul: terms.SoulId
    initiator: terms.Side
    together: bool = False
    """Whether both sides are asked for their dice at once."""
    setting: str | None = None
    figure: Slip | None = None
    mood_die: int | None = None
    introduction: str | None = None
    player: Effort = Effort()
    gravedigger: Effort = Effort()
    rolled: bool = False
    last_narrator: terms.Side | None = None
    blow: terms.Aim | None = None
    """The last narrator's attack, until it is stopped or lands."""

    @property
    def the_figure(self) -> Slip:
        assert self.figure is not None
        return self.figure

    def effort(self, side: terms.Side) -> Effort:
        return self.player if side == "player" else self.gravedigger

    def holder(self, side: terms.Side) -> terms.Holder:
        return self.character if side == "player" else None


class Task(Value):
    """Something that a character attempts outside a vignette, while its natural 6s are used."""

    character: CharacterId
    intent: Phrase
    """What it is trying to do."""
    successes: int
    """How many it has so far."""
    sixes: int
    """How many natural 6s it has yet to use."""


class Score(Value):
    """What a character counts for at dawn."""

    character: CharacterId
    favour: int
    """Its tokens from the last vote."""
    dice: int
    """Its dice, active and exhausted."""
    total: int
    """The two together."""


class Ending(Value):
    """How the game ended."""

    kind: Literal["dawn", "altar", "abandoned"]
    """`dawn`: one character is blessed. `altar`: a soul got there, and all lose. `abandoned`: it was not played out."""
    blessed: CharacterId | None = None
    """The winner, at dawn."""
    scores: tuple[Score, ...] = ()
    """At dawn, every score, the winner's first."""


class Game(Value):
    options: Options
    prompt: str = WRITING_PROMPT
    asked: terms.Step | None = "writing"
    """The step that `prompt` was opened for. An event clears it to give the next prompt a new id, at the same step."""

    written: dict[str, int] = {}
    sitting_out: tuple[str, ...] = ()
    dealt_to: tuple[str, ...] = ()
    keeping: tuple[str, ...] = ()
    slips: dict[str, Slip] = {}
    draws: dict[str, tuple[str, ...]] = {}
    discards: tuple[str, ...] = ()
    discard_count: int = 0
    met: tuple[str, ...] = ()
    """The discards that have been in a vignette, and so are public."""
    known: dict[str, Namesake] = {}
    """What everyone calls each character that was kept or met."""

    characters: dict[str, Character] = {}
    """In turn order."""
    souls: dict[str, Soul] = {}
    freed: tuple[int, ...] = ()
    """The numbers of the souls that have left the board, the latest last."""
    horses: tuple[terms.Square, ...] = ()
    """Those with no rider."""
    burnt: tuple[terms.Square, ...] = ()
    players_at_midnight: int = 0
    communal: int = 0
    removed_dice: int = 0
    """The dice that natural 6s have taken out of the game."""
    gravedigger: Pool = Pool()
    gambit: int = 0

    hour: int = 0
    hours_passed: int = 0
    ballot: Ballot | None = None
    round: Round | None = None
    scene: Scene | None = None
    task: Task | None = None
    call: HourCall | None = None
    recovering: tuple[str, ...] | None = None
    """While the hour turns: those who have yet to spend their favour."""
    ending: Ending | None = None

    @property
    def the_round(self) -> Round:
        assert self.round is not None
        return self.round

    @property
    def the_mover(self) -> str:
        assert self.the_round.acting is not None
        return self.the_round.acting

    @property
    def the_scene(self) -> Scene:
        assert self.scene is not None
        return self.scene

    @property
    def the_task(self) -> Task:
        assert self.task is not None
        return self.task

    @property
    def the_ballot(self) -> Ballot:
        assert self.ballot is not None
        return self.ballot

    @property
    def the_call(self) -> HourCall:
        assert self.call is not None
        return self.call

    @property
    def every_horse(self) -> list[terms.Square]:
        """Where the horses are, ridden or not."""
        return [*self.horses, *[character.the_square for character in self.characters.values() if character.riding]]

    def character_of(self, seat: str | None) -> Character | None:
        for character in self.characters.values():
            if character.seat == seat:
                return character
        return None

    def pool(self, holder: terms.Holder) -> Pool:
        return self.gravedigger if holder is None else self.characters[holder].dice

    def with_character(self, character: str, **changes: Any) -> "Game":
        return replace(self, characters=put(self.characters, character, replace(self.characters[character], **changes)))

    def with_soul_on(self, soul: str, square: terms.Square) -> "Game":
        return replace(self, souls=put(self.souls, soul, replace(self.souls[soul], square=square)))

    def with_horse_on(self, origin: terms.Square, square: terms.Square) -> "Game":
        return replace(self, horses=tuple([square if horse == origin else horse for horse in self.horses]))

    def with_more_dice(self, holder: terms.Holder, active: int = 0, exhausted: int = 0, communal: int = 0) -> "Game":
        before = self.pool(holder)
        dice = Pool(before.active + active, before.exhausted + exhausted)
        game = replace(self, gravedigger=dice) if holder is None else self.with_character(holder, dice=dice)
        return replace(game, communal=game.communal + communal)

    def with_slips(self, slips: tuple[Slip, ...]) -> "Game":
        return replace(self, slips={**self.slips, **{slip.id: slip for slip in slips}})

    def with_known(self, slip: Slip, number: int | None) -> "Game":
        return replace(self, known=put(self.known, slip.id, Namesake(slip.sheet.name, number)))

    def with_round(self, **changes: Any) -> "Game":
        return replace(self, round=replace(self.the_round, **changes))

    def with_horse_steps(self, character: str, steps: int) -> "Game":
        return self.with_round(horse_steps=put(self.the_round.horse_steps, character, steps))

    def with_scene(self, **changes: Any) -> "Game":
        """Any change to a vignette closes its prompt."""
        return replace(self, scene=replace(self.the_scene, **changes), asked=None)

    def with_effort(self, side: terms.Side, **changes: Any) -> "Game":
        return self.with_scene(**{side: replace(self.the_scene.effort(side), **changes)})

    def with_ending(self, ending: Ending) -> "Game":
        game = replace(self, ballot=None, round=None, scene=None, task=None, call=None, recovering=None)
        return replace(game, ending=ending, asked=None)

    def without_draws(self, seat: str, discarded: int) -> "Game":
        game = replace(self, keeping=minus(self.keeping, seat), draws=without(self.draws, seat))
        return replace(game, discard_count=game.discard_count + discarded)

    def without_soul(self, soul: str) -> "Game":
        number = self.souls[soul].number
        return replace(self, souls=without(self.souls, soul), freed=(*minus(self.freed, number), number)).without_turn(
            soul
        )

    def without_turn(self, piece: str) -> "Game":
        """Remove a character or a soul from the moves that remain this round."""
        if (now := self.round) is None:
            return self
        return self.with_round(to_move=minus(now.to_move, piece), acting=None if now.acting == piece else now.acting)

    def off_the_board(self, character: str, horse_left: bool) -> "Game":
        game = replace(self, horses=(*self.horses, self.characters[character].the_square)) if horse_left else self
        return game.with_character(character, square=None, riding=False).without_turn(character)
