"""The sentences that open and settle a contest."""

from tablelog_domain.games.hellfrost.data.runes import stone_name
from tablelog_domain.games.hellfrost.model.characters import trait_name
from tablelog_domain.games.hellfrost.model.contests import Deed, Verdict
from tablelog_domain.games.hellfrost.model.terms import Aim, DeedKind, Manner, Outcome, Trait
from tablelog_domain.kernel.prose import Names, counted, listed

_OPENINGS: dict[DeedKind, str] = {
    "roll": "{who} puts {trait} to the test",
    "heal": "{who} tends the wounds of {whom}",
    "grapple": "{who} grabs at {whom}",
    "escape": "{who} struggles to get free, by {trait}",
    "trick": "{who} tries a trick of {trait} on {whom}",
    "taunt": "{who} taunts {whom}",
    "intimidate": "{who} tries to cow {whom}",
    "calm": "{who} fights to master the rage",
    "interrupt": "{who} tries to get in before {whom}",
    "opening": "{who} may have a free attack on {whom}",
    "nerve": "{who} needs Spirit to strike one whom Eira shields",
    "damage": "Damage is rolled against {whom}",
    "soak": "{who} rolls {trait} to Soak the blow",
    "recovery": "{who} is Shaken, and tries to recover",
    "incapacitation": "{who} has taken a wound too many, and rolls Vigor",
    "bleeding": "{who} is bleeding out, and rolls Vigor",
    "defend": "{who} gives the turn to defence",
    "aim": "{who} stands still, and draws a bead on {whom}",
    "temper": "{who} is wounded, and needs Smarts to keep from going berserk",
}
_ENDINGS: dict[DeedKind, tuple[str, str]] = {
    "roll": ("succeeds", "fails"),
    "heal": ("does {whom} some good", "can do nothing for {whom}"),
    "attack": ("hits {whom}", "misses {whom}"),
    "grapple": ("gets a hold on {whom}", "cannot get a hold on {whom}"),
    "escape": ("breaks free", "cannot break free"),
    "trick": ("fools {whom}", "does not fool {whom}"),
    "taunt": ("stings {whom}", "cannot rattle {whom}"),
    "intimidate": ("cows {whom}", "does not frighten {whom}"),
    "enthral": ("masters {whom}", "cannot master {whom}"),
    "order": ("keeps a grip on {whom}", "loses the grip on {whom}"),
    "calm": ("masters the rage", "rages on"),
    "interrupt": ("is quicker than {whom}", "is slower than {whom}"),
    "nerve": ("braves Eira's ward", "has not the heart to strike one whom Eira shields"),
    "soak": ("makes the Soak roll", "fails the Soak roll"),
    "recovery": ("rallies", "is still reeling"),
    "incapacitation": ("clings to life", "is in a bad way"),
    "bleeding": ("holds on", "slips further"),
    "temper": ("keeps a cool head", "sees red"),
}
_MANNERS: dict[Manner, str] = {
    "plain": "attacks",
    "frenzy": "rains blows on",
    "sweep": "sweeps at",
    "parting": "takes a parting swing at",
    "first-strike": "strikes first at",
}
_AIMS: dict[Aim, str] = {
    "limb": ", aiming for a limb",
    "vitals": ", aiming for the vitals",
    "small": ", aiming for a small mark",
    "tiny": ", aiming for a tiny mark",
}


def _move(deed: Deed, names: Names) -> str:
    away = f" away from {listed(names[each] for each in deed.targets)}" if deed.targets else ""
    toward = f" to close with {listed(names[each] for each in deed.closing)}" if deed.closing else ""
    return f"{{who}} {'runs' if deed.run else 'moves'}" + _escaped(away + toward)


def hardship(deed: Deed) -> str:
    """What a roll against Fatigue resists."""
    named = [each for each in deed.circumstances.about if each in ("cold", "poison", "disease")]
    return f"the {(*named, deed.trapping or 'strain')[0]}"


def _escaped(text: str) -> str:
    """A player's words, safe to put in a template."""
    return text.replace("{", "{{").replace("}", "}}")


def _template(deed: Deed, names: Names) -> str:
    match deed.kind:
        case "attack":
            weapon = _escaped(deed.weapon or "bare hands")
            how = " in the off hand" * deed.off_hand + ", in a Wild Attack" * deed.wild + _AIMS.get(deed.aim, "")
            return f"{{who}} {_MANNERS[deed.manner]} {{whom}}{' from ambush' * deed.ambush} with {weapon}{how}"
        case "roll" if deed.tiring and not deed.against:
            return "{who} must hold out against " + hardship(deed) + ", with {trait}"
        case "roll" if deed.against:
            return f"{{who}} pits {{trait}} against the {trait_name(deed.against)} of {{whom}}"
        case "enthral":
            means = f"invokes {stone_name(deed.rune)}" if deed.rune else "casts Puppet"
            return f"{{who}} {means} to bend the will of {{whom}}"
        case "interrupt" if deed.rune:
            return f"{{who}} invokes {stone_name(deed.rune)} to get in before {{whom}}, who has foreseen that too"
        case "order":
            return (
                "{who} orders {whom} to attack " + _escaped(names[deed.then]) if deed.then else "{who} commands {whom}"
            )
        case "move":
            return _move(deed, names)
    return _OPENINGS[deed.kind]


def _with_intent(text: str, deed: Deed) -> str:
    return f"{text}: “{deed.intent}”" if deed.intent.strip() else f"{text}."


def opening(deed: Deed, names: Names) -> str:
    text = _template(deed, names).format(
        who=names[deed.character] if deed.character else "",
        whom=listed(names[each] for each in deed.targets),
        trait=trait_name(deed.trait, deed.subject) if deed.trait else "",
    )
    return _with_intent(text, deed)


def group_opening(deeds: tuple[Deed, ...], names: Names) -> str:
    deed, who = deeds[0], listed(names[each.actor] for each in deeds)
    assert deed.trait is not None
    against = f" against {hardship(deed)}" if deed.tiring else ""
    return _with_intent(f"{who} each roll {trait_name(deed.trait, deed.subject)}{against}", deed)


def _clause(kind: DeedKind, outcome: Outcome, raises: int, whom: str) -> str:
    if outcome == "tie":
        return f"and {whom} move as one"
    text = _ENDINGS[kind][outcome != "success"].format(whom=whom)
    if outcome == "critical-failure":
        return f"{text}: a critical failure"
    return f"{text} with {'a raise' if raises == 1 else counted(raises, 'raise')}" if raises else text


def ending(kind: DeedKind, character: str, trait: Trait, verdicts: tuple[Verdict, ...], names: Names) -> str:
    """Targets who fare alike share a clause."""
    who = f"{names[character]}'s {trait_name(trait)}" if kind == "roll" else names[character]
    alike: dict[tuple[Outcome, int], list[str]] = {}
    for verdict in verdicts:
        alike.setdefault((verdict.outcome, verdict.raises), []).append(names[verdict.target] if verdict.target else "")
    return f"{who} {', and '.join(_clause(kind, *result, listed(whom)) for result, whom in alike.items())}."
