NAMES = ["ana", "ben", "cy", "dev", "eli", "fay", "gus", "hal"]
TEAMS = ["Ants", "Bees", "Cats", "Dogs"]
TITLES = ["Emma", "Dune", "It", "Kim", "Ulysses", "Beloved"]


def draw(n, rng):
    return rng.integers(-6, 13, n).tolist()


def value_and_sorted(n, rng):
    seq = tuple(sorted(draw(n, rng)))
    x = rng.choice(seq) if seq and rng.random() < 0.4 else rng.integers(-8, 15)
    return {"x": int(x), "seq": seq}


def season(n, rng):
    matches = [
        (*rng.choice(TEAMS, 2, replace=False).tolist(), *rng.integers(0, 4, 2).tolist()) for _ in range(n)
    ]
    return {"team": str(rng.choice(TEAMS)), "matches": matches}


def with_repeats(n, rng):
    return {"lst": rng.choice(draw(6, rng), n).tolist()}


def score_sheet(n, rng):
    names = rng.choice(NAMES, n, replace=False).tolist()
    return {"records": list(zip(names, rng.choice(101, n, replace=False).tolist(), strict=True))}


def list_and_count(n, rng):
    return {"lst": draw(n, rng), "k": int(rng.integers(0, n + 1))}


def small_numbers(n, rng):
    return {"numbers": draw(n, rng)}


def two_sorted(n, m, rng):
    return {"a": sorted(draw(n, rng)), "b": sorted(draw(m, rng))}


def text_with_runs(runs, rng):
    return {"text": "".join(str(rng.choice(list("abcd"))) * int(rng.integers(1, 5)) for _ in range(runs))}


def library_loans(n, rng):
    return {"loans": [(str(rng.choice(NAMES[:4])), str(rng.choice(TITLES))) for _ in range(n)]}
