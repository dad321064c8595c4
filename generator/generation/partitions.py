"""Open the partitions of a built database for sampling."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from generator.generation.stored_items import resolve_database_concepts
from generator.prompts.database_facts import (
    connect_partitions,
    has_lower_case_names,
    read_column_types,
)
from generator.storage.database import Database
from generator.storage.migration import (
    add_code_role,
    build_irregular_rows_queries,
    list_irregular_tables,
)
from stages.common.splits import PARTITION_BY_SPLIT, PARTITIONS, Partition
from stages.execution.batch_engine import DEFAULT_BATCH_TIMEOUT_SECONDS, BatchEngine
from stages.execution.non_null_columns import find_non_null_columns, list_sort_columns
from stages.sampling.context import SamplingContext
from templates.compiler.dialects import Dialect
from templates.compiler.query import DEFAULT_MIN_SUPPORT, CompileTarget
from templates.terminology.library import ConceptLibrary, load_concept_library


def build_compile_target(
    database: Database,
    dialect: Dialect,
    min_support: int = DEFAULT_MIN_SUPPORT,
    library: ConceptLibrary | None = None,
) -> CompileTarget:
    """Return the target for which templates are compiled to run on `database`.

    The default `library` has the built-in concepts.
    """
    description = database.description
    with connect_partitions(database) as connection:
        is_lower_case = has_lower_case_names(connection, description.schema_map)
        schema_map = add_code_role(description, read_column_types(connection))
    target = CompileTarget(
        schema_map,
        description.now,
        dialect,
        list_irregular_tables(description),
        min_support,
        has_lower_case_names=is_lower_case,
    )
    columns = list_sort_columns(target.schema)
    with ExitStack() as stack:
        specs = (PartitionSpec.from_database(database, p, target) for p in PARTITIONS)
        engines = [stack.enter_context(closing(spec.open_engine())) for spec in specs]
        for engine in engines:
            columns = find_non_null_columns(engine, columns)
        concepts = resolve_database_concepts(library or load_concept_library(), target, engines)
    return replace(target, non_null_columns=columns, concepts=concepts)


@dataclass(frozen=True, eq=False)
class PartitionSpec:
    """Everything that is needed to open one partition. It can be sent to another process."""

    database_path: Path
    labels_path: Path | None
    irregular_rows: Path | Mapping[str, str]  # a file, or a query for each table
    target: CompileTarget
    patients_by_split: dict[str, list[str]]
    timeout: float  # for one batch query, in seconds

    @classmethod
    def from_database(
        cls,
        database: Database,
        partition: Partition,
        target: CompileTarget,
        timeout: float = DEFAULT_BATCH_TIMEOUT_SECONDS,
    ) -> PartitionSpec:
        """Describe a partition with absolute paths, as a worker's directory may be different."""
        labels_path = database.get_labels_path(partition)
        irregular_rows_path = database.get_irregular_rows_path(partition)
        return cls(
            database_path=database.get_duckdb_path(partition).resolve(),
            labels_path=labels_path and labels_path.resolve(),
            irregular_rows=irregular_rows_path.resolve()
            if irregular_rows_path
            else build_irregular_rows_queries(database.description),
            target=target,
            patients_by_split={
                split: patients
                for split, patients in database.description.patients.items()
                if PARTITION_BY_SPLIT[split] == partition
            },
            timeout=timeout,
        )

    def open_engine(self, engine_class: type[BatchEngine] = BatchEngine) -> BatchEngine:
        """Open the partition's files. The caller must close the result."""
        return engine_class.open(
            self.database_path, self.labels_path, self.irregular_rows, self.timeout
        )

    def open_context(self, engine_class: type[BatchEngine] = BatchEngine) -> SamplingContext:
        """Open the partition. The caller must close the returned context's `engine`."""
        return SamplingContext(self.open_engine(engine_class), self.target, self.patients_by_split)
