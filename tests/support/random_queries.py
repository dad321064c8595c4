"""Generate random nested SELECT statements with parameters, for differential tests."""

import random

COLUMNS_BY_TABLE = {"a": ["pid", "v"], "b": ["pid", "w"]}
# There are few names, so that aliases, columns and CTEs often shadow one another.
COLUMN_NAMES = ["v", "w", "pid", "x", "y"]
TABLE_ALIASES = ["s", "t", "u", "a", "b", "S"]
CTE_NAMES = ["r", "q", "a"]
PARAMETERS = ["$patient", "$m", "$n"]
# In every list of choices, a repeated element is more likely.
JOIN_TYPES = [",", "CROSS JOIN", "JOIN", "JOIN", *["LEFT JOIN"] * 3, "SEMI JOIN"]
SET_OPERATORS = ["UNION", "UNION ALL", "EXCEPT", "EXCEPT ALL", "INTERSECT"]
AGGREGATE_FORMATS = ["COUNT(*)", "COUNT({})", "COUNT(DISTINCT {})", "SUM({})", "MAX({})"]
SUBQUERY_PREDICATE_FORMATS = ["EXISTS", "NOT EXISTS", "{} IN", "{} NOT IN", "{} >= ALL", "{} < ANY"]
WINDOW_FRAMES = [
    "",
    "",
    "RANGE 1 PRECEDING",
    "GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES",
]


def generate_random_query(seed):
    """Return a query over `COLUMNS_BY_TABLE` that may read `PARAMETERS`, and may be invalid.

    Every value is an integer, and no result depends on the order of the rows.
    """
    generator = _QueryGenerator(seed)
    depth = generator.choose([1, 1, 2, 2, 3])
    sql, _ = generator.generate_query(depth, COLUMNS_BY_TABLE, [], generator.choose([1, 2]))
    return sql


def generate_ranked_query(seed):
    """Return a query like `generate_random_query`, whose SELECTs often filter on a RANK()."""
    generator = _RankedQueryGenerator(seed)
    depth = generator.choose([1, 1, 2, 2, 3])
    return generator.generate_query(depth, COLUMNS_BY_TABLE, [], generator.choose([1, 2]))[0]


