title: Wrangling bike rides
reference: ../reference/wrangling
seed: 141421  # a real course chooses its own, and keeps it from students
runtimes: [python3, r]
packages: {python3: [pandas, matplotlib.pyplot]}
file: rides  # rides.ipynb or rides.Rmd
provide: [rides.csv]
starters: [starters/rides.ipynb, starters/rides.Rmd]
cases: 5  # each runs the whole notebook

questions:
  clean:
    points: 2
    about: The rides that are known to have taken 5 minutes or more, with a new column, speed, in km an hour.
    args: &unseen
      rides:
        file: rides.csv
        rows: 10..20
        table: {station: {values: [Harbour, Mill, Park]}, day: date in 2024..2024, member: bool,
                minutes: {type: int in 2..12, missing: 0.15}, km: float in 0.5..4}
    run: clean
    returns: table

  by_station:
    points: 2
    about: The mean speed of the clean rides from each station.
    args: *unseen
    run: by_station
    returns: series
    uses: [clean]
    variants:
      - {solution: mistakes/pooled, credit: 0.5, note: "Average the rides' speeds, and not their totals."}

  member_share:
    points: 1
    about: The share of the clean rides' kilometres that members rode.
    args: *unseen
    run: member_share
    returns: float
    uses: [clean]

  monthly:
    points: 2
    about: For each month (1 to 12) that has any, the number of rides and their total km.
    cases: 30
    args:
      rides: {table: {day: date in 2023..2024, minutes: float in 1..60 | None, km: float in 0.5..9}}
    returns: {summary: {type: table, up_to: order}}

  fill_minutes:
    points: 2
    about: The same rides, with each missing duration replaced by the median of its station's. Use no loop.
    cases: 30
    args:
      rides: {rows: 4..16, table: {station: {values: [Harbour, Mill, Park]}, minutes: float in 1..60 | None}}
    returns: table
    unchanged: [rides]
    ban: [for, while]

  plot: {points: 1, manual: true, show: figures, after: Question 6, about: "Distance against duration, with labelled axes."}
  comment: {points: 2, manual: true, show: answer, after: Question 7, about: Whether leaving out rides may bias the mean speeds.}
