"""The figures that R draws, kept for a person to mark."""

import dataclasses
import struct

from grader.rubric.model import Limits
from grader.workers.loading import Loading, Way
from grader.workers.runtime import Program
from grader.workers.worker import Calls, Worker

CODE = """plot(1:3)
abline(h = 2)
plot(absent)
lattice::xyplot(1 ~ 1)
png("mine.png"); hist(1:9); dev.off()
draw <- function() barplot(1:2)
"""


def test_each_page_is_a_figure_with_its_place(r):
    source = r.prepare(Program({"hw.R": CODE.encode()}, "hw.R", loading=Loading(Way.PAST_FAILURES)))
    source = dataclasses.replace(source, request=source.request | {"figures": {"most": 3, "pixels": 420}})
    with Worker(r, source, Limits(cpu=30)) as worker:
        assert not worker.load().fault
        assert not next(worker.call(Calls("draw", 1, r.pack([[]])))).fault
        assert worker.request("figures", {}).value == [["hw.R", 1], ["hw.R", 4], ["hw.R", 5], ["", 0]]
        *kept, last = [worker.request("figure", {"number": number}).value for number in range(4)]
    assert [struct.unpack_from(">II", bytes.fromhex(png), 16) for png in kept] == [(420, 300)] * 3
    assert last is None
