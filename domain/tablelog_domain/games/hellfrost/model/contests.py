"""A roll while it is being settled: what is tried, in what circumstances, and how it stands."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.hellfrost.model import terms
from tablelog_domain.kernel.values import CharacterId, Name, Note, Value

CharacterIds = Annotated[tuple[CharacterId, ...], Meta(max_length=32)]


class Circumstances(Value):
    """Range, cover, light and the like, which the GM gives with a roll. Those that do not bear on it are ignored."""

    modifier: terms.Adjustment = 0
    """Anything else that adds to the actor's roll."""
    opposing_modifier: terms.Adjustment = 0
    """Anything else that adds to the roll that opposes it."""
    damage_modifier: terms.Adjustment = 0
    """Anything else that adds to the damage."""
    about: Annotated[tuple[terms.Matter, ...], Meta(max_length=len(terms.MATTERS))] = ()
    light: terms.Light | None = None
    """Left out: the scene's light for an attack, Notice or Tracking, and no penalty for another roll.

    It also hinders a Notice that resists, and never Stealth.
    """
    cover: terms.Cover = "none"
    range: terms.Range = "short"
    gang_up: Annotated[int, Meta(ge=0, le=4)] = 0
    """How many others fight the same foe in melee: +1 each."""
    drop: bool = False
    """Whether the target is caught helpless: +4 to hit and to damage."""
    drawing: bool = False
    """Whether the weapon must first be drawn: −2."""
    unsteady: bool = False
    """Whether a shot is taken from a mount or a deck: −2."""
    neighbours: CharacterIds = ()
    """Those whom a berserker's stray blow could hit."""
    distance: Annotated[int, Meta(ge=0, le=100)] = 0
    """How many inches away a would-be puppet is. The reach is the actor's Smarts."""
    extreme: bool = False
    """Whether an order is so extreme that the puppet resists anew."""
    ground: terms.Ground | None = None
    """Left out, the scene's."""
    no_running: bool | None = None
    """Whether the ground forbids running. Left out, as in the scene."""
    unarmed: bool = False
    """Whether the target has no melee weapon or shield in hand: +2 to hit it with a melee weapon."""
    point_blank: bool = False
    """Whether a shot is from within 3 inches, where lying prone is no cover."""


class Deed(Value):
    """What is attempted: a roll, a move or damage. A contest settles it."""

    kind: terms.DeedKind
    character: CharacterId | None
    """Who acts or rolls. Null for damage that nobody deals."""
    targets: tuple[CharacterId, ...] = ()
    """Whom it is aimed at. For a Soak, whose wounds."""
    trait: terms.Trait | None = None
    subject: terms.Subject = ""
    against: terms.Trait | None = None
    """The Trait that the target resists with, in an opposed roll."""
    intent: Note = ""
    circumstances: Circumstances = Circumstances()
    free: bool = False
    """Whether it costs no action."""
    rune: terms.RuneId | None = None
    weapon: Name | None = None
    """The weapon, or null for none."""
    manner: terms.Manner = "plain"
    aim: terms.Aim = "body"
    area: bool = False
    """Whether it strikes an area."""
    magical: bool = False
    """Whether it is magic."""
    trapping: terms.Trapping | None = None
    dice: terms.Dice = ()
    run: bool = False
    """Whether a move is a run."""
    closing: tuple[CharacterId, ...] = ()
    """Those whom a move closes with. Its `targets` are those that it withdraws from."""
    then: CharacterId | None = None
    """Who is attacked next: by a Frenzy's second blow, or by a puppet."""
    amount: int = 0
    """The wounds at stake in a Soak, the raises behind damage, or the actions planned by an interrupt."""
    wild: bool = False
    """Whether it is a Wild Attack."""
    off_hand: bool = False
    """Whether the weapon is in the off hand."""
    ambush: bool = False
    """Whether it is an attack outside a fight."""
    tiring: bool = False
    """Whether a failure costs a level of Fatigue."""
    together: bool = False
    """Whether it is one of several contests that are settled side by side: a group's roll, or one blow's damage."""

    @property
    def actor(self) -> str:
        assert self.character is not None
        return self.character

    @property
    def target(self) -> str:
        return self.targets[0]

    @property
    def concerns(self) -> str:
        """Whose contest it is, among those that are settled side by side."""
        return self.target if self.kind in ("damage", "soak") else self.actor

    @property
    def strikes(self) -> bool:
        return self.kind in ("attack", "grapple")

    @property
    def harms(self) -> bool:
        """Whether Eira's ward stands in its way: a blow, or an element that the actor turns on a target."""
        return self.strikes or (self.kind == "roll" and bool(self.targets and self.trapping) and not self.free)

    @property
    def aimed_at(self) -> tuple[str, ...]:
        """An area attack is aimed at its first target, and only catches the rest."""
        return self.targets[:1] if self.area else self.targets

    @property
    def withstands(self) -> bool:
        """Whether it is an unopposed roll against an element or against magic."""
        return self.kind == "roll" and not self.targets and (self.magical or self.trapping is not None)


class Verdict(Value):
    """How a roll goes."""

    target: CharacterId | None
    """Against whom, if anyone."""
    outcome: terms.Outcome
    raises: int = 0
    """How many times over it succeeds by 4. An attack counts one at most."""


class Modifier(Value):
    """One part of a sum."""

    label: str
    """What it is for, as plain text."""
    amount: int
    """What it adds. It may be negative."""


class BestTry(Value):
    """The best try at the current roll. It is empty for those who may not see the roller's sheet."""

    total: int = 0
    modifiers: tuple[Modifier, ...] = ()
    critical: bool = False
    shows_one: bool = False


class Contest(Value):
    deed: Deed
    step: terms.ContestStep | None = None
    """The last step at which anyone was asked, since dice were last rolled."""
    prompt: str = ""
    asked: tuple[str, ...] = ()
    resisting: bool = False
    rolled: bool = False
    runes: tuple[terms.RuneId, ...] = ()
    """The bonuses taken on the current roll."""
    used: tuple[terms.EffectKind, ...] = ()
    total: int | None = None
    verdicts: tuple[Verdict, ...] = ()
    wounds: int = 0
    deterring: tuple[str, ...] = ()
    """Those of `asked` whose answer may also be a rune that stops the attacker itself."""
    best_try: BestTry | None = None
    """Kept here from when play turns to another contest of its group, until this one is resumed."""

    @property
    def roller(self) -> str:
        return self.deed.target if self.resisting else self.deed.actor
