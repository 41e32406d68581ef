"""What is added to the dice: the skill, a second skill, stunts, armour, numbers and circumstances."""

from collections.abc import Iterator

from tablelog_domain.games.mu.model.state import Game, Modifier, Workings
from tablelog_domain.games.mu.model.stunts import STUNT_BONUS, BonusStunt
from tablelog_domain.games.mu.model.terms import skill_label
from tablelog_domain.games.mu.rules.figures import Figure, figure_of, followers, group_bonus
from tablelog_domain.kernel.inputs import Input, choice, secondary
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.refusals import Refusal

FULL_DEFENCE = 2


class UnknownSkill(Refusal):
    """The character has no such skill, stunt or weapon, or it does not serve here."""


def bonus_stunts(figure: Figure, skill: str) -> list[BonusStunt]:
    return [stunt for stunt in figure.having(BonusStunt) if same_name(stunt.skill, skill)]


def bonus_labels(figure: Figure) -> dict[tuple[str, str], str]:
    """Each usable bonus stunt with its skill, and what to call that."""
    return {
        (stunt.name, skill): f"{skill_label(skill)} with {stunt.name} ({stunt.application})"
        for stunt in figure.having(BonusStunt)
        if (skill := figure.skill(stunt.skill))
    }


def secondary_inputs(figure: Figure) -> dict[str, Input]:
    skills = (None, *figure.ratings)
    return {
        field: secondary(choice(label, skills, lambda skill: skill_label(skill) if skill else "None"))
        for field, label in (("complement", "Helped by"), ("restriction", "Limited by"))
    }


def require_skill(figure: Figure, typed: str, stunt: str | None = None, *secondary: str | None) -> str:
    skill, name = figure.skill(typed), figure.character.label
    if skill is None:
        raise UnknownSkill(f"{name} has no skill “{typed}”.")
    for other in filter(None, secondary):
        require_skill(figure, other)
    if stunt and not any(same_name(stunt, bonus.name) for bonus in bonus_stunts(figure, skill)):
        raise UnknownSkill(f"{name} has no stunt “{stunt}” that helps {skill_label(skill)}.")
    return skill


def _secondary(figure: Figure, rating: int, typed: str | None, way: int) -> Iterator[Modifier]:
    if typed and (skill := figure.skill(typed)) and (figure.ratings[skill] - rating) * way > 0:
        yield Modifier("secondary", skill_label(skill), way)


def workings_for(
    game: Game,
    character: str,
    typed: str,
    stunt: str | None = None,
    delicate: bool = False,
    complement: str | None = None,
    restriction: str | None = None,
) -> Workings:
    figure, conflict = figure_of(game, character), game.conflict
    skill = figure.skill(typed) or typed
    bonus = next((each.name for each in bonus_stunts(figure, skill) if stunt and same_name(each.name, stunt)), "")
    minions = figure.character.minions
    numbers = (
        minions.count if minions else 1 + sum(game.minions(group.id).count for group in followers(game, character))
    )
    acting = game.contest is None or game.contest.actor == character
    hurried = conflict is not None and acting and conflict.hurried and conflict.up == character
    surprised = conflict is not None and not acting and character in conflict.surprised
    rating = figure.ratings.get(skill, 0)
    guarded = conflict is not None and not acting and character in conflict.full_defence
    extras = (
        Modifier("stunt", bonus, STUNT_BONUS if bonus else 0),
        Modifier("armour", "armour", -figure.impairment if delicate or skill == "sweat" else 0),
        Modifier("group", "numbers", group_bonus(numbers)),
        Modifier("supplemental", "a supplemental action", -1 if hurried else 0),
        Modifier("full-defence", "full defence", FULL_DEFENCE if guarded else 0),
        Modifier("surprise", "surprise", -rating if surprised else 0),
        *_secondary(figure, rating, complement, 1),
        *_secondary(figure, rating, restriction, -1),
    )
    return Workings(skill, (Modifier("skill", skill_label(skill), rating), *(each for each in extras if each.amount)))
