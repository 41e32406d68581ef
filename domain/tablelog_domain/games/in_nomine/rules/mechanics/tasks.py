"""Tasks: a Force against a difficulty, or against another character's Force."""

from typing import Any

from tablelog_domain.games.in_nomine.data.skills import DIFFICULTIES, SKILLS, skill_of
from tablelog_domain.games.in_nomine.model import terms
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.own import AnySkill, OwnSkill
from tablelog_domain.games.in_nomine.model.pending import OpenTask, Total
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.figures import haste, rating
from tablelog_domain.games.in_nomine.rules.guards import require_in_sight
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.mechanics.contests import new_stake, open_contest, require_room_for_contest
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.limits import limit_input
from tablelog_domain.games.in_nomine.rules.offering import amount_input, character_input, words_input
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent, quoting
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import Input, choice, deliberate, secondary, subset
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import CannotAct, LacksPower
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct


def use_haste(game: Game, person: Person, realm: terms.Realm) -> Events:
    if realm == "corporeal" and not person.hindrance:
        yield from effects.drop(game, person.id, "quickened")


def skills_for(person: Person, realm: terms.Realm) -> list[terms.SkillId]:
    lent = [artifact.skill for artifact in person.carried if artifact.skill]
    return [skill for skill in distinct((*person.sheet.resources.skills, *lent)) if realm in SKILLS[skill].realms]


def require_skill(
    person: Person, realm: terms.Realm, skill: terms.SkillId | None, own_skill: str | None
) -> AnySkill | None:
    """Refuses a Skill that cannot be used here. Of two that can, it gives the better."""
    named: list[AnySkill] = [skill] if skill else []
    if own_skill:
        if not (own := [each for each in person.own_skills if same_name(each.name, own_skill)]):
            raise _unskilled(person, own_skill)
        named += own
    for each in named:
        entry = skill_of(each)
        if person.hindrance:
            raise CannotAct(f"{person.name} is {person.hindrance}, and can use no Skill.")
        if realm not in entry.realms:
            realms = listed(map(terms.caption, distinct(entry.realms)), "or")
            raise LacksPower(f"{entry.name} goes with {realms} Forces, not {terms.caption(realm)}.")
        if person.multiplier(each) == 1:
            raise _unskilled(person, entry.name)
    return max(named, key=person.multiplier) if named else None


def _unskilled(person: Person, name: str) -> LacksPower:
    return LacksPower(f"{person.name} neither knows {name} nor carries an Artifact that lends it.")


def skill_input(person: Person, realm: terms.Realm) -> dict[str, Input]:
    inputs: dict[str, Input] = {}
    if skills := skills_for(person, realm):
        inputs["skill"] = choice("Skill", (None, *skills), lambda skill: terms.caption(skill or "no-skill"))
    if own := [each.name for each in person.own_skills if realm in each.realms]:
        inputs["own_skill"] = choice("Skill of the table's own", (None, *own), lambda name: name or "No Skill")
    return {} if person.hindrance else inputs


class TaskResolved(CharacterEvent, tag="task-resolved"):
    """A character's total meets a difficulty, or falls short."""

    realm: terms.Realm
    skill: terms.SkillId | None
    essence: terms.Spend
    total: Total
    difficulty: terms.Difficulty
    success: bool
    """Whether the total is at least the difficulty's number."""
    intent: terms.Words
    own_skill: terms.OwnSkillName | None = None

    def describe(self, names: Names) -> str:
        article = "an" if self.difficulty[0] in "ae" else "a"
        task = f"{'succeeds at' if self.success else 'fails'} {article} {terms.caption(self.difficulty)} task"
        means = terms.caption(self.skill) if self.skill else self.own_skill or f"{terms.caption(self.realm)} Forces"
        essence = f" and {self.essence} Essence" if self.essence else ""
        return quoting(f"{names[self.character]} {task}, reaching {self.total} with {means}{essence}", self.intent)


def resolve(person: Person, task: OpenTask) -> Events:
    assert task.difficulty is not None
    figures = task.essence, task.total, task.difficulty, task.total >= DIFFICULTIES[task.difficulty]
    yield TaskResolved(person.id, task.realm, task.skill, *figures, task.intent, task.own_skill).shown_to(
        person.audience
    )


