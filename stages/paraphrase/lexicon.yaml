# The English vocabulary of the paraphrase checks. Each entry is one meaning and its synonymous
# phrases. The longest matching phrase is used, and the endings -s, -ed and -ing are ignored.
# A paraphrase must keep the meanings of every group. Its rejection reason is the name of the first
# group in which it differs from the original.
groups:
  number:
    "0": zero
    "1": single, once
    "2": two, twice, couple, double
    "3": three, thrice
    "4": four
    "5": five
    "6": six
    "7": seven
    "8": eight
    "9": nine
    "10": ten
    "12": twelve, dozen
    "20": twenty
    "30": thirty
    "60": sixty
    "90": ninety
    "100": hundred
    half: half
    several: several, few, multiple, many
  negation:
    not: >-
      not, no, never, none, without, neither, absent, absence, lack, fail, free of, exclude,
      except, other than, instead of, rather than, rule out, outside, negative, non
  order:
    first: first, earliest, initial, initially, oldest
    second: second
    third: third
    second to last: second to last, next to last, second last, penultimate
    last: last, latest, final, most recent, most recently, newest
    previous: previous, previously, prior
    next: next, subsequent
    current: current, currently, now, at present, ongoing, at the moment, presently
    recent: recent, recently, lately
    new: new, newly
    still: still, remain, persist
    again: again, repeat, repeatedly
    consecutive: consecutive, in a row
  direction:
    before: before, prior to, ahead of, preceding, earlier than, leading up to, beforehand
    after: after, following, later than, subsequent to, post, afterwards, subsequently, later, then
    since: since, ago
    until: until, till, up to
    within: within
    between: between
    together: together, same time, simultaneously, concurrently, alongside, along with
    same: same
    than: than
    more: more, greater, higher, above, over, exceed, larger, older, longer, beyond
    less: less, fewer, lower, below, under, smaller, younger, shorter
    at least: at least, or more, no fewer than, no less than, or above, and above, and over, or older
    at most: at most, or fewer, or less, no more than, or below
    equal: equal
    highest: highest, maximum, max, peak, greatest, largest, longest, most
    lowest: lowest, minimum, min, smallest, least, nadir, shortest, fewest, bottom
    commonest: >-
      most frequent, most frequently, most common, most commonly, most often, commonest,
      by frequency, frequency
    high: high, elevated
    low: low
    rise: rise, rose, risen, increase, go up, went up
    fall: fall, fell, fallen, decrease, drop, decline, go down, went down
    worse: worse, worsen, deteriorate
    better: better, improve
    resolve: resolve, resolution, clear, disappear
    minus: minus, less the
    plus: plus
    versus: >-
      compared with, compared to, relative to, versus, vs, against, in comparison to,
      in comparison with
    left: left
    right: right
  quantity:
    how many: how many, number of, count, tally
    times: times, how often, occasions
    when: >-
      when, what time, the time, time of, timestamp, date and time, what point, time at which
    date: date, what day, which day
    duration: how long, length, duration, how much time
    why: why, reason, indication, cause, because, due to
    where: where, location, region, site, area
    share: share, proportion, fraction
    percentage: percentage, percent
    percentile: percentile
    rate: rate
    total: total, sum, overall, add up, altogether, cumulative, combined
    mean: mean, average
    median: median
    change: change, difference, differ, by how much
    distinct: distinct, different, unique
    or: or
    only: only, solely, just, alone, exclusively
    exactly: exactly
    roughly: roughly, approximately, around, estimate, nearly, almost
    much: much, significantly, markedly, far, slightly
    ties: ties, tied
    minute: minute
    hour: hour, hr
    day: day
    week: week
    weekly: weekly, per week, each week
    month: month
    year: year
    daily: daily, per day, each day, by day
    monthly: monthly, per month, each month, by month
    yearly: yearly, annual, annually, per year, each year, by year
    today: today
    yesterday: yesterday
    future: will, going to, tomorrow, predict, expect, plan, schedule, likely, upcoming
    advice: should, must, ought, recommend, can, could, may, might, would
  subject:
    patient: patient, pt, people, person, individual
    admit: admit, admission, hospitalize, hospitalization, hospital, hospital stay, visit, inpatient
    readmit: readmit, readmission, admitted again
    discharge: discharge
    transfer: transfer
    icu: icu, intensive care, intensive care unit, icu stay, intensive care stay
    care unit: care unit, ward, careunit
    emergency: emergency, emergency department, emergency room, ed, er
    diagnose: diagnose, diagnosis, dx
    prescribe: prescribe, prescription, ordered, rx
    drug: drug, medication, medicine, med
    procedure: procedure
    surgery: surgery, operation, surgical
    treat: treat, treatment, therapy
    lab: lab, laboratory
    vital: vital, vital sign
    dose: dose, dosage
    route: route
    volume: volume
    start: start, begin, began, begun, initiate
    stop: stop, discontinue, taken off, end, cease
    intake: intake, input
    output: output
    specimen: specimen, sample
    microbiology: microbiology, micro
    organism: organism, microorganism, microbe
    allergy: allergy, allergic
    cost: cost, price, charge, bill, expensive, costly
    weight: weight, weigh
    height: height, tall
    age: age, old
    sex: sex, gender
    male: male, man, men
    female: female, woman, women
    birth: birth, born, birthday
    die: die, died, death, dead, mortality, deceased, pass away
    survive: survive, survival, alive, still alive, live
    normal: normal, normal range, within normal limits, within the normal range
    abnormal: abnormal, abnormality
    positive: positive
    x-ray: x ray, xray, radiograph, cxr, chest x ray, chest radiograph, chest film, film, image, study
    other imaging: ct, mri, ultrasound, echo
    finding: finding
    note: note, discharge summary

# The meanings that take an object, and whose operands must not be swapped.
pivots: not, before, after, since, until, within, than, minus, versus

# These are compared only in a yes/no question, since "list all drugs" means "list the drugs".
universal: all, every, each, always

# Words that a paraphrase may add or remove.
neutral: >-
  a, an, the, this, that, these, those, it, its, they, them, their, there, one, ones, s, i, me, my,
  we, us, our, you, be, is, are, was, were, been, being, am, do, does, did, done, have, has, had,
  having, of, for, to, in, on, at, by, with, from, as, into, about, among, amongst, across, during,
  through, via, per, up, out, back, and, but, yet, also, both, either, as well as, any, anyone, ever,
  some, nor, what, which, who, whom, whose, how, how much, whether, if, true, case, please, kindly,
  at any time, at any point, at some point, regarding, concerning, according, based, respect,
  tell, give, gave, given, show, shown, list, name, find, found, identify, report, state, provide,
  retrieve, fetch, pull, look, check, confirm, verify, determine, calculate, compute, work out,
  display, return, specify, indicate, say, let, know, need, want, like, see, seen, get, got, gotten,
  obtain, enumerate, help, wonder, read, bring, receive, undergo, underwent, undergone, perform,
  carry out, carried out, conduct, take, took, taken, make, made, come, came, go, went, administer,
  record, log, document, chart, register, file, enter, noted, measure, measurement, value, result,
  level, reading, figure, amount, test, data, information, entry, entries, history, id, appear,
  reveal, demonstrate, present, presence, evidence, sign, visible, detect, observe, occur, happen,
  take place, took place, exist, pass, elapse, include, including, counting, keep, involve, contain,
  belong, associated, rank, top, fall in, fall within, turn out, turn up, collect, draw, drawn
