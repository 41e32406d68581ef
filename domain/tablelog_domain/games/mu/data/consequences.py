"""The stress that each consequence absorbs."""

from tablelog_domain.games.mu.model.terms import Severity

ABSORBS: dict[Severity, int] = {"mild": 2, "major": 4, "severe": 6}