class _QueryGenerator:
    """Generates each part of a query. The methods share these parameters:

    depth: How many more levels of subqueries are allowed.
    tables: The column names of each table and CTE in scope.
    columns: The expressions that are available in the current query.
    outer_columns: The columns of the enclosing queries.
    """

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.choose = self.rng.choice

    def sample_bool(self, probability):
        return self.rng.random() < probability

    def generate_query(self, depth, tables, outer_columns, column_count):
        """Return a query with optional CTEs and set operations, and its column names."""
        ctes = []
        cte_count = self.choose([0, 0, 0, 1, 2]) if depth > 0 else 0
        for cte_name in self.rng.sample(CTE_NAMES, cte_count):
            sql, names = self.generate_query(depth - 1, tables, [], self.choose([1, 2]))
            ctes.append(f"{cte_name} AS {self.choose(['', '', 'MATERIALIZED '])}({sql})")
            tables = {**tables, cte_name: names}
        sql, names = self.generate_select(depth, tables, outer_columns, column_count)
        while self.sample_bool(0.1):
            operator = self.choose(SET_OPERATORS)
            operand, _ = self.generate_select(depth - 1, tables, outer_columns, column_count)
            operand = self.choose([operand, f"({operand})", f"({operand} ORDER BY ALL LIMIT 1)"])
            sql += f" {operator} {operand}"
        if self.sample_bool(0.08):
            sql += " ORDER BY ALL" + self.choose(["", " LIMIT 2"])
        return (f"WITH {', '.join(ctes)} " if ctes else "") + sql, names

    def generate_sources(self, depth, tables, outer_columns):
        """Return a FROM clause's body, its qualified columns, and the names for each `alias.*`."""
        sql, columns, names_by_star = "", [], {}
        source_count = self.choose([1, 1, 1, 2, 2, 3] if depth > 0 else [1])
        for alias in self.rng.sample(TABLE_ALIASES, source_count):
            if depth > 0 and self.sample_bool(0.35):
                visible = [*outer_columns, *columns] if self.sample_bool(0.2) else []
                query, names = self.generate_query(depth - 1, tables, visible, self.choose([1, 2]))
                source = f"{'LATERAL ' if visible and self.sample_bool(0.3) else ''}({query})"
            else:
                source = self.choose([*tables, list(tables)[-1]])
                names = tables[source]
            join_type = self.choose(JOIN_TYPES) if columns else ""
            new_columns = [f"{alias}.{name}" for name in names]
            sql += f" {join_type} {source} AS {alias}"
            if join_type not in ("", ",", "CROSS JOIN"):
                sql += f" ON {self.choose(columns)} {self.choose('==<')} {self.choose(new_columns)}"
                if self.sample_bool(0.3):
                    predicate = self.generate_predicate(0, tables, columns + new_columns, [])
                    sql += f" {self.choose(['AND', 'OR'])} {predicate}"
            if join_type != "SEMI JOIN":
                columns = columns + new_columns
                names_by_star[f"{alias}.*"] = names
        return sql, columns, names_by_star

    def generate_select(self, depth, tables, outer_columns, column_count):
        """Return one SELECT, and its column names."""
        clauses, columns, names_by_star = self.generate_sources(depth, tables, outer_columns)
        unqualified = [column.partition(".")[2] for column in columns]
        names_by_star["*"] = unqualified if len(set(unqualified)) == len(unqualified) else []
        columns += [name for name in unqualified if unqualified.count(name) == 1]
        if self.sample_bool(0.75):
            clauses += f" WHERE {self.generate_predicate(depth, tables, columns, outer_columns)}"
        form = self.choose(["rows", "rows", "star", "aggregate", "aggregate", "group_by"])
        usable_stars = [star for star, names in names_by_star.items() if len(names) == column_count]
        if form == "star" and usable_stars:
            star = self.choose(usable_stars)
            return f"SELECT {star} FROM{clauses}", names_by_star[star]
        selectable = columns
        names = self.rng.sample(COLUMN_NAMES, column_count)
        if form in ("aggregate", "group_by"):
            group_keys = [self.choose(columns)] if form == "group_by" else []
            selectable = group_keys + [
                self.generate_aggregate(depth, tables, columns, outer_columns) for _ in range(2)
            ]
            if group_keys:
                clauses += f" GROUP BY {self.choose([*group_keys * 8, 'ALL'])}"
            if self.sample_bool(0.25):
                predicate = self.generate_predicate(depth - 1, tables, [*selectable, names[0]], [])
                clauses += f" HAVING {predicate}"
        projections = []
        for name in names:
            if self.sample_bool(0.12):
                expression = self.generate_window(selectable)
            else:
                expression = self.generate_value(depth, tables, selectable, outer_columns)
            projections.append(f"{expression} AS {name}")
        if self.sample_bool(0.06):
            window = self.generate_window(selectable)
            clauses += f" QUALIFY {window} <= {self.choose([*PARAMETERS, '2'])}"
        distinct = "DISTINCT " if self.sample_bool(0.15) else ""
        return f"SELECT {distinct}{', '.join(projections)} FROM{clauses}", names

    def generate_aggregate(self, depth, tables, columns, outer_columns):
        if self.sample_bool(0.7):
            argument = self.choose(columns)
        else:
            argument = self.generate_value(depth - 1, tables, columns, outer_columns)
        sql = self.choose(AGGREGATE_FORMATS).format(argument)
        if self.sample_bool(0.12):
            sql += f" FILTER (WHERE {self.generate_predicate(0, tables, columns, [])})"
        return sql

    def generate_window(self, columns):
        function = self.choose(["RANK()", "COUNT(*)", f"SUM({self.choose(columns + PARAMETERS)})"])
        partition = ""
        if self.sample_bool(0.3):
            partition = f"PARTITION BY {self.choose(columns + PARAMETERS)} "
        order = f"ORDER BY {self.choose(columns)}"
        return f"{function} OVER ({partition}{order} {self.choose(WINDOW_FRAMES)})"

    def generate_subquery(self, depth, tables, columns):
        """Return a query of one column that may be correlated, and its column names."""
        non_aggregates = [column for column in columns if "(" not in column]
        outer_columns = non_aggregates if self.sample_bool(0.4) else []
        return self.generate_query(depth - 1, tables, outer_columns, 1)

    def generate_value(self, depth, tables, columns, outer_columns):
        if depth > 0 and self.sample_bool(0.15):
            sql, names = self.generate_subquery(depth, tables, columns + outer_columns)
            return self.choose(
                [f"({sql} ORDER BY 1 LIMIT 1)", f"(SELECT MAX({names[0]}) FROM ({sql}))"]
            )
        if self.sample_bool(0.3):
            sql_format = self.choose(["({} + {})", "({} - {})", "COALESCE({}, {})"])
            left = self.choose(columns)
            return sql_format.format(left, self.choose([*PARAMETERS, *outer_columns, "1"]))
        return self.choose(PARAMETERS + outer_columns if self.sample_bool(0.1) else columns)

    def generate_predicate(self, depth, tables, columns, outer_columns):
        if self.sample_bool(0.2):
            operator = self.choose([" AND ", " OR "])
            left = self.generate_predicate(depth, tables, columns, outer_columns)
            right = self.generate_predicate(depth, tables, columns, outer_columns)
            return f"({left}{operator}{right})"
        if depth > 0 and self.sample_bool(0.3):
            predicate_format = self.choose(SUBQUERY_PREDICATE_FORMATS)
            sql, _ = self.generate_subquery(depth, tables, columns + outer_columns)
            return f"{predicate_format.format(self.choose(columns + PARAMETERS))} ({sql})"
        is_correlated = outer_columns and self.sample_bool(0.5)
        right = self.choose(outer_columns if is_correlated else [*PARAMETERS, "1"])
        operator = self.choose(["=", "<>", ">=", "<", "IS DISTINCT FROM"])
        return f"({self.generate_value(depth - 1, tables, columns, [])} {operator} {right})"


