# The built-in operations. In a question, `{{ slot }}` or `{{ slot.form }}` prints a phrase from
# `words`. In SQL, it prints the `sql`, in which {0} and {1} are the arguments of the call.
# The primary wording uses the first phrase of each form.
#
# `mutants` are the choices that must give another answer; by default, all others. `readings` are
# other SQL that the words could mean, and must give the same answer. A choice's `hint` is added to
# the hint of each record that has the choice.

# The mutant of an age group is the query without it.
age_group:
  choices:
    20s:
      words: [in their 20s, aged 20 to 29]
      sql: "{0} BETWEEN 20 AND 29"
      mutants: []
    30s:
      words: [in their 30s, aged 30 to 39]
      sql: "{0} BETWEEN 30 AND 39"
      mutants: []
    40s:
      words: [in their 40s, aged 40 to 49]
      sql: "{0} BETWEEN 40 AND 49"
      mutants: []
    50s:
      words: [in their 50s, aged 50 to 59]
      sql: "{0} BETWEEN 50 AND 59"
      mutants: []
    60_and_over:
      words: [aged 60 or over, aged 60 or older]
      sql: "{0} >= 60"
      mutants: []

agg_function:
  choices:
    min: {words: {default: [minimum, lowest], informal: lowest}, sql: "MIN({0})"}
    max: {words: {default: [maximum, highest], informal: highest}, sql: "MAX({0})"}
    mean: {words: {default: [mean, average], informal: average}, sql: "AVG({0})"}

comparison:
  choices:
    greater:
      words:
        default: [greater than, above]
        adjective: higher
        preposition: above
        verb: [go above, exceed]
      sql: "{0} > {1}"
      # Two values that are equal, apart from a floating-point error, give the opposite result.
      readings:
        - "({0} > {1}) <> COALESCE(ABS(TRY_CAST({0} AS DOUBLE) - TRY_CAST({1} AS DOUBLE)) < 1e-9, {0} = {1})"
    less:
      words:
        default: [less than, below]
        adjective: lower
        preposition: below
        verb: [go below, drop below]
      sql: "{0} < {1}"
      readings:
        - "({0} < {1}) <> COALESCE(ABS(TRY_CAST({0} AS DOUBLE) - TRY_CAST({1} AS DOUBLE)) < 1e-9, {0} = {1})"

# Another n gives the same answer only through a tie, which the question includes.
n_rank:
  choices:
    "3": {words: [three, "3"], sql: "3", mutants: []}
    "4": {words: [four, "4"], sql: "4", mutants: []}
    "5": {words: [five, "5"], sql: "5", mutants: []}

# The readings exclude the period's last day.
n_survival_period:
  choices:
    30_days:
      words: {default: 30 days, adjective: 30-day}
      sql: "{0} + INTERVAL 30 DAY"
      mutants: [3_months]
      readings:
        - "DATE_TRUNC('day', {0} + INTERVAL 30 DAY) - INTERVAL 1 SECOND"
    3_months:
      words: {default: [3 months, three months], adjective: [3-month, three-month]}
      sql: "{0} + INTERVAL 3 MONTH"
      mutants: [30_days]
      readings:
        - "DATE_TRUNC('day', {0} + INTERVAL 3 MONTH) - INTERVAL 1 SECOND"
    6_months:
      words: {default: [6 months, six months], adjective: [6-month, six-month]}
      sql: "{0} + INTERVAL 6 MONTH"
      mutants: [3_months]
      readings:
        - "DATE_TRUNC('day', {0} + INTERVAL 6 MONTH) - INTERVAL 1 SECOND"
    1_year:
      words: {default: [1 year, one year], adjective: [1-year, one-year]}
      sql: "{0} + INTERVAL 1 YEAR"
      mutants: [6_months]
      readings:
        - "DATE_TRUNC('day', {0} + INTERVAL 1 YEAR) - INTERVAL 1 SECOND"
    2_years:
      words: {default: [2 years, two years], adjective: [2-year, two-year]}
      sql: "{0} + INTERVAL 2 YEAR"
      mutants: [1_year]
      readings:
        - "DATE_TRUNC('day', {0} + INTERVAL 2 YEAR) - INTERVAL 1 SECOND"
    3_years:
      words: {default: [3 years, three years], adjective: [3-year, three-year]}
      sql: "{0} + INTERVAL 3 YEAR"
      mutants: [2_years]
      readings:
        - "DATE_TRUNC('day', {0} + INTERVAL 3 YEAR) - INTERVAL 1 SECOND"

n_times:
  choices:
    exactly_twice: {words: exactly twice, sql: "{0} = 2"}
    twice_or_more: {words: [at least twice, more than once], sql: "{0} >= 2"}

sort:
  batch: &ranks
    rank: >-
      RANK() OVER (ORDER BY CASE WHEN NOT {descending} THEN {0} END,
      CASE WHEN {descending} THEN {0} END DESC)
  choices:
    highest:
      words: highest
      sql: {rank: "RANK() OVER (ORDER BY {0} DESC)", descending: "TRUE"}
    lowest:
      words: lowest
      sql: {rank: "RANK() OVER (ORDER BY {0})", descending: "FALSE"}

# Another unit always gives other names of periods.
unit_average:
  choices:
    daily:
      words: {default: daily, noun: day}
      sql: STRFTIME({0}, '%Y-%m-%d')
      hint: Write a day as YYYY-MM-DD.
      mutants: []
    monthly:
      words: {default: monthly, noun: month}
      sql: STRFTIME({0}, '%Y-%m')
      hint: Write a month as YYYY-MM.
      mutants: []
    yearly:
      words: {default: [yearly, annual], noun: year}
      sql: STRFTIME({0}, '%Y')
      hint: Write a year as the text YYYY.
      mutants: []

# The elapsed time from {0} to {1}, not rounded.
unit_count:
  choices:
    days: {words: days, sql: "(EPOCH({1}) - EPOCH({0})) / 86400.0"}
    hours: {words: hours, sql: "(EPOCH({1}) - EPOCH({0})) / 3600.0"}

# The exact time filters. They use RANK, so no event is second if two events tie for first.
# A slot with only `first` and `last` has the form `adverb`, as in "When was it last given?".
order:
  batch: *ranks
  choices:
    first:
      tag: exact-first
      mutants: [last]
      words: {default: first, adverb: first}
      sql: {rank: "RANK() OVER (ORDER BY {0})", n: "1", descending: "FALSE"}
    second:
      tag: exact-second
      mutants: [second_to_last, first]
      words: second
      hint: The second event is one that exactly one other event precedes in time.
      sql: {rank: "RANK() OVER (ORDER BY {0})", n: "2", descending: "FALSE"}
    second_to_last:
      tag: exact-second_to_last
      mutants: [second, last]
      words: [second-to-last, next-to-last]
      hint: The second-to-last event is one that exactly one other event follows in time.
      sql: {rank: "RANK() OVER (ORDER BY {0} DESC)", n: "2", descending: "TRUE"}
    last:
      tag: exact-last
      mutants: [first]
      words: {default: [last, most recent], adverb: last}
      sql: {rank: "RANK() OVER (ORDER BY {0} DESC)", n: "1", descending: "TRUE"}
