"""Disguised copies missed, beside copydetect; and the time and memory for large classes.

pip install copydetect
python -m benchmarks.similarity
"""

import io
import resource
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations

from benchmarks.similarity_data import disguises as d
from benchmarks.similarity_data.documents import class_documents
from benchmarks.similarity_data.synthetic import FILES, Disguise, honest_class, solution
from grader.similarity.compare import rank

SEEDS = range(200, 203)
"""The comparison was developed on seeds below 200."""
HONEST, COPIES = 60, 8
GRAM_LENGTHS = (10, 15, 25)
"""copydetect's noise threshold; 25 is its default."""

Class = dict[str, dict[str, str]]
Pair = tuple[str, str]
Copier = Callable[[str, str], dict[str, str]]


def copier(*more: Disguise, redone: float = 0) -> Copier:
    return partial(solution, disguises=[*more, *d.EVERYDAY], redone=redone)


def first_file_only(language: str, original: str) -> dict[str, str]:
    file = FILES[language][0]
    return solution(language, f"{original} alone") | {file: copier()(language, original)[file]}


COPIERS = {
    "renamed only": partial(solution, disguises=[d.rename]),
    "everyday": copier(),
    "+ 30% of the steps redone": copier(redone=0.3),
    "+ dead loops and branches": copier(d.dead_blocks),
    "+ printing": copier(d.printing),
    "+ functions never called": copier(d.padding),
    "+ temporaries": copier(d.temporaries),
    "+ extra brackets": copier(d.brackets),
    "+ the last five at once": copier(d.brackets, d.temporaries, d.printing, d.dead_blocks, d.padding),
    "+ only one file copied": first_file_only,
    "+ swapped operands": copier(d.swapped_operands),
    "+ idle arithmetic": copier(d.idle_arithmetic),
}


def copydetect_rankings(students: Class, language: str) -> list[list[Pair]]:
    """One ranking for each gram length and each way to combine its two scores for a pair."""
    from copydetect import CodeFingerprint, compare_files

    lexer = {"py": "python", "m": "matlab", "R": "r"}[language]
    texts = {name: "\n".join(files[f] for f in sorted(files)) for name, files in sorted(students.items())}
    rankings = []
    for k in GRAM_LENGTHS:
        prints = {n: CodeFingerprint(n, k, 1, language=lexer, fp=io.StringIO(t)) for n, t in texts.items()}
        scores = {(a, b): compare_files(prints[a], prints[b])[1] for a, b in combinations(prints, 2)}
        for combine in (max, sum):
            combined = {pair: combine(both) for pair, both in scores.items()}
            rankings.append(sorted(combined, key=combined.__getitem__, reverse=True))
    return rankings


def misses(copy: Copier, language: str) -> list[int]:
    """Planted pairs outside the first COPIES of their class: ours, copydetect's, and its best setting's."""
    rows = []
    for seed in SEEDS:
        students = honest_class(language, HONEST, seed)
        planted = {(f"{seed}-{n}", f"copy-{n}") for n in range(COPIES)}
        students |= {name: copy(language, original) for original, name in planted}
        ours = [pair.students for pair in rank(class_documents(students), [], {}).pairs]
        rankings = [ours, *copydetect_rankings(students, language)]
        rows.append([len(planted.difference(ranking[:COPIES])) for ranking in rankings])
    our_misses, *theirs = map(sum, zip(*rows, strict=True))
    return [our_misses, min(theirs[-2:]), min(theirs)]


def report_speed() -> None:
    for size in (1000, 3000):
        students = class_documents(honest_class("py", size, SEEDS[0]))
        start = time.process_time()
        rank(students, [], {})
        seconds = time.process_time() - start
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{size} students: {seconds:.1f} CPU s, peak {megabytes:.0f} MB")


def report_misses() -> None:
    print(f"\nMissed, of {len(SEEDS) * COPIES} copies: grader / copydetect / copydetect at its best")
    print(f"{'':28}" + "".join(f"{language:>16}" for language in FILES))
    for name, copy in COPIERS.items():
        cells = (" / ".join(map(str, misses(copy, language))) for language in FILES)
        print(f"{name:28}" + "".join(f"{cell:>16}" for cell in cells), flush=True)


if __name__ == "__main__":
    report_speed()
    report_misses()
