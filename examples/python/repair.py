"""Run by the generator, in the package that it has made. A scene's field `cast` hides `typing.cast` there."""

import re
from pathlib import Path

for model in Path("models").glob("*.py"):
    source = model.read_text("utf-8")
    if " cast = " in source:
        source = re.sub(r"\bcast\(", "typing.cast(", source)
        model.write_text(source.replace("\nfrom typing import ", "\nimport typing\nfrom typing import ", 1), "utf-8")
