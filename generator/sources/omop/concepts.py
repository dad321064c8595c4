"""Create the OMOP table of concepts, and find the concepts that events lack."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX

POSSIBLE_CONCEPTS_COLUMN = f"{INTERNAL_COLUMN_PREFIX}possible_concepts"

# Extracts often omit these rows from `concept`.
_SEX_CONCEPT_ROWS_SQL = "(8507, 'male'), (8532, 'female')"


def create_concept_table(context: BuildContext) -> None:
    """Create `concept`, without concept 0 and any other that has no name."""
    context.db.execute(f"""
        CREATE TABLE concept AS
        SELECT concept_id, plain(concept_name) AS concept_name, plain(domain_id) AS domain_id,
            plain(vocabulary_id) AS vocabulary_id, plain(concept_class_id) AS concept_class_id,
            concept_code
        FROM raw.concept WHERE concept_id <> 0 AND concept_name IS NOT NULL;
        INSERT INTO concept (concept_id, concept_name, domain_id)
        SELECT *, 'gender' FROM (VALUES {_SEX_CONCEPT_ROWS_SQL}) AS sex(id, name)
        WHERE id NOT IN (SELECT concept_id FROM concept)
    """)


def delete_unused_concepts(context: BuildContext, tables: list[str]) -> None:
    """Delete the concepts that no column of `tables` refers to, such as those of record types."""
    concept_ids_sql = " UNION ".join(
        f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL"
        for table in tables
        for column in context.db.sql(f"FROM {table}").columns
        if column.endswith("_concept_id")
    )
    context.db.execute(f"""
        DELETE FROM concept
        WHERE domain_id IS DISTINCT FROM 'gender' AND concept_id NOT IN ({concept_ids_sql})
    """)


def build_has_name_sql(concept_column: str, pattern: str) -> str:
    """Return the condition that the name of the concept in `concept_column` matches `pattern`."""
    return f"""{concept_column} IN (
        SELECT concept_id FROM concept WHERE regexp_matches(concept_name, '{pattern}'))"""


def build_repair_concepts_sql(table: str, prefix: str) -> str:
    """Return a relation of the rows of `raw.{table}`, with concept 0 replaced where possible.

    The candidates for a row are the concepts of the other rows that have its source concept or,
    failing that, its source value. They are in `POSSIBLE_CONCEPTS_COLUMN`, and a sole one replaces
    `{prefix}_concept_id`.
    """
    concept_column = f"{prefix}_concept_id"

    def build_candidates_sql(key_sql: str) -> str:
        return f"""
            SELECT {key_sql} AS source_key, list(DISTINCT {concept_column}) AS concept_ids
            FROM raw.{table} SEMI JOIN concept ON concept_id = {concept_column} GROUP BY 1"""

    source_concept_sql = f"nullif({prefix}_source_concept_id, 0)"
    source_value_sql = f"lower({prefix}_source_value)"
    return f"""(
        SELECT * REPLACE (if(
            len({POSSIBLE_CONCEPTS_COLUMN}) = 1, {POSSIBLE_CONCEPTS_COLUMN}[1], {concept_column}
        ) AS {concept_column})
        FROM (
            SELECT events.*, CASE WHEN coalesce({concept_column}, 0) = 0
                THEN coalesce(by_concept.concept_ids, by_value.concept_ids)
            END AS {POSSIBLE_CONCEPTS_COLUMN}
            FROM raw.{table} AS events
            LEFT JOIN ({build_candidates_sql(source_concept_sql)}) AS by_concept
                ON by_concept.source_key = {source_concept_sql}
            LEFT JOIN ({build_candidates_sql(source_value_sql)}) AS by_value
                ON by_value.source_key = {source_value_sql}
        )
    )"""
