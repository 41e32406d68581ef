"""Where play stands, whom it waits for, and the guards that many commands share."""

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data.board import ALTAR, PLACES, SACRED
from tablelog_domain.games.erzulie.model.state import Character, Game
from tablelog_domain.games.erzulie.model.terms import BOTH_SIDES, GM, HOURS, Side, Square, Step, other
from tablelog_domain.games.erzulie.rules.dice import losable
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.kernel.common.characters import known as known_character
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, ContestOpen, GameOver, NotAwaited, Refusal
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import PromptId, Value

WAITING_FOR: dict[Step, str] = {
    "writing": "Write three characters",
    "keeping": "Keep one of your three characters",
    "placing": "Place your grave",
    "raising": "Bring a soul through a gate",
    "voting": "Give your favour",
    "moving": "Move your piece",
    "acting": "Ride, engage or burn",
    "moving-souls": "Move the souls",
    "attacking": "Attack, or hold back",
    "moving-horses": "Move the horses",
    "setting": "Set the scene",
    "introducing": "Work the figure into the scene",
    "committing": "Commit dice",
    "using-sixes": "Use a natural 6",
    "narrating": "Narrate a success",
    "defending": "Answer the blow",
    "calling": "Vote on turning the hour",
    "recovering": "Spend your favour",
}


class IllegalSquare(Refusal):
    """The piece cannot go to that square."""


class PromptOpened(PublicEvent, tag="prompt-opened"):
    """Play waits for something new. `table.waiting_on` says from whom."""

    retractable = True
    bookkeeping = True

    prompt: PromptId
    phase: Step
    """What it waits for."""

    def apply(self, game: Game) -> Game:
        return replace(game, prompt=self.prompt, asked=self.phase)

    def describe(self, names: Names) -> str:
        label = WAITING_FOR[self.phase]
        return f"Next: {label[0].lower()}{label[1:]}."


class Wait(Value):
    step: Step
    seats: tuple[str, ...] = ()
    """Players' seats, or `gm`. With none, the step has nothing to ask and settles itself."""


def wait_of(game: Game) -> Wait | None:
    """None before the deal, when the seats at the table decide, and after the end."""
    if game.ending or not game.dealt_to:
        return None
    cast = game.characters.values()
    if game.keeping:
        return Wait("keeping", game.keeping)
    if not game.hour:
        return Wait("placing", tuple([character.seat for character in cast if character.grave is None]))
    if game.scene:
        return _in_the_vignette(game)
    if game.call:
        return Wait("calling", _yet_to_answer_the_call(game))
    if game.recovering is not None:
        needy = [c for c in cast if c.id in game.recovering and c.favour and (c.wounds or c.dice.exhausted)]
        return Wait("recovering", tuple([character.seat for character in needy]))
    if len(game.souls) < len(cast) and game.hours_passed < HOURS and reach.open_gates(game):
        return Wait("raising", (GM,))
    if ballot := game.ballot:
        voters = tuple([c.seat for c in cast if c.id not in ballot.voted]) if len(cast) > 1 else ()
        return Wait("voting", voters[-1:] if ballot.open else voters)
    return _in_the_round(game)


def _in_the_round(game: Game) -> Wait:
    now = game.the_round
    if now.part == "horses":
        herders = [c.seat for c in game.characters.values() if now.horse_steps.get(c.id)] if game.horses else []
        return Wait("moving-horses", tuple(herders))
    if now.part == "souls":
        if now.acting:
            return Wait("attacking", (GM,) if reach.foes(game, now.acting) else ())
        return Wait("moving-souls", (GM,) if now.to_move else ())
    if now.acting:
        mover = game.characters[now.acting]
        has_choice = reach.mounts(game, mover) or reach.foes(game, mover.id) or reach.fuel(game, mover)
        return Wait("acting", (mover.seat,) if has_choice else ())
    return Wait("moving", (game.characters[now.to_move[0]].seat,) if now.to_move else ())


