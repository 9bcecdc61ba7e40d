title: Statistics
reference: reference
file: stats
seed: 730518264901
cases: 8
submission: {misnamed: {penalty: 0.5}, other_files: true}
late: {deadline: 2024-03-05 23:59:00, timezone: Europe/London, per_day: 1}
questions:
  spread:
    points: 4
    sizes: {n: 2..5}
    args: {x: "float[n]"}
    returns: float
    variants:
      - {solution: mistakes/divides_by_n, credit: 0.5, note: Divide by n - 1.}
  centre:
    points: 2
    sizes: {n: 2..4}
    args: {x: "float[n]"}
    returns: float[n]
  roll:
    points: 2
    cases: 3
    args: {sides: 6}
    returns: int
    random: true
  divisor:
    points: 2
    args: {n: 2..40}
    returns: int
    check: checks.divides
  discussion: {points: 5, manual: true, capture: true}
