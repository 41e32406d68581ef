"""The kinds of effect, and the words for their beginning and end."""

from tablelog_domain.games.in_nomine.model.terms import EffectKind

# What follows "is" in a sentence, and what the effect does.
EFFECTS: dict[EffectKind, tuple[str, str]] = {
    "weakened": ("weakened", "One Force is lower by `power`."),
    "armoured": ("armoured", "`power` extra Hits are lost before any other."),
    "invisible": ("invisible", "Left out of the room's company. Ethereal Forces above `power` sense a presence."),
    "shapechanged": ("in another shape", "Played out."),
    "in-love": ("in love", "Played out."),
    "terrified": ("terrified", "Played out."),
    "fainted": ("in a dead faint", "Cannot act, bid or hear."),
    "frozen": ("frozen", "Cannot act, dodge or use a Skill."),
    "subdued": ("subdued", "Cannot be violent without Celestial Forces above `power`. Can be resisted."),
    "soothed": ("eased of a Discord", "One Discord has no effect."),
    "glowing": ("a source of light", "Can be switched off and on."),
    "illusion": ("holding up an illusion", "It deceives those in the room where it was sung, and those who come in."),
    "deceived": ("under an illusion", "Played out. Can be resisted."),
    "dazzled": ("dazzled", "1 Force less in a fight, and in tasks that use sight."),
    "flying": ("able to fly", "Can escape."),
    "telekinetic": ("telekinetic", "Can lift `power` pounds."),
    "numinous": ("armed with Numinous Corpus", "1 more Force and Hit in an attack. Can be switched off and on."),
    "shielding": ("holding up a shield", "A Song of Shields stands."),
    "stunned": ("stunned", "Cannot act, dodge or use a Skill. Can be resisted."),
    "thundering": ("drowning out other noise", "No Disturbance is heard from where the Thunder fell."),
    "all-tongues": ("fluent in every language", "Played out."),
    "telepathic": ("telepathic", "Can send thoughts."),
    "mind-touched": ("in touch with another mind", "Can answer thoughts. Can be resisted."),
    "mind-closed": ("closed to telepathy", "Thoughts sent with a Force of `power` or less do not arrive."),
    "attuned": ("attuned by a Song", "Can trace its subject, as many times as `uses` if that is set."),
    "guarding": ("attuned as a guardian", "A use of a Cherub's resonance traces its subject."),
    "quickened": ("quickened", "`power` more Corporeal Forces for the next task or dodge."),
    "invoking": ("invoking a Song", "Any other deed breaks it off."),
    "invoked": ("poised to sing", "The Song has 1 more Force, if it is the next deed."),
    "exposed": ("exposed to a bane", "A Hit is lost each minute."),
    "waking": ("being tended", "Wakes when it ends."),
    "returning": ("awaiting a new vessel", "A dead Malakite is back when it ends."),
    "possessed": ("possessed", "Played out."),
    "enchanted": ("under a Song", "A Song of the table's own, which is played out."),
}
_ENDINGS: dict[EffectKind, str] = {
    "weakened": "{} recovers from a Song's weakening.",
    "armoured": "{}'s armour fades.",
    "invisible": "{} can be seen again.",
    "shapechanged": "{} slips back into the old shape.",
    "fainted": "{}'s faint passes.",
    "frozen": "{} thaws.",
    "soothed": "{}'s Discord stirs again.",
    "glowing": "{}'s light dies.",
    "illusion": "{}'s illusion melts away.",
    "shielding": "{}'s shield falls.",
    "thundering": "The last echo of {}'s Thunder dies away.",
    "mind-touched": "The voice in {}'s mind falls silent.",
    "guarding": "{} lets an attunement go.",
    "quickened": "{}'s burst of speed is spent.",
    "invoking": "{} stops invoking.",
    "invoked": "{}'s invocation is spent.",
    "exposed": "{} is clear of the bane.",
    "waking": "{} needs no more tending.",
}


def ending(kind: EffectKind, name: str) -> str:
    return _ENDINGS[kind].format(name) if kind in _ENDINGS else f"{name} is no longer {EFFECTS[kind][0]}."
