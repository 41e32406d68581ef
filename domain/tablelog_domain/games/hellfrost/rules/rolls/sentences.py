"""The sentences that open and settle a contest."""

from tablelog_domain.games.hellfrost.data.runes import stone_name
from tablelog_domain.games.hellfrost.model.characters import trait_name
from tablelog_domain.games.hellfrost.model.contests import Deed, Verdict
from tablelog_domain.games.hellfrost.model.terms import Aim, DeedKind, Manner, Trait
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
    "roll": ("{who} succeeds", "{who} fails"),
    "heal": ("{who} does {whom} some good", "{who} can do nothing for {whom}"),
    "attack": ("{who} hits {whom}", "{who} misses {whom}"),
    "grapple": ("{who} gets a hold on {whom}", "{who} cannot get a hold on {whom}"),
    "escape": ("{who} breaks free", "{who} cannot break free"),
    "trick": ("{who} fools {whom}", "{who} does not fool {whom}"),
    "taunt": ("{who} stings {whom}", "{who} cannot rattle {whom}"),
    "intimidate": ("{who} cows {whom}", "{who} does not frighten {whom}"),
    "enthral": ("{who} masters {whom}", "{who} cannot master {whom}"),
    "order": ("{who} keeps a grip on {whom}", "{who} loses the grip on {whom}"),
    "calm": ("{who} masters the rage", "{who} rages on"),
    "interrupt": ("{who} is quicker than {whom}", "{who} is slower than {whom}"),
    "nerve": ("{who} braves Eira's ward", "{who} has not the heart to strike one whom Eira shields"),
    "soak": ("{who} makes the Soak roll", "{who} fails the Soak roll"),
    "recovery": ("{who} rallies", "{who} is still reeling"),
    "incapacitation": ("{who} clings to life", "{who} is in a bad way"),
    "bleeding": ("{who} holds on", "{who} slips further"),
    "temper": ("{who} keeps a cool head", "{who} sees red"),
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
            return f"{{who}} {_MANNERS[deed.manner]} {{whom}} with {weapon}{how}"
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


def opening(deed: Deed, names: Names) -> str:
    text = _template(deed, names).format(
        who=names[deed.character] if deed.character else "",
        whom=listed(names[each] for each in deed.targets),
        trait=trait_name(deed.trait, deed.subject) if deed.trait else "",
    )
    return f"{text}: “{deed.intent}”" if deed.intent.strip() else f"{text}."


def group_opening(deeds: tuple[Deed, ...], names: Names) -> str:
    deed, who = deeds[0], listed(names[each.actor] for each in deeds)
    assert deed.trait is not None
    against = f" against {hardship(deed)}" if deed.tiring else ""
    text = f"{who} each roll {trait_name(deed.trait, deed.subject)}{against}"
    return f"{text}: “{deed.intent}”" if deed.intent.strip() else f"{text}."


def _clause(kind: DeedKind, who: str, verdict: Verdict, names: Names) -> str:
    whom = names[verdict.target] if verdict.target else ""
    if verdict.outcome == "tie":
        return f"{who} and {whom} move as one"
    text = _ENDINGS[kind][verdict.outcome != "success"].format(who=who, whom=whom)
    if verdict.outcome == "critical-failure":
        return f"{text}: a critical failure"
    raises = "a raise" if verdict.raises == 1 else counted(verdict.raises, "raise")
    return f"{text} with {raises}" if verdict.raises else text


def ending(kind: DeedKind, character: str, trait: Trait, verdicts: tuple[Verdict, ...], names: Names) -> str:
    who = f"{names[character]}'s {trait_name(trait)}" if kind == "roll" else names[character]
    return "; ".join(_clause(kind, who, verdict, names) for verdict in verdicts) + "."