def _yet_to_answer_the_call(game: Game) -> tuple[str, ...]:
    """Nobody, once their answers could not change the outcome."""
    call = game.the_call
    answered = call.agreed + call.refused + call.abstained
    silent = tuple([character.seat for character in game.characters.values() if character.id not in answered])
    ayes, noes = len(call.agreed), len(call.refused)
    if carries(game, ayes + len(silent), noes) == carries(game, ayes, noes + len(silent)):
        return ()
    return silent


def carries(game: Game, ayes: int, noes: int) -> bool:
    return ayes > noes and (game.options.majority_turns_hour or not noes)


def _in_the_vignette(game: Game) -> Wait:
    scene = game.the_scene
    character = game.characters[scene.character]
    if scene.setting is None:
        author = game.character_of(character.slip.author)
        return Wait("setting", (GM if author is None or author is character else author.seat,))
    if scene.introduction is None:
        return Wait("introducing", (GM,))
    step, side = _next_in_the_contest(game)
    return Wait(step, () if side is None else (character.seat if side == "player" else GM,))


def _next_in_the_contest(game: Game) -> tuple[Step, Side | None]:
    scene = game.the_scene
    if not scene.rolled:
        side = uncommitted(game)
        return "committing", side if side and game.pool(scene.holder(side)).active else None
    for side in (scene.initiator, other(scene.initiator)):
        if scene.effort(side).sixes:
            return "using-sixes", side
    first = other(scene.last_narrator) if scene.last_narrator else scene.initiator
    if scene.blow == "dice":
        return "defending", first if successes_left(game, first) else None
    if scene.blow:
        holder = scene.holder(first)
        return "defending", first if game.pool(holder).active or losable(game, holder) else None
    able = (side for side in (first, other(first)) if successes_left(game, side) and not scene.effort(side).finished)
    return "narrating", next(able, None)


def uncommitted(game: Game) -> Side | None:
    return next((side for side in BOTH_SIDES if game.the_scene.effort(side).dice is None), None)


def bonus_successes(game: Game, side: Side) -> int:
    return game.characters[game.the_scene.character].bonus_successes if side == "player" else 0


def successes_left(game: Game, side: Side) -> int:
    effort = game.the_scene.effort(side)
    return effort.successes + sum(talent.successes for talent in effort.talents) + bonus_successes(game, side)


def awaiting(at: Situation[Game], *steps: Step) -> str | None:
    """The open prompt's id, if it asks one of these things of this seat."""
    prompt = at.prompts.get(at.game.prompt) if at.game.asked in steps else None
    return prompt.id if prompt and at.seat.id in prompt.seats else None


def require_step(at: Situation[Game], prompt: str, *steps: Step) -> None:
    at.require_awaited(prompt)
    if prompt != at.game.prompt or at.game.asked not in steps:
        raise NotAwaited(f"Play waits for something else: “{at.prompts[prompt].label}”.")


def require_unended(game: Game) -> None:
    if game.ending:
        raise GameOver


def require_night(game: Game) -> None:
    require_unended(game)
    if not game.hour:
        raise CannotAct("There is nothing of that kind to set before midnight.")


def require_calm(game: Game) -> None:
    if game.scene:
        raise ContestOpen("A vignette is under way. Play it out or cancel it first.")


def known(at: Situation[Game], character: str) -> Character:
    require_unended(at.game)
    return known_character(at, character)


def mine(at: Situation[Game]) -> Character:
    character = at.game.character_of(at.seat.id)
    if character is None:
        raise CannotAct(f"{at.seat.name} has no character in play.")
    return character


def side_of(at: Situation[Game]) -> Side:
    return "gravedigger" if at.is_gm else "player"


def require_free(game: Game, square: Square) -> None:
    if square not in PLACES:
        raise IllegalSquare(f"The board has no square “{square}”.")
    if square in SACRED:
        raise IllegalSquare(f"Nothing may stand on {square}, which is {'the altar' if square in ALTAR else 'a Vévé'}.")
    if square in game.occupied:
        raise IllegalSquare(f"Another piece stands on {square}.")
