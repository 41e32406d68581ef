"""The fuzzer catches planted faults, and its scripts repeat them. `python -m tests.contract.planted` tries them all."""

from xml.etree import ElementTree

import pytest

from tablelog_domain.systems import SYSTEMS
from tablelog_service.fuzz.client import Api
from tablelog_service.fuzz.junit import write_junit
from tablelog_service.fuzz.run import started
from tablelog_service.fuzz.webhooks import receiver
from tests.conformance.playthroughs import subject_of
from tests.contract.planted import FAULTS, KEY, caught, plan_of, reproduced, serving
from tests.support.server import ROOT

QUICK = ("a 500 in a route", "a reply off", "a whisper leaked", "a missing token check", "a doubled retry")


def test_each_fault_still_has_its_one_place_in_the_source():
    assert [each.name for each in FAULTS if (ROOT / each.file).read_text("utf-8").count(each.right) != 1] == []


@pytest.mark.xdist_group("cthulu")
def test_five_kinds_of_fault_are_caught_reported_and_reproduced(tmp_path, sqlite_server):
    planted, plan = [each for each in FAULTS if each.name.startswith(QUICK)], plan_of(0, tmp_path / "faults")
    with serving(tmp_path, planted) as copy, receiver() as address:
        with started(Api(copy.url, KEY), address, subject_of(SYSTEMS["cthulu"]), plan) as run:
            run.take("promises", run.promises.steps(views=0))
        faults = [caught(each, run.report) for each in planted]
        assert len(list(filter(None, faults))) == len(QUICK), list(run.report.faults)
        for each, fault in zip(planted, faults, strict=True):
            wrong, right = reproduced(fault, copy), reproduced(fault, sqlite_server)
            assert "HTTP/1.1" in wrong
            assert "HTTP/1.1" in right
            assert (each.is_shown(wrong), each.is_shown(right)) == (True, False), fault

    write_junit([run.report], tmp_path / "junit.xml")
    failures = {
        test.get("name"): failure.text
        for test in ElementTree.parse(tmp_path / "junit.xml").iter("testcase")
        for failure in test.iter("failure")
    }
    assert all(str(fault.reproduction.script) in failures[fault.operation] for fault in faults)
    assert "no link was followed" in failures["depth"]
    assert "get_archive" not in failures
