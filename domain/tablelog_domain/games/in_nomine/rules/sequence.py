"""What play waits for, what an absent seat answers, and what follows by itself."""

from datetime import datetime

from tablelog_domain.games.in_nomine.model.pending import Contest
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.accepting import Pass
from tablelog_domain.games.in_nomine.rules.combat import attacks as combat
from tablelog_domain.games.in_nomine.rules.live import clock, senses
from tablelog_domain.games.in_nomine.rules.mechanics import bidding, contests
from tablelog_domain.games.in_nomine.rules.powers import attunements as lore
from tablelog_domain.games.in_nomine.rules.powers import kyriotates, questions
from tablelog_domain.games.in_nomine.rules.songs.outcomes import take_hold
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.seats import GMS, PrivateAudience, Seats, seated
from tablelog_domain.kernel.turn import Situation, Turn

_OVERTURES = {
    "invitation": "Share a Kyriotate, as its second host",
    "consent": "Let your other half try a possession",
    "takeover": "Stay as a host of the Kyriotate that has possessed you",
}


def prompts(game: Game, seats: Seats) -> list[Prompt]:
    """Each is known only to whoever it waits for and the GMs, so that it gives no party away to another."""

    def awaiting(prompt: str, label: str, seat: str | None) -> Prompt:
        if seat is None:
            return Prompt(prompt, label, seated(seats, "gm"), GMS)
        return Prompt(prompt, label, (seat,), PrivateAudience((seat,), gms=True))

    faces, waits = game.characters, []
    for contest in game.contests.values():
        if bidder := bidding.bidder_in(game, contest):
            actor = faces[contest.actor].name if contest.actor else "Someone"
            label = contests.headline(contest, actor, faces[contest.target].name)
            waits.append(awaiting(contest.prompt, label, faces[bidder].seat))
    for riposte in game.ripostes.values():
        face = faces[riposte.character]
        waits.append(awaiting(riposte.prompt, f"{face.name} may strike back", face.seat))
    for question in game.questions.values():
        target = faces.get(question.target or "")
        waits.append(
            awaiting(question.prompt, questions.topic(question, target.name if target else "someone"), question.seat)
        )
    waits += [
        awaiting(overture.prompt, _OVERTURES[overture.kind], overture.seat) for overture in game.overtures.values()
    ]
    waits += [
        Prompt(p.prompt, p.text, seated(seats, "gm"), PrivateAudience((p.seat,), gms=True))
        for p in game.petitions.values()
    ]
    return waits


def default_answer(at: Situation[Game], prompt: Prompt) -> Command:
    return Pass(prompt.id)


def _spoils(turn: Turn[Game], contest: Contest) -> Events:
    """What follows if the actor wins. A challenge's outcome is for the players to act out."""
    stake, target = turn.game.stakes[contest.id], contest.target
    if stake.casting:
        return take_hold(turn, stake.casting, target)
    if stake.attunement:
        return lore.work_attunement(turn, stake, target)
    if contest.kind == "possession":
        return kyriotates.offer_to_stay(turn, stake.character, target)
    if contest.kind == "resonance":
        demon = turn.game.person(stake.character)
        return questions.ask(turn, demon, "demonic-effect", stake.text, target, choir=demon.sheet.choir)
    return iter(())


def carry_on(turn: Turn[Game]) -> Events:
    # One result can knock out a party to another contest, so go round until nothing more is settled.
    settled = None
    while (turn.game.contests or turn.game.ripostes) and turn.game is not settled:
        settled = turn.game
        yield from bidding.stand_for_the_senseless(turn)
        for contest in turn.game.contests.values():
            if contest.awaiting is None and contest.kind != "attack" and contest.id in turn.game.contests:
                yield from contests.settle(turn, contest, _spoils(turn, contest))
        yield from combat.land_blows(turn)
    # Rooms, effects, zones and sheets all change through a body, and most commands touch none.
    if turn.game.bodies is not turn.before.bodies:
        yield from senses.look_around(turn.game)


def tick(turn: Turn[Game]) -> Events:
    yield from clock.expire(turn)
    yield from carry_on(turn)


def pause(turn: Turn[Game], moment: datetime) -> Events:
    yield from clock.stop(turn, moment)
    yield from tick(turn)
