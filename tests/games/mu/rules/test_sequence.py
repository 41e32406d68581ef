from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import KORTO, RAIDER, fight, npc, sheet


def test_an_absent_player_defends_stands_is_taken_out_and_survives():
    table = fight(npc(thews=12), first=RAIDER).play(KEEPER, Attack(RAIDER, KORTO))
    while table.game.contest or table.game.hit:
        waiting = table.prompts[0]
        awaited = [action.command for action in table.actions(KEEPER) if action.kind == "awaited"]
        table.play(KEEPER, SkipSeat(waiting.id, ADA) if ADA in waiting.seats else awaited[0])
    assert sheet(table, KORTO).conditions == ("taken-out",)
