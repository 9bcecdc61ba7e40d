"""What lateness costs."""

import math
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from grader.errors import RubricError
from grader.marks.results import Penalty, tidy
from grader.rubric.model import Late

_DAY = timedelta(days=1)


def validate(rule: Late) -> None:
    _zone(rule)


def penalty(rule: Late, submitted: datetime, extension: datetime | timedelta | None = None) -> Penalty | None:
    """None if it was in time. An extension is a new deadline, or time added to the rule's."""
    zone = _zone(rule)
    submitted = _in_zone(submitted, zone)
    deadline = _in_zone(rule.deadline, zone)
    if extension is not None:
        deadline = deadline + extension if isinstance(extension, timedelta) else _in_zone(extension, zone)
    if submitted.timestamp() <= deadline.timestamp() + 60 * rule.grace_minutes:
        return None
    # Times in one zone subtract by its clocks, so a day is still a day when the clocks change.
    end_of_grace = (deadline.astimezone(timezone.utc) + timedelta(minutes=rule.grace_minutes)).astimezone(
        zone
    )
    days = max(1, math.ceil((submitted - end_of_grace) / _DAY))
    points = min(days * rule.per_day, math.inf if rule.cap is None else rule.cap)
    when = f"handed in {submitted:%Y-%m-%d %H:%M:%S %Z}, due {deadline:%Y-%m-%d %H:%M %Z}"
    return Penalty("late", tidy(points), f"{days} {'day' if days == 1 else 'days'} late: {when}.")


def is_later(rule: Late, time: datetime) -> bool:
    """Whether it comes after the rule's deadline."""
    zone = _zone(rule)
    return _in_zone(time, zone).timestamp() > _in_zone(rule.deadline, zone).timestamp()


def _zone(rule: Late) -> tzinfo:
    if rule.timezone is None:
        if rule.deadline.tzinfo is None:
            message = "the deadline has no time zone. Add one, as in `timezone: Europe/London`"
            raise RubricError(message, "late", "timezone")
        return rule.deadline.tzinfo
    try:
        return ZoneInfo(rule.timezone)
    except (KeyError, ValueError, OSError) as error:
        message = (
            f"unknown time zone {rule.timezone!r}. Give a name such as Europe/London or America/New_York"
        )
        raise RubricError(message, "late", "timezone") from error


def _in_zone(time: datetime, zone: tzinfo) -> datetime:
    return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
