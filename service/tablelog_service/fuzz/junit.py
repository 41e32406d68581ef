"""A run's reports as JUnit XML: a suite for each game, with a test for each operation and one for depth."""

import re
from collections.abc import Iterable
from pathlib import Path

from junitparser import Failure, JUnitXml, Skipped, TestCase, TestSuite

from tablelog_service.fuzz.report import Report

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _failure(message: str, text: str) -> Failure:
    failure = Failure(_NOT_IN_XML.sub("\ufffd", message))
    failure.text = _NOT_IN_XML.sub("\ufffd", text)
    return failure


def _suite(report: Report) -> TestSuite:
    suite = TestSuite(report.system)
    for name in sorted(report.operations | {fault.operation for fault in report.faults.values()}):
        test = TestCase(name, report.system)
        if faults := [fault for fault in report.faults.values() if fault.operation == name]:
            test.result = [_failure("; ".join(fault.title for fault in faults), "\n\n".join(map(str, faults)))]
        elif name not in report.answered:
            test.result = [Skipped(report.excused.get(name, "it never answered 2xx"))]
        suite.add_testcase(test)
    depth = TestCase("depth", report.system)
    depth.system_out = str(report)
    if gaps := report.gaps():
        depth.result = [_failure("the run did not get everywhere", "\n".join(gaps))]
    elif report.stopped_early:
        depth.result = [Skipped("the run stopped early")]
    suite.add_testcase(depth)
    return suite


def write_junit(reports: Iterable[Report], path: Path) -> None:
    xml = JUnitXml("tablelog fuzz")
    for report in reports:
        xml.add_testsuite(_suite(report))
    xml.update_statistics()  # type: ignore[no-untyped-call]
    xml.write(str(path), pretty=True)
