title: Loops over lists, tuples and strings
reference: reference
seed: 730211
file: hw
cases: 40
limits: {cpu: 1, total_cpu: 10}  # some of the programs never stop

questions:
  position:
    points: 1
    about: The first index at which x could be put into the sorted tuple seq so that it stays sorted.
    sizes: {n: 0..8}
    inputs: inputs.value_and_sorted
    args: {x: int, seq: "tuple[int, ...]"}
    returns: int
    examples:
      - {args: {x: 5, seq: [1, 5, 5, 10]}, returns: 1}
      - {args: {x: 5, seq: [1, 5]}, returns: 1}
      - {args: {x: 3, seq: []}, returns: 0, edge: true}

  count_wins:
    points: 1
    about: How many of the matches, each (home, away, home_goals, away_goals), the team won.
    sizes: {n: 0..9}
    inputs: inputs.season
    args: {team: str, matches: "list[tuple[str, str, int, int]]"}
    returns: int

  remove_repeats:
    points: 1
    about: A list of the first occurrence of each number, in their order.
    sizes: {n: 0..10}
    inputs: inputs.with_repeats
    args: {lst: "list[int]"}
    returns: list[int]
    examples:
      - {args: {lst: []}, edge: true}

  sort_by_score:
    points: 1
    about: A list of the (name, score) records from the highest score to the lowest. No two scores are equal.
    ban: [sorted, list.sort]
    sizes: {n: 0..7}
    inputs: inputs.score_sheet
    args: {records: "list[tuple[str, int]]"}
    returns: list[tuple[str, int]]
    examples:
      - {args: {records: []}, edge: true}

  top_k:
    points: 1
    about: A list of the k largest numbers, largest first and with repeats. k is from 0 to the length of the list.
    sizes: {n: 0..9}
    inputs: inputs.list_and_count
    args: {lst: "list[int]", k: int}
    returns: list[int]
    examples:
      - {args: {lst: [4, -2, 9, 4], k: 4}, returns: [9, 4, 4, -2]}
      - {args: {lst: [3, 1], k: 0}, edge: true}

  running_totals:
    points: 1
    about: A list whose entry i is the sum of the numbers up to and including number i.
    sizes: {n: 0..8}
    inputs: inputs.small_numbers
    args: {numbers: "list[int]"}
    returns: list[int]
    examples:
      - {args: {numbers: []}, edge: true}

  merge:
    points: 1
    about: One sorted list of everything in the sorted lists a and b, with repeats.
    ban: [sorted, list.sort]
    sizes: {n: 0..6, m: 0..6}
    inputs: inputs.two_sorted
    args: {a: "list[int]", b: "list[int]"}
    returns: list[int]
    examples:
      - {args: {a: [], b: [1, 2]}, edge: true}
      - {args: {a: [1, 2], b: []}, edge: true}

  compress:
    points: 1
    about: Each run of one character as that character and its length, so "aaabaa" gives "a3b1a2".
    sizes: {runs: 0..5}
    inputs: inputs.text_with_runs
    args: {text: str}
    returns: str
    examples:
      - {args: {text: aaabaa}, returns: a3b1a2}
      - {args: {text: ""}, edge: true}

  longest_rise:
    points: 1
    about: The length of the longest stretch of neighbours in which each number is larger than the one before.
    sizes: {n: 0..12}
    inputs: inputs.small_numbers
    args: {numbers: "list[int]"}
    returns: int
    examples:
      - {args: {numbers: [3, 1, 2, 2, 5, 7]}, returns: 3}
      - {args: {numbers: [4]}, returns: 1, edge: true}
      - {args: {numbers: []}, returns: 0, edge: true}

  borrowed_once:
    points: 1
    about: >-
      A list of the titles that occur in exactly one of the (reader, title) loans, in their order.
      Write times_borrowed(title, loans) first, and use it.
    sizes: {n: 0..8}
    inputs: inputs.library_loans
    args: {loans: "list[tuple[str, str]]"}
    returns: list[str]
    examples:
      - {args: {loans: []}, edge: true}
