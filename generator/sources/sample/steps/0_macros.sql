-- Macros for deterministic random values and for time arithmetic.
--
-- Every row has a key that is derived from its parent row's key, and every random value is a hash
-- of a key and a salt. The result is therefore independent of row order and thread count, and a
-- larger hospital only adds patients. Changing a salt changes the hospital that a seed generates.
CREATE MACRO derive_key(key, salt) AS hash(hash(key, salt));

-- Uniform on the open interval (0, 1), from the hash's top 52 bits. The divisor is 2^52.
CREATE MACRO random_unit(key, salt) AS
    ((derive_key(key, salt) >> 12) + 0.5::DOUBLE) / 4503599627370496;

CREATE MACRO random_between(key, salt, low, high) AS low + (high - low) * random_unit(key, salt);

CREATE MACRO random_choice(choices, key, salt) AS
    choices[1 + floor(random_unit(key, salt) * len(choices))::INT];

-- Earlier elements are more likely.
CREATE MACRO skewed_choice(choices, key, salt) AS
    choices[1 + floor(random_unit(key, salt) ** 2 * len(choices))::INT];

-- Approximately standard normal, with lighter tails.
CREATE MACRO random_normal(key, salt) AS
    (random_unit(key, salt) ** 0.135 - (1 - random_unit(key, salt)) ** 0.135) / 0.1975;

-- The list [1, ..., n], for a random n whose expected value is `mean`.
CREATE MACRO random_range(key, mean) AS range(
    1, 1 + floor(mean * random_between(key, 'many', 0.4, 1.6) + random_unit(key, 'one more'))::INT
);

-- The offset is rounded to whole minutes.
CREATE MACRO add_hours(base_time, hours) AS base_time + to_minutes((hours * 60)::BIGINT);

CREATE MACRO interpolate_time(start_time, end_time, fraction) AS
    add_hours(start_time, fraction * epoch(end_time - start_time) / 3600);

CREATE MACRO ceil_to_hour(base_time) AS date_trunc('hour', base_time + INTERVAL 3599 SECOND);

-- A time from 04:00 to 08:00 on the day after `base_time`. It is the same for all calls with that
-- visit, day and salt, so the orders of one morning round have the same time.
CREATE MACRO random_next_morning(visit_key, base_time, salt) AS add_hours(
    base_time::DATE + INTERVAL 1 DAY,
    random_between(derive_key(visit_key, base_time::DATE), salt, 4, 8)
);

-- An eight-digit id that hides the order of `ordinal`. The modulus is prime, so ids are unique.
CREATE MACRO scramble_id(first_digit, ordinal) AS
    first_digit * 10000000 + ordinal * 3141593 % 9999991;
