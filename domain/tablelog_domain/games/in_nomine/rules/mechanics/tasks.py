"""Tasks: a Force against a difficulty, or against another character's Force."""

from tablelog_domain.games.in_nomine.data.discords import DIFFICULTIES, SKILLS, caption
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Total
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import (
    FACULTIES,
    REALMS,
    Difficulty,
    Faculties,
    Faculty,
    Realm,
    SkillId,
    Spend,
    Words,
    words_input,
)
from tablelog_domain.games.in_nomine.rules.acting import Deed, require_in_sight, who
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.mechanics.contests import open_contest, require_free_hand, staked
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amount_input, amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.secrecy import quoting
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import Input, choice, subset
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import LacksPower
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct


def rating(person: Person, realm: Realm, skill: SkillId | None = None, change: int = 0, by_sight: bool = False) -> int:
    """A total before Essence: the Force with every change to it, never below 0, then doubled or tripled."""
    if by_sight and person.effect("dazzled"):
        change -= 1
    return person.force(realm, change) * person.multiplier(skill)


def haste(person: Person, realm: Realm) -> int:
    """What an Ofanite's resonance adds to its next feat of movement."""
    quickened = person.effect("quickened")
    return quickened.power if quickened and realm == "corporeal" else 0


def use_haste(game: Game, person: Person, realm: Realm) -> Events:
    if realm == "corporeal":
        yield from effects.drop(game, person.id, "quickened")


def skills_for(person: Person, realm: Realm) -> list[SkillId]:
    lent = [artifact.skill for artifact in person.carried if artifact.skill]
    return [skill for skill in distinct((*person.sheet.resources.skills, *lent)) if realm in SKILLS[skill].realms]


def require_skill(person: Person, realm: Realm, skill: SkillId | None) -> None:
    if skill is None:
        return
    if realm not in SKILLS[skill].realms:
        realms = listed(map(caption, SKILLS[skill].realms), "or")
        raise LacksPower(f"{caption(skill)} goes with {realms} Forces, not {caption(realm)}.")
    if person.multiplier(skill) == 1:
        raise LacksPower(f"{person.name} neither knows {caption(skill)} nor carries an Artifact that lends it.")


def skill_input(person: Person, realm: Realm) -> dict[str, Input]:
    skills = skills_for(person, realm)
    return {"skill": choice("Skill", (None, *skills), lambda skill: caption(skill or "no-skill"))} if skills else {}


class TaskResolved(AddressedEvent, tag="task-resolved"):
    """A character's total meets a difficulty, or falls short."""

    character: CharacterId
    realm: Realm
    skill: SkillId | None
    essence: Spend
    total: Total
    difficulty: Difficulty
    success: bool
    """Whether the total is at least the difficulty's number."""
    intent: Words

    def describe(self, names: Names) -> str:
        article = "an" if self.difficulty[0] in "ae" else "a"
        task = f"{'succeeds at' if self.success else 'fails'} {article} {caption(self.difficulty)} task"
        means = caption(self.skill) if self.skill else f"{caption(self.realm)} Forces"
        essence = f" and {self.essence} Essence" if self.essence else ""
        return quoting(f"{names[self.character]} {task}, reaching {self.total} with {means}{essence}", self.intent)


class TaskThwarted(AddressedEvent, tag="task-thwarted"):
    """A Damaged Sense or a missing limb fails a task outright. No Essence is spent, and no target is told."""

    character: CharacterId
    faculty: Faculty
    intent: Words

    def describe(self, names: Names) -> str:
        return quoting(f"{names[self.character]} fails for want of {self.faculty.replace('-', ' ')}", self.intent)


class Task(Deed, kw_only=True):
    """What opposed and unopposed tasks have in common."""

    realm: Realm
    """The Force that the character uses."""
    skill: SkillId | None = None
    essence: Spend = 0
    uses: Faculties = ()
    intent: Words = ""
    """What the character is trying to do."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_skill(person, self.realm, self.skill)
        require_essence(person, self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        if faculty := person.lacks(self.uses):
            yield TaskThwarted(person.id, faculty, self.intent).shown_to(person.eyes)
            return
        total = rating(person, self.realm, self.skill, haste(person, self.realm), "sight" in self.uses) + self.essence
        yield from use_haste(turn.game, person, self.realm)
        yield from spend(person, self.essence)
        yield from self.compare(turn, person, total)

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        raise NotImplementedError


def _task_inputs(person: Person, realm: Realm) -> dict[str, Input]:
    return {
        "intent": words_input("What you try"),
        **skill_input(person, realm),
        "essence": amount_input(amounts(person)),
        "uses": subset("It depends on your", FACULTIES),
    }


class AttemptTask(Task, tag="attempt-task"):
    """Try something that nobody opposes, at the difficulty that a GM has given it. A total that equals it succeeds."""

    difficulty: Difficulty

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        success = total >= DIFFICULTIES[self.difficulty]
        yield TaskResolved(
            person.id, self.realm, self.skill, self.essence, total, self.difficulty, success, self.intent
        ).shown_to(person.eyes)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        difficulty = choice("Difficulty", DIFFICULTIES, lambda each: f"{caption(each)} ({DIFFICULTIES[each]})")
        for realm in REALMS:
            command = cls(person.id, "average", realm=realm)
            yield command.offer(
                f"Attempt a task: {caption(realm)}", difficulty=difficulty, **_task_inputs(person, realm)
            )


class Challenge(Task, tag="challenge"):
    """Try something that another character opposes. `essence` is the opening bid; then they `bid` or `pass` in turn."""

    target: CharacterId
    resisted_with: Realm | None = None
    """The target's Force, if it is not the same kind as yours."""
    target_uses: Faculties = ()
    """What the target's resistance depends on, such as hearing, when you sneak past."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_in_sight(at, person, self.target)
        require_free_hand(at.game, person)
        super().guard(at, person)

    def compare(self, turn: Turn[Game], person: Person, total: int) -> Events:
        terms = {"actor_bid": self.essence, "intent": self.intent, "target_uses": self.target_uses}
        against = self.resisted_with or self.realm
        yield from open_contest(turn, "task", staked(person.id), self.target, against, total, **terms)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if company := at.game.company(person):
            target, against = who(at, "Whom", company), choice("They resist with", REALMS)
            for realm in REALMS:
                yield cls(person.id, company[0], realm, realm=realm).offer(
                    f"Challenge someone: {caption(realm)}",
                    target=target,
                    resisted_with=against,
                    **_task_inputs(person, realm),
                    target_uses=subset("It depends on their", FACULTIES),
                )
