"""The interfaces that a source module implements.

To add a source:

1. Write a module with a `read_source` function, as `Source` describes. `omop/reader.py` is a
   short example.
2. Write its schema map in `templates/maps/`, which tells the templates where each kind and role is.
3. Add the module to `_SOURCE_BY_NAME` in `registry.py`.

A source only cleans and describes its tables. `generator.build` then splits the patients, shifts
the times, drops the rows that are later than "now", and writes the databases.
"""

from typing import Protocol

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout


class Source(Protocol):
    """A module that reads one format of raw files.

    A minimal source for a directory with `patients.csv` and `labs.csv`:

        def read_source(context: BuildContext) -> SourceLayout:
            loader = RawTableLoader(context)
            loader.load_table("patients", build_column_types(integers="id"), required=True)
            context.sample_cohort("SELECT id FROM raw.patients")
            loader.load_table(
                "labs",
                build_column_types(integers="id", timestamps="time", strings="name"),
                include_filters={"id": "FROM cohort"},
            )
            context.create_filtered_table("labs", "FROM raw.labs", {"a control": "name = 'qc'"})
            return SourceLayout(load_builtin_map("clinic"), {"labs": TableSpec("id", "time")})
    """

    def read_source(self, context: BuildContext) -> SourceLayout:
        """Read the files at `context.options.data_path` into tables in `context.db`.

        An implementation must call `context.sample_cohort` exactly once, and create every table
        that the returned layout lists. The tables keep the source's unshifted times. They may
        contain patients outside the cohort, whose rows the build drops, but filtering while
        loading saves time and memory.

        Raises:
            EhrqaError: The files are missing or malformed. The message names the file and the fix.
        """


class Attachment(Protocol):
    """A module that adds tables, such as notes or X-ray labels, to another source.

    `load_attachments` in `registry.py` selects the attachments from the build options.
    """

    def prepare_attachment(self, context: BuildContext) -> None:
        """Run before the source is read, when the table `cohort` does not exist yet.

        Call `context.prioritize_patients` or `context.reserve_test_patients` here to influence
        which patients are sampled.
        """

    def attach_tables(self, context: BuildContext, layout: SourceLayout) -> SourceLayout:
        """Create the additional tables, and return `layout.with_tables(...)`.

        `layout` describes the source's tables and those of earlier attachments. They all exist in
        `context.db`, with unshifted times.
        """