def difficulty_input() -> Input:
    return deliberate(choice("Difficulty", DIFFICULTIES, lambda each: f"{terms.caption(each)} ({DIFFICULTIES[each]})"))


class TaskThwarted(CharacterEvent, tag="task-thwarted"):
    """A Damaged Sense or a missing limb fails a task or an attack. No Essence is spent, and no target is told."""

    faculty: terms.Faculty
    intent: terms.Words

    def describe(self, names: Names) -> str:
        return quoting(f"{names[self.character]} fails for want of {self.faculty.replace('-', ' ')}", self.intent)


class Task(CharacterCommand, kw_only=True):
    """What opposed and unopposed tasks have in common."""

    realm: terms.Realm
    """The Force that the character uses."""
    skill: terms.SkillId | None = None
    essence: terms.Spend = 0
    uses: terms.Faculties = ()
    intent: terms.Words = ""
    """What the character is trying to do."""
    own_skill: terms.OwnSkillName | None = None

    def skill_used(self, person: Person) -> AnySkill | None:
        return require_skill(person, self.realm, self.skill, self.own_skill)

    def unopposed(self, person: Person, total: int, difficulty: terms.Difficulty | None) -> OpenTask:
        used = self.skill_used(person)
        skill, own_skill = (None, used.name) if isinstance(used, OwnSkill) else (used, None)
        return OpenTask("", person.id, self.realm, skill, self.essence, total, self.intent, difficulty, own_skill)

    def guard(self, at: Situation[Game], person: Person) -> None:
        self.skill_used(person)
        require_essence(person, self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        if faculty := person.lacks(self.uses):
            yield TaskThwarted(person.id, faculty, self.intent).shown_to(person.audience)
            return
        skill = self.skill_used(person)
        total = rating(person, self.realm, skill, haste(person, self.realm), "sight" in self.uses) + self.essence
        yield from use_haste(turn.game, person, self.realm)
        yield from spend(person, self.essence)
        yield from self.compare(turn, person, total)

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        raise NotImplementedError


def task_inputs(person: Person, realm: terms.Realm) -> dict[str, Input]:
    return {
        "intent": words_input("What you try"),
        **skill_input(person, realm),
        "essence": amount_input(amounts(person)),
        "uses": secondary(subset("It depends on your", terms.FACULTIES)),
    }


class AttemptTask(Task, tag="attempt-task"):
    """Try something that nobody opposes, at a difficulty that you know. A total that equals it succeeds."""

    topic = "Tasks"

    difficulty: terms.Difficulty

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        return resolve(person, self.unopposed(person, total, self.difficulty))

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        difficulty = difficulty_input()
        for realm in terms.REALMS:
            command, inputs = cls(person.id, "average", realm=realm), task_inputs(person, realm)
            yield command.offer(f"Attempt a task, with {terms.caption(realm)}", difficulty=difficulty, **inputs)


class Challenge(Task, tag="challenge"):
    """Try something that another character opposes. `essence` is the opening bid; then they `bid` or `pass` in turn."""

    topic = "Tasks"

    target: CharacterId
    resisted_with: terms.Realm | None = None
    """The target's Force, if it is not the same kind as yours."""
    target_uses: terms.Faculties = ()
    """What the target's resistance depends on, such as hearing, when you sneak past."""
    up_to: terms.UpTo | None = None

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_in_sight(at, person, self.target)
        require_room_for_contest(at.game, person)
        super().guard(at, person)

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        opening: dict[str, Any] = {"actor_bid": self.essence, "intent": self.intent, "target_uses": self.target_uses}
        against = self.resisted_with or self.realm
        yield from open_contest(turn, "task", new_stake(person.id), self.target, against, total, self.up_to, **opening)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if company := at.game.company(person):
            target, against = character_input(at, "Whom", company), secondary(choice("They resist with", terms.REALMS))
            for realm in terms.REALMS:
                yield cls(person.id, company[0], realm, realm=realm).offer(
                    f"Challenge someone, with {terms.caption(realm)}",
                    target=target,
                    resisted_with=against,
                    **task_inputs(person, realm),
                    target_uses=secondary(subset("It depends on their", terms.FACULTIES)),
                    **limit_input(at, person),
                )
