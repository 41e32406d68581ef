"""Offers of a roll against a target. In a crowded scene, characters with the same skills and stunts share them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import skill_label
from tablelog_domain.games.mu.rules.figures import Figure
from tablelog_domain.games.mu.rules.rolls.actions import Actor, CharacterAction, targets
from tablelog_domain.games.mu.rules.rolls.workings import bonus_labels
from tablelog_domain.kernel.commands import Action
from tablelog_domain.kernel.inputs import Input, choice, deliberate
from tablelog_domain.kernel.pairing import FEW_PAIRS, unlike_pairs
from tablelog_domain.kernel.prose import listed
from tablelog_domain.kernel.turn import Situation

Offered = Iterator[tuple[Actor, list[str | None]]]


class AnyOf(Actor):
    """Several characters that are offered the same actions."""

    def __init__(self, at: Situation[Game], actors: list[Actor]) -> None:
        super().__init__(at, actors[0].figure, actors[0].kind)
        self.name = listed((actor.name for actor in actors), "or")
        self._who = deliberate(choice("Who", (actor.id for actor in actors), at.name))

    def skill_input(self) -> Input:
        """Their ratings may differ."""
        return choice("Skill", self.figure.ratings, skill_label)

    def offer(self, command: CharacterAction, label: str, **inputs: Input) -> Action:
        return super().offer(command, label, character=self._who, **inputs)


def _ways_to_roll(figure: Figure) -> Hashable:
    return tuple(figure.ratings), tuple(bonus_labels(figure).items()), bool(figure.impairment)


def _paired(at: Situation[Game], actors: list[Actor], aims: Mapping[str | None, Hashable]) -> Offered:
    able = {actor.id: actor for actor in actors if not at.game.characters[actor.id].leader}
    is_crowded = len(able) * len(aims) > FEW_PAIRS
    alike: dict[Hashable, dict[str, str]] = {}
    for actor in able.values():
        alike.setdefault(is_crowded and _ways_to_roll(actor.figure), {})[actor.id] = actor.id
    for characters in alike.values():
        for who, aimed_at in unlike_pairs(characters, aims):
            yield AnyOf(at, [able[each] for each in who]) if who[1:] else able[who[0]], aimed_at


def against_others(at: Situation[Game], actors: list[Actor]) -> dict[str, list[tuple[Actor, Input]]]:
    """Who acts, with the input for who resists. A group is listed under its first member."""
    menus: dict[str, list[tuple[Actor, Input]]] = {actor.id: [] for actor in actors}
    if actors:
        for actor, others in _paired(at, actors, {each: each for each in (None, *targets(at.game))}):
            resisters = (None, *filter(None, others))
            against = choice("Resisted by", resisters, lambda who: at.name(who) if who else "Nobody")
            menus[actor.id].append((actor, against))
    return menus


def aimed_at_any(at: Situation[Game], actors: list[Actor], aims: Iterable[str | None]) -> Offered:
    """Who acts, with `aims`, which may be the scene and the actors themselves. Those two come first."""
    for actor, found in _paired(at, actors, dict.fromkeys(aims)):
        yield actor, sorted(found, key=lambda aim: aim not in (None, actor.id))
