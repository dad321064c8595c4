"""Load the files of a built-in source into the schema `raw`."""

from collections.abc import Collection, Mapping, Sequence

from generator.sources.common.build_context import BuildContext
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError


def build_column_types(
    integers: str = "", timestamps: str = "", doubles: str = "", strings: str = ""
) -> dict[str, str]:
    """Return the type of each column. Every argument is a space-separated list of column names."""
    columns_by_type = {
        "BIGINT": integers,
        "TIMESTAMP": timestamps,
        "DOUBLE": doubles,
        "VARCHAR": strings,
    }
    return {
        column: column_type
        for column_type, columns in columns_by_type.items()
        for column in columns.split()
    }


class RawTableLoader:
    """Loads tables from `context.options.data_path`, with progress bars and notices.

    The constructor creates the schema `raw` and the macro `plain(text)`, which converts text to
    lower case and collapses whitespace.
    """

    def __init__(self, context: BuildContext) -> None:
        self.context = context
        self.table_reader = TableReader(context.db, context.options.data_path)
        context.db.execute(r"""
            CREATE SCHEMA IF NOT EXISTS raw;
            CREATE MACRO IF NOT EXISTS plain(text) AS lower(regexp_replace(text, '\s+', ' ', 'g'));
        """)

    def load_table(
        self,
        table: str,
        columns: Mapping[str, str],
        *,
        required: bool = False,
        target_table: str | None = None,
        optional_columns: Collection[str] = (),
        include_filters: Mapping[str, str] | None = None,
        exclude_filters: Mapping[str, str] | None = None,
        full_row_filter: tuple[str, str] | None = None,
        key_columns: Sequence[str] = (),
        unquoted_tsv: bool = False,
    ) -> None:
        """Load `table` into `target_table`, which defaults to `raw.{table}`.

        If the file is missing, raise EhrqaError if `required` is true. Otherwise, create an empty
        table and add a notice. `TableReader.load_table` describes the other parameters.
        """
        with self.context.track_progress(table, self.table_reader.get_read_fraction):
            table_exists = self.table_reader.load_table(
                table,
                columns,
                target_table=target_table or f"raw.{table}",
                optional_columns=optional_columns,
                include_filters=include_filters,
                exclude_filters=exclude_filters,
                full_row_filter=full_row_filter,
                key_columns=key_columns,
                unquoted_tsv=unquoted_tsv,
                missing_ok=not required,
            )
        if not table_exists:
            self.context.notices.append(f"There is no {table} file, so nothing is asked about it.")
        self.context.merge_notices(self.table_reader.notices)

    def check_table_dependencies(self, dependencies_by_table: Mapping[str, Sequence[str]]) -> None:
        """Raise EhrqaError if a table exists but one of its dependencies does not.

        Call this first. Otherwise a long scan ends with every row dropped for lack of a lookup.
        """
        has_table = self.table_reader.has_table
        for table, dependencies in dependencies_by_table.items():
            for dependency in dependencies:
                if has_table(table) and not has_table(dependency):
                    raise EhrqaError(
                        f"{self.table_reader.path}: {table} cannot be read without {dependency} "
                        f"({dependency}.csv, .csv.gz or .parquet). Add that file."
                    )