class _RankedQueryGenerator(_QueryGenerator):
    def generate_select(self, depth, tables, outer_columns, column_count):
        if depth > 0 and self.sample_bool(0.6):
            return self.generate_filtered_select(depth, tables, column_count, has_rank=False)
        return super().generate_select(depth, tables, outer_columns, column_count)

    def generate_filtered_select(self, depth, tables, column_count, has_rank):
        """Return a SELECT that filters on a rank if `depth` allows, and has one if `has_rank`."""
        conditions = []
        if depth > 0 and (not has_rank or self.sample_bool(0.4)):
            sql, names = self.generate_filtered_select(depth - 1, tables, 2, has_rank=True)
            alias, other_alias = self.rng.sample(TABLE_ALIASES[:-1], 2)
            clauses, columns = f" ({sql}) AS {alias}", [f"{alias}.{name}" for name in names]
            conditions.append(f"{alias}.rnk {self.choose(['= 1', '= 1', '= 2', '<= 2'])}")
            if self.sample_bool(0.25):
                join_sql = f"{self.choose(['JOIN', 'LEFT JOIN'])} b AS {other_alias}"
                clauses += f" {join_sql} ON {other_alias}.pid <= {columns[0]}"
                columns.append(f"{other_alias}.w")
        else:
            clauses, columns, _ = self.generate_sources(depth, tables, [])
        columns += [column.partition(".")[2] for column in columns if self.sample_bool(0.4)]
        if self.sample_bool(0.25):
            conditions.append(self.generate_predicate(0, tables, columns, []))
        if conditions:
            clauses += f" WHERE {' AND '.join(conditions)}"
        if self.sample_bool(0.25):
            group_key = self.choose(columns)
            clauses += f" GROUP BY {group_key}"
            columns = [group_key, self.generate_aggregate(0, tables, columns, [])]
        names = self.rng.sample(COLUMN_NAMES, column_count)
        outputs = [f"{self.generate_value(0, tables, columns, [])} AS {name}" for name in names]
        if has_rank:
            sort_term = f"{self.choose(columns)} {self.choose(['', 'DESC'])}"
            outputs.append(f"RANK() OVER (ORDER BY {sort_term}) AS rnk")
        distinct = "DISTINCT " if self.sample_bool(0.1 if has_rank else 0.5) else ""
        return f"SELECT {distinct}{', '.join(outputs)} FROM{clauses}", names
