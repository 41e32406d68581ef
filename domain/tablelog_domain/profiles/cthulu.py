from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.model.characters import EnemySheet, Stats
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.rules.actions import Act, PlayCard
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.cthulu.rules.free_play import Attempt
from tablelog_domain.games.cthulu.rules.gm.corrections import RetireCharacter
from tablelog_domain.games.cthulu.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.cthulu.rules.initiative import ClaimInitiative
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.games.cthulu.rules.scenes import StartScene
from tablelog_domain.games.cthulu.rules.sessions import StartSession
from tablelog_domain.games.cthulu.view import view
from tablelog_domain.kernel.cards import is_face
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.testing import Profile


def prompt_of(table: MemoryCampaign) -> str:
    return table.view(None).table.waiting_on[0].prompt


def a_gm_who_runs_out_of_cards() -> MemoryCampaign:
    table = new_table(RULESET, 1, "empty-handed")
    keeper, ada = table.state.table.seats
    table.send(ada, CreateCharacter(SAMPLES[0]))
    for _ in range(5):
        table.send(keeper, PrepareNpc(EnemySheet("Husk", Stats(0, 0, 0, 0, 0))))
    table.send(keeper, StartSession())
    table.send(keeper, StartScene("The drained pool", npcs=tuple(table.state.branch.game.prepared)))
    table.send(ada, Pass(prompt_of(table)))
    while view(table.state.branch.game, table.viewer(keeper)).phase == "initiative":
        table.send(keeper, next(a.command for a in table.actions(keeper) if isinstance(a.command, ClaimInitiative)))
    table.send(keeper, next(a.command for a in table.actions(keeper) if isinstance(a.command, Act)))
    return table


def an_enemy_that_never_appears() -> MemoryCampaign:
    table = new_table(RULESET, 2, "second thoughts")
    keeper = next(iter(table.state.table.seats))
    table.send(keeper, PrepareNpc(EnemySheet("Husk", Stats(0, 0, 0, 0, 0))))
    table.send(keeper, RetireCharacter("Not needed", *table.state.branch.game.prepared))
    return table


def a_hero_who_should_have_died() -> MemoryCampaign:
    table = new_table(RULESET, 1, "no escape")
    keeper, ada = table.state.table.seats
    table.send(ada, CreateCharacter(SAMPLES[2]))
    table.send(keeper, PrepareNpc(EnemySheet("Shoggoth", Stats(10, 0, 0, 0, 0))))
    (hero,), (shoggoth,) = table.state.branch.game.characters, table.state.branch.game.prepared
    table.send(keeper, StartSession())
    table.send(keeper, StartScene("The pit", npcs=(shoggoth,), free_play=True))
    table.send(keeper, Attempt(shoggoth, "smart", aim="kill", target=hero))
    table.send(keeper, PlayCard(prompt_of(table), next(filter(is_face, table.state.branch.game.hands["gm"].cards))))
    table.send(ada, Pass(prompt_of(table)))
    table.send(keeper, NarrateOutcome(prompt_of(table), "It rolls over him.", "kill"))
    return table


def points(game: Game) -> dict[tuple[str, str], int]:
    """Power points, and the room left for stress. A narration that stands may cost stress, which nobody spends."""
    heroes = {character.id: character.hero for character in game.characters.values() if character.hero}
    room = {(who, "stress"): -10 * hero.corruption - hero.stress for who, hero in heroes.items()}
    banked = {(who, "power"): hero.power_points for who, hero in heroes.items()}
    return banked if game.contest and game.contest.narration else banked | room


PROFILE = Profile(
    players=(2, 3, 4),
    moves=900,
    weights={
        "create-character": 0.05,
        "prepare-creature": 0.2,
        "prepare-npc": 0.05,
        "give-in": 0.05,
        "bring-in": 0.3,
        "start-free-play": 0.3,
        "propose-deed": 0.5,
        "yield-narration": 0.2,
    },
    openings=(a_gm_who_runs_out_of_cards, an_enemy_that_never_appears, a_hero_who_should_have_died),
    points=points,
    consents=("accept-deed",),
)
