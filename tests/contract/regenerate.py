"""Writes all that follows from the games' types and rules: the commands' examples, the documents and the baseline."""

import json

import click
import msgspec

from tablelog_domain.kernel.commands import STAND_IN
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.systems import SYSTEMS
from tablelog_service.contract.document import published
from tablelog_service.contract.examples import EXAMPLES, command_examples, examples_by_system
from tablelog_service.fuzz.moments import moments_of
from tests.conformance.playthroughs import subject_of
from tests.contract.breaks import breaks
from tests.contract.moments import moment_for
from tests.contract.outline import as_text, from_text, outline
from tests.support.server import ROOT

FOLDER = ROOT / "openapi"
BASELINE = FOLDER / "baseline.txt"


def _shortened(ruleset, command):
    """Without the empty fields that a person would leave out."""
    kind = vocabulary_of(ruleset).command_type
    whole = msgspec.convert(command, kind)
    for name in [name for name, value in command.items() if value in (None, "", [], False)]:
        shorter = {key: value for key, value in command.items() if key != name}
        try:
            command = shorter if msgspec.convert(shorter, kind) == whole else command
        except msgspec.ValidationError:
            continue
    return {"type": command["type"]} | command


def _examples(ruleset):
    """An example stays for as long as it is accepted where the bots send its type, which keeps diffs small."""
    for kind, moments in sorted(moments_of(subject_of(ruleset)).items()):
        kept = command_examples(ruleset.id).get(kind)
        if kept and moment_for(ruleset, kept, anywhere=False):
            yield kept
        elif moments:
            written = min(moments, key=lambda moment: STAND_IN in str(moment.command))
            yield _shortened(ruleset, written.command)
        else:
            raise click.ClickException(f"The bots of {ruleset.id} were never offered {kind}. Tune their profile.")


def _write_examples():
    groups = []
    for system, ruleset in SYSTEMS.items():
        lines = ",\n".join(f"  {json.dumps(command, ensure_ascii=False)}" for command in _examples(ruleset))
        groups.append(f' "{system}": [\n{lines}\n ]')
    EXAMPLES.write_bytes(("{\n" + ",\n".join(groups) + "\n}\n").encode())
    examples_by_system.cache_clear()


@click.command(help=__doc__)
@click.option("--accept-breaks", is_flag=True, help="Rewrite the baseline even so. Only for what was never released.")
def main(accept_breaks):
    _write_examples()
    for system in (None, *SYSTEMS):
        (FOLDER / f"{system or 'openapi'}.json").write_bytes(published(SYSTEMS, system))
    current, stored = outline(json.loads(published(SYSTEMS))), BASELINE.read_text("utf-8")
    if not accept_breaks and (found := breaks(from_text(stored), current)):
        listed = "".join(f"\n  {fault}" for fault in found)
        raise click.ClickException(f"The baseline is left as it was, since this would break clients:{listed}")
    BASELINE.write_bytes(as_text(current, stored).encode())


if __name__ == "__main__":
    main()
