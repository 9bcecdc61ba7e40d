samples: ../../submissions/wrangling
marks:
  sample-chained: 9
  sample-r-formulas: 9
  sample-r-indexing: 9
  sample-r-missing-rows: 4
  sample-r-typed-in: 2
  sample-short-rides: 4.5
  sample-typed-in: 6
