from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from grader.errors import RubricError
from grader.marks import late
from grader.rubric.model import Late

at = datetime.fromisoformat
RULE = Late(at("2024-03-29 23:59"), "Europe/London", per_day=0.1, cap=0.35)


def cost(time, rule=RULE, extension=None):
    penalty = late.penalty(rule, at(time), extension)
    return penalty and penalty.points


@pytest.mark.parametrize(
    ("time", "points"),
    [
        ("2024-03-29 23:59:00", None),
        ("2024-03-29 23:59:01", 0.1),
        ("2024-03-30 23:59:00", 0.1),
        ("2024-03-31 23:59:00", 0.2),
        ("2024-04-01 00:10:00", 0.3),  # The clocks went forward, so fewer than 48 hours have passed.
        ("2025-01-01 00:00:00", 0.35),
        ("2024-03-30 00:30:00+01:00", None),
        ("2024-03-29 20:00:00-04:00", 0.1),
    ],
)
def test_each_day_or_part_of_one_costs_up_to_the_cap(time, points):
    assert cost(time) == points


def test_days_are_counted_from_the_end_of_the_grace_period():
    rule = replace(RULE, grace_minutes=15)
    times = ["2024-03-30 00:14:00", "2024-03-30 00:14:01", "2024-03-31 00:14:00", "2024-03-31 00:14:01"]
    assert [cost(time, rule) for time in times] == [None, 0.1, 0.1, 0.2]


def test_an_extension_moves_the_deadline():
    assert cost("2024-03-31 23:59", extension=timedelta(days=2)) is None
    assert cost("2024-04-01 00:00", extension=timedelta(days=2)) == 0.1
    assert cost("2024-04-09 12:00", extension=at("2024-04-09 12:00")) is None


def test_a_cap_of_zero_means_zero():
    assert cost("2025-01-01 00:00", replace(RULE, cap=0)) == 0


def test_an_offset_in_the_deadline_will_do_for_a_zone():
    rule = Late(at("2024-03-05 23:59-05:00"), per_day=1)
    late.validate(rule)
    assert [cost("2024-03-05 23:58", rule), cost("2024-03-06 05:00+00:00", rule)] == [None, 1]


@pytest.mark.parametrize("zone", [None, "", "London", "Europe", "../x"])
def test_a_missing_or_unknown_zone_is_a_fault_of_the_rubric(zone):
    with pytest.raises(RubricError) as caught:
        late.validate(replace(RULE, timezone=zone))
    assert caught.value.path == ("late", "timezone")
