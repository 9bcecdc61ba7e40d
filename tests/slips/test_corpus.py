"""A sample of the corpora. `python -m benchmarks.slips` searches them all."""

from tests.quality.slips import corpus
from tests.quality.slips.measure import search_each
from tests.support import BOOSTING

QUICK = (
    "one_based_theta",
    "log_base_ten",
    "draws_once",
    "returns_inside_loop",
    "sum_not_mean",
    "raw_features",
)


def test_the_true_line_is_named_and_the_same_edit_is_found_each_time():
    programs = [program for program in corpus.boosting() if program.name in QUICK]
    found = list(search_each(BOOSTING, programs + programs[::-1]))
    assert len(programs) == 7 and all(each.is_true for each in found)
    assert [each.slip for each in found] == [each.slip for each in reversed(found)]
