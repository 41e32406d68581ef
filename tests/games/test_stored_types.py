"""Logs and clients depend on `type`, so it is written out, and does not follow from a class's name."""

import ast
import inspect
from functools import cache

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.values import type_of


@cache
def stated_tags(module):
    classes = [node for node in ast.parse(inspect.getsource(module)).body if isinstance(node, ast.ClassDef)]
    return {node.name: word.value.value for node in classes for word in node.keywords if word.arg == "tag"}


def test_every_command_and_event_states_its_type(ruleset):
    vocabulary = vocabulary_of(ruleset)
    kinds = (*vocabulary.commands, *vocabulary.events)
    unstated = [kind for kind in kinds if stated_tags(inspect.getmodule(kind)).get(kind.__name__) != type_of(kind)]
    assert unstated == []


def test_a_stated_type_outlives_the_name_of_its_class():
    class Renamed(PublicEvent, tag="card-played"): ...

    class CardPlayed(PublicEvent): ...

    assert type_of(Renamed) == type_of(CardPlayed) == "card-played"
