"""How often the search finds a slip, whether it names the true line, and what it costs."""

import argparse
import statistics

from tests.quality.slips import corpus
from tests.quality.slips.measure import search_each
from tests.support import BOOSTING

SETS = {
    "boosting": lambda: (BOOSTING, corpus.boosting()),
    "beginners": lambda: (corpus.BEGINNERS, [each for each in corpus.beginners() if int(each.name) % 2]),
    "held-out": lambda: (corpus.BEGINNERS, [each for each in corpus.beginners() if not int(each.name) % 2]),
    "matlab": lambda: (corpus.OTHER, corpus.other("matlab")),
    "r": lambda: (corpus.OTHER, corpus.other("r")),
}


def in_words(found):
    program, slip = found.program, found.slip
    said = f"{[place.line for place in slip.places]} {slip.label}" if slip else "no slip"
    if slip and program.places and not found.is_true:
        said += f", but it is on {program.places}"
    return f"  {program.question}/{program.name}: {said} ({found.seconds:.2f} s)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", choices=SETS)
    parser.add_argument("--each", action="store_true", help="a line for each program")
    parser.add_argument("--only", default="", help="only the programs with this in their question/name")
    options = parser.parse_args()
    for name in options.sets or SETS:
        rubric, programs = SETS[name]()
        programs = [each for each in programs if options.only in f"{each.question}/{each.name}"]
        results = []
        for found in search_each(rubric, programs):
            results.append(found)
            if options.each:
                print(in_words(found), flush=True)
        edits = [len(found.slip.places) for found in results if found.slip]
        seconds = [found.seconds for found in results]
        print(f"{name}: of {len(results)}, one edit mends {edits.count(1)} and two mend {edits.count(2)}")
        if programs[0].places:
            print(f"  the true line: {sum(found.is_true for found in results)}")
        median, mean = statistics.median(seconds), statistics.mean(seconds)
        print(f"  CPU seconds: median {median:.2f}, mean {mean:.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
