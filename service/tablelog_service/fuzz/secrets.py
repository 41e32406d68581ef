"""Gives a campaign a token of every kind, and secrets that `Watch` then looks for in every reply."""

from random import Random

from tablelog_service.fuzz.tables import Secret, Step, Table
from tablelog_service.fuzz.tokens import Token

SEARCH_WORD = "confidential"
"""Every secret has it, so that a search finds them all without naming one."""


def plant_secrets(table: Table, random: Random) -> Table:
    def unique() -> str:
        return f"{random.getrandbits(64):016x}"

    def say(seat: str, text: str, to: list[str] | None = None) -> int:
        command = {"type": "say", "text": f"{SEARCH_WORD} {text}", "to": to}
        return int(table.expect("POST", "/commands", seat, json=command).json()["entry"]["version"])

    players = [seat for seat in table.seats if table.token_of(seat).role == "player"]
    listener, speaker = random.choice(players or table.seats), table.add_seat("spectator")
    table.mint(random.choice([None, *table.seats]), read_only=True)
    table.share(listener)
    table.share(until=table.head())

    def in_the_whisper(token: Token, operation: str) -> bool:
        return token.role == "owner" or (token.seat in (speaker, listener) and token.viewer.whispers)

    whisper, chat, retracted, label = unique(), unique(), unique(), unique()
    table.secrets += [
        Secret(whisper, "a whisper", say(speaker, whisper, [listener]), in_the_whisper),
        Secret(chat, "chat from after a share's last version", say(speaker, chat), lambda token, operation: True),
        Secret(retracted, "retracted words", say(speaker, retracted), lambda _, operation: operation == "get_archive"),
    ]
    table.expect("POST", "/commands", speaker, json={"type": "retract", "version": table.secrets[-1].version})
    table.take_step(Step(None, "PATCH", f"/seats/{speaker}", {"external_id": label}))
    table.take_step(Step(None, "PATCH", "", {"metadata": {"note": label}}))
    table.secrets.append(Secret(label, "the host's labels", table.head(), lambda token, _: token.role == "owner"))
    return table
