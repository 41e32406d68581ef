import hashlib
import hmac
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablelog_domain.kernel.chance import MAX_DRAWS, Chance
from tablelog_domain.kernel.table.consent import Approve, RevealDice
from tablelog_domain.kernel.table.notation import BadDice, parse
from tablelog_domain.kernel.table.rolls import RollDice
from tablelog_domain.kernel.table.seeds import DiceCommitted, DiceRevealed
from tablelog_domain.testing.spec import FixedChance
from tests.support.tables import ADA, BRAM, KEEPER, WATCHER, data, new_campaign, shown

SEED = hashlib.sha256(b"tests").digest()


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("2d6+1", "2d6+1"),
        (" 2 D 6 + 1\n", "2d6+1"),
        ("d20", "1d20"),
        ("4df", "4dF"),
        ("4dF − 2", "4dF-2"),
        ("d8!", "1d8!"),
        ("d%", "1d100"),
        ("3 + d6 – d4", "1d6-1d4+3"),
        ("1d6+-1", "1d6-1"),
        ("4d6k3", "4d6kh3"),
        ("2d20 KL", "2d20kl1"),
        ("/roll 2d6", "2d6"),
        ("２ｄ６\u00a0＋\u200b１", "2d6+1"),
        ("{d8!,d6!}kh1", "{1d8!,1d6!}kh1"),
        ("MAX( d8! , d6! ) + 2", "{1d8!,1d6!}kh1+2"),
        ("min(d20, d20+1, 10)", "{1d20,1d20+1,10}kl1"),
        ("{d6, d6, d8}dl", "{1d6,1d6,1d8}kh2"),
        ("4d6dl1", "4d6kh3"),
        ("4d6d1", "4d6kh3"),
        ("4d6 dh", "4d6kl3"),
        ("4d6r1", "4d6r1"),
        ("4d6dl1rr1", "4d6r1kh3"),
        ("2d6ro<3", "2d6ro<=2"),
        ("3d6!!", "3d6!"),
        ("5d10!>8", "5d10!>=9"),
        ("(2d6+1)*2", "(2d6+1)*2"),
        ("3d6 × 10", "3d6*10"),
        ("3d6x10", "3d6*10"),
        ("8d6/2 - (d4 - 1)", "8d6/2-(1d4-1)"),
        ("6d6>=4", "6d6>=4"),
        ("6d6 > 4", "6d6>=5"),
        ("6d6≥4", "6d6>=4"),
        ("6d6cs=6", "6d6=6"),
        ("6d6! cs>=5", "6d6!cs>=5"),
        ("2d6+1[Fire ½]", "2d6+1[Fire ½]"),
        ("2d6[fire] + d4[#2] # the door", "2d6[fire]+1d4[#2]"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, standard):
    assert str(parse(typed).expression) == standard


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7", "no die"),
        ("2d6+", "“2d6+” is not complete"),
        ("(2d6+1*2", "is not complete"),
        ("2d6 3", "Cannot read “3”, from character 5"),
        ("2d6 d8", "Cannot read “d8”, from character 5"),
        ("\u200b２d6 Fire", "Cannot read “Fire”, from character 6"),
        ("d20+5>=15", "Cannot read “>=15”, from character 6"),
        ("d6/d6", "Cannot read “d6”, from character 4"),
        ("d6/0", "Cannot divide by 0: “0”, at character 4"),
        ("d4 + 2D6dl2", "Cannot drop 2 of 2 dice: “2D6dl2”, at character 6"),
        ("{d6,d8}kh3", "Cannot keep 3 of 2 rolls"),
        ("d6r<7", "nine faces in ten"),
        ("d1000!>1", "nine faces in ten"),
        ("4d6kh3kl2", "once each at most"),
        ("max(60d6, 60d6)", "at most 100 dice"),
        ("d6*99999999*99999999", "total is at most"),
        ("0d6", "at least one"),
        ("d1!", "from 2 to 1,000 sides"),
        ("60d6+60d6", "at most 100 dice"),
        ("d6+9999999", "at most 1,000,000"),
        ("4dF!", "do not explode"),
        ("2d6k3", "Cannot keep 3 of 2"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(typed, cause):
    with pytest.raises(BadDice) as refusal:
        parse(typed)
    assert cause in refusal.value.detail


@given(
    st.text(max_size=100)
    | st.lists(
        st.sampled_from([*"0126dDfF%!+- k*/(){},r<>=#", "d6", "max(", "[a]", "kl", "100", "²", "٣"]), max_size=12
    ).map("".join)
)
def test_any_text_is_refused_or_reads_back_as_the_same_throw(typed):
    try:
        expression = parse(typed).expression
    except BadDice:
        return
    assert parse(str(expression)).expression == expression
    assert abs(expression.roll(Chance(SEED, 1)).total) <= expression.bound


@pytest.mark.parametrize(
    ("typed", "faces", "values", "total"),
    [
        ("{d8!,d6!}kh1+1", [7, 6, 3], [0, 9], 10),
        ("min(d6+2, d6)", [1, 4], [1, 0], 3),
        ("4d6dl1", [3, 1, 6, 4], [3, 0, 6, 4], 13),
        ("2d6r1", [1, 1, 5, 2], [5, 2], 7),
        ("2d6ro1", [1, 1, 5], [1, 5], 6),
        ("(2d6+1)*2", [3, 4], [6, 8], 16),
        ("d6*d4", [5, 3], [5, 3], 15),
        ("3d6/2", [1, 2, 4], [1, 2, 4], 3),
        ("4d6>=4", [4, 3, 6, 1], [1, 0, 1, 0], 2),
        ("2d10!>=9", [9, 10, 1, 8], [20, 8], 28),
        ("d6[fire]-(d4+1)", [6, 2], [6, -2], 3),
    ],
)
def test_each_form_gives_its_total(typed, faces, values, total):
    result = parse(typed).expression.roll(FixedChance(queue := deque(faces), 1))
    assert ([die.value for die in result.dice], result.total, list(queue)) == (values, total, [])


def test_a_label_is_kept_as_typed_and_rerolled_faces_are_told_and_counted():
    table = new_campaign()
    (rolled,) = data(table.send(ADA, RollDice("3d2r1*2+1 #  The Door − ½")))
    assert (rolled.dice, rolled.label, rolled.modifier, rolled.total) == ("3d2r1*2+1", "The Door − ½", 1, 13)
    assert len(list(rolled.samples())) == len(table.log[-1].draws) > 3
    assert rolled.describe(table.state.names).startswith("Ada rolls 3d2r1*2+1 for “The Door − ½” and gets 13 (")
    assert "1→2" in rolled.describe(table.state.names)


def test_the_deepest_notation_and_the_longest_roll_are_bounded():
    assert str(parse("(" * 49 + "d6" + ")" * 49).expression) == "1d6"
    endless = parse("100d10r<10!>1").expression.roll(FixedChance(deque([1] * 5_000 + [10] * 10_000), 1))
    assert {len(die.rerolled + die.faces) for die in endless.dice} == {100}


def test_each_draw_is_the_published_function_of_seed_version_and_index():
    entry = new_campaign().send(ADA, RollDice("3d20+2"))
    expected = [int.from_bytes(hmac.digest(SEED, f"2:{index}".encode(), "sha256")) % 20 for index in range(3)]
    assert entry.draws == tuple((20, result) for result in expected)
    assert data(entry)[0].total == sum(expected) + 3 + 2


def test_dice_explode_are_kept_and_are_subtracted():
    table = new_campaign()
    (exploding,) = data(table.send(ADA, RollDice("40d2!")))
    assert all(set(die.faces[:-1]) <= {2} and die.faces[-1] == 1 for die in exploding.rolled)
    assert exploding.total == sum(sum(die.faces) for die in exploding.rolled) > 40
    for notation, best in (("9d1000kh2", max), ("9d1000kl2", min)):
        (rolled,) = data(table.send(ADA, RollDice(notation)))
        faces = sorted(die.faces[0] for die in rolled.rolled)
        assert rolled.total == best(sum(faces[:2]), sum(faces[-2:]))
    (difference,) = data(table.send(ADA, RollDice("d100-d100")))
    assert difference.total == difference.rolled[0].faces[0] - difference.rolled[1].faces[0]


def test_a_reveal_needs_everyone_even_where_a_gm_decides_rewinds_and_then_shows_the_draws():
    table = new_campaign(consent="gm")
    roll = table.send(KEEPER, RollDice("d6", "blind"))
    (proposed,) = data(table.send(KEEPER, RevealDice()))
    table.send(ADA, Approve(proposed.prompt))
    assert [shown(table, seat, 2).draws for seat in (KEEPER, WATCHER, None)] == [None, None, roll.draws]

    following = hashlib.sha256(hmac.digest(SEED, b"next", "sha256")).hexdigest()
    assert data(table.send(BRAM, Approve(proposed.prompt)))[1:] == [DiceRevealed(SEED.hex()), DiceCommitted(following)]
    later = table.send(ADA, RollDice("d6"))
    assert [shown(table, WATCHER, entry.version).draws for entry in (roll, later)] == [roll.draws, None]


def test_an_entry_cannot_draw_for_ever():
    chance = Chance(bytes(32), 1)
    with pytest.raises(RuntimeError, match="draws at most"):
        [chance.roll(6) for _ in range(MAX_DRAWS + 1)]
