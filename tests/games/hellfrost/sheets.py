"""Sheets as a group would write them, in plain JSON."""


def skills(**dice):
    return [{"trait": trait, "die": die} for trait, die in dice.items()]


SIGRUN = {
    "name": "Sigrun",
    "race": "Saxa",
    "attributes": {"agility": 8, "smarts": 4, "spirit": 6, "strength": 8, "vigor": 6},
    "skills": skills(fighting=10, guts=6, intimidation=6, notice=4, riding=4),
    "edges": ["sweep"],
    "other_edges": ["Noble"],
    "hindrances": [{"name": "Heroic", "major": True}, {"name": "Loyal"}, {"name": "Quirk", "notes": "Boasts"}],
    "weapons": [{"name": "Warhammer", "dice": [6], "armour_piercing": 1, "notes": "AP against rigid armour"}],
    "armour": 2,
    "shield": 1,
    "gear": [{"name": "Chain hauberk"}, {"name": "Furs"}, {"name": "Day's rations", "quantity": 5}],
    "languages": ["Saxa", "Trader"],
    "notes": "Glory 20. Daughter of the thegn of Aslov.",
    "money": 140,
}
WULFRIC = {
    "name": "Wulfric",
    "race": "Taiga elf",
    "attributes": {"agility": 10, "smarts": 8, "spirit": 6, "strength": 6, "vigor": 6},
    "skills": [*skills(shooting=10, stealth=8, notice=6), {"trait": "spellcasting", "die": 8, "subject": "Druidism"}],
    "edges": ["fleet-footed"],
    "other_edges": ["Arcane Background (Druidism)"],
    "powers": ["Armor", "Entangle"],
    "hindrances": [{"name": "Cautious"}],
    "weapons": [{"name": "Longbow", "dice": [6, 6], "skill": "shooting", "notes": "15/30/60"}],
    "gear": [{"name": "Arrow", "quantity": 20}],
}
ORC = {
    "name": "Orc",
    "wild_card": False,
    "attributes": {"agility": 6, "smarts": 4, "spirit": 6, "strength": 8, "vigor": 8},
    "skills": skills(fighting=6, guts=6, intimidation=8, notice=6, throwing=6),
    "hindrances": [{"name": "Bloodthirsty", "major": True}],
    "weapons": [{"name": "Battle axe", "dice": [8]}, {"name": "Javelin", "dice": [6], "skill": "throwing"}],
    "armour": 1,
    "size": 1,
    "toughness_bonus": 1,
    "gear": [{"name": "Leather armour"}],
    "notes": "Infravision: half the penalty for darkness against the living.",
}
