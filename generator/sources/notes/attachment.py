"""`--notes`: attach annotated notes to a hospital's tables, and link each note to its patient."""

from collections import Counter, defaultdict
from dataclasses import replace
from weakref import WeakKeyDictionary

import polars as pl

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX, SourceLayout
from generator.sources.notes.annotations import Note
from generator.sources.notes.corpus import load_note_kinds
from generator.sources.notes.drug_matching import ROLE_BY_ATTRIBUTE, Prescriptions
from generator.sources.notes.patient_assignment import NOTE_INDEX_FILENAME, infer_visit_id
from generator.sources.notes.row_batches import ANNOTATION_TABLE_SCHEMAS, DRUG_TABLE_SCHEMAS
from generator.sources.notes.table_builder import NoteTableBuilder
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from templates.compiler.dialects import parse_statement
from templates.compiler.kind_resolution import resolve_kinds
from templates.language.schema_map import SchemaMap

DURATION_ROLE = ROLE_BY_ATTRIBUTE["duration"]
WRITTEN_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}written"
MIMIC_SOURCES = ("mimic-iii", "mimic-iv")
NOTE_TABLE_NAMES = frozenset({"notes", *ANNOTATION_TABLE_SCHEMAS, *DRUG_TABLE_SCHEMAS})

# The state that `prepare_attachment` passes to `attach_tables`, for each running build.
_pending_notes_by_context: WeakKeyDictionary[BuildContext, tuple[NoteTableBuilder, list[Note]]] = (
    WeakKeyDictionary()
)


def prepare_attachment(context: BuildContext) -> None:
    """Read the notes before the cohort is sampled, and prioritize the patients who have one."""
    options = context.options
    assert options.notes
    table_builder = NoteTableBuilder(context)
    notes = table_builder.read_notes(options.notes)
    _pending_notes_by_context[context] = table_builder, notes

    note_links = pl.DataFrame(
        {
            "patient": [note.patient_id for note in notes],
            "visit": [infer_visit_id(note) for note in notes],
        },
        schema={"patient": pl.String, "visit": pl.String},
    )
    context.db.register("_note_link", note_links.to_arrow())
    context.prioritize_patients("SELECT DISTINCT patient FROM _note_link WHERE patient IS NOT NULL")
    if options.source in MIMIC_SOURCES:
        TableReader(context.db, options.data_path).load_table(
            "admissions", {"subject_id": "ID", "hadm_id": "ID"}, target_table="_all_admissions"
        )
        context.prioritize_patients(
            "SELECT subject_id FROM _all_admissions WHERE hadm_id IN (SELECT visit FROM _note_link)"
        )


def attach_tables(context: BuildContext, layout: SourceLayout) -> SourceLayout:
    """Create the note tables for the cohort, and return `layout` extended with them."""
    if conflicting_names := sorted(layout.tables.keys() & NOTE_TABLE_NAMES):
        raise EhrqaError(
            f"{context.options.source}: this map defines a table named {conflicting_names[0]}, "
            "which --notes also creates. Rename the table in the map."
        )
    table_builder, notes = _pending_notes_by_context.pop(context)
    notes = _link_notes_to_cohort(context, layout.schema_map, notes)
    layout = _add_duration_column(context, layout)
    prescriptions_by_note = _load_prescriptions_by_note(context, layout.schema_map, notes)
    tables = table_builder.create_tables(notes, prescriptions_by_note)
    if "drug_names" in tables:
        _report_unmatched_drugs(context)

    admissions_sql = _build_kind_query_sql(layout.schema_map, "admission", ["visit", "end_time"])
    _cast_id_columns(context, list(tables), admissions_sql)
    if admissions_sql:
        # A note is dated at the end of its admission, so an ongoing admission has no note yet.
        context.db.execute(f"""
            ALTER TABLE notes ADD COLUMN {WRITTEN_TIME_COLUMN} TIMESTAMP;
            UPDATE notes SET {WRITTEN_TIME_COLUMN} = admission.end_time
            FROM ({admissions_sql}) AS admission(visit, end_time)
            WHERE admission.visit = notes.hadm_id
        """)
        tables["notes"] = replace(tables["notes"], recorded_time_sql=WRITTEN_TIME_COLUMN)
    delete_orphan_statements = tuple(
        f"DELETE FROM {table} WHERE note_id NOT IN (SELECT note_id FROM notes)" for table in tables
    )
    return layout.with_tables(tables, load_note_kinds(), delete_orphan_statements)


def _build_kind_query_sql(schema_map: SchemaMap, kind: str, roles: list[str]) -> str | None:
    """Return a query for `roles` of `kind`, or None if the map lacks `kind`.

    A role that the kind lacks is selected as NULL.
    """
    if kind not in schema_map.kinds:
        return None
    columns = [f"e.{role}" if role in schema_map.kinds[kind].roles else "NULL" for role in roles]
    query = parse_statement(f"SELECT {', '.join(columns)} FROM kind.{kind} AS e")
    resolve_kinds(query, schema_map, alias_output_columns=False)
    return str(query.sql("duckdb"))


def _cast_id_columns(
    context: BuildContext, table_names: list[str], admissions_sql: str | None
) -> None:
    """Cast the note tables' id columns from text to the types of the hospital's ids."""
    type_by_column = {"subject_id": context.db.sql("FROM cohort").types[0]}
    if admissions_sql:
        type_by_column["hadm_id"] = context.db.sql(admissions_sql).types[0]
    for table in table_names:
        for column in type_by_column.keys() & context.db.table(table).columns:
            context.db.execute(f"ALTER TABLE {table} ALTER {column} TYPE {type_by_column[column]}")


def _link_notes_to_cohort(
    context: BuildContext, schema_map: SchemaMap, notes: list[Note]
) -> list[Note]:
    """Return the notes of the cohort's patients, with `patient_id` and `visit_id` set."""
    cohort = {str(patient_id) for (patient_id,) in context.db.sql("FROM cohort").fetchall()}
    admissions_sql = _build_kind_query_sql(schema_map, "admission", ["visit", "patient"])
    admissions = context.db.sql(admissions_sql).fetchall() if admissions_sql else []
    patient_by_visit = {str(visit_id): str(patient_id) for visit_id, patient_id in admissions}
    linked_notes = []
    for note in notes:
        visit_id = infer_visit_id(note)
        patient_id = patient_by_visit.get(visit_id) if visit_id else note.patient_id
        if note.patient_id and patient_id and patient_id != note.patient_id:
            raise EhrqaError(
                f"{context.options.notes}/{NOTE_INDEX_FILENAME}: note {note.id} has subject_id "
                f"{note.patient_id}, but its hadm_id {visit_id} belongs to patient {patient_id}. "
                "Correct one of the two ids."
            )
        if patient_id in cohort:
            note.patient_id, note.visit_id = patient_id, visit_id
            linked_notes.append(note)
    if not linked_notes:
        raise EhrqaError(
            f"{context.options.notes}: none of the {len(notes):,} notes belongs to a patient in "
            "the source's tables. Name each brat note after its admission (HADM_ID.txt), or add a "
            f"{NOTE_INDEX_FILENAME} with the columns note_id, and subject_id or hadm_id."
        )
    context.record_excluded_rows(
        "notes", "its patient or admission is not in the cohort", len(notes) - len(linked_notes)
    )
    return linked_notes


def _add_duration_column(context: BuildContext, layout: SourceLayout) -> SourceLayout:
    """Add each MIMIC prescription's length in calendar days, as text such as "3 days"."""
    drug_kind = layout.schema_map.kinds.get("drug")
    if (
        context.options.source not in MIMIC_SOURCES
        or not drug_kind
        or drug_kind.table not in layout.tables
    ):
        return layout
    start_column, end_column = drug_kind.roles["time"], drug_kind.roles["end_time"]
    days_sql = f"date_diff('day', {start_column}::DATE, {end_column}::DATE)"
    context.db.execute(f"""
        ALTER TABLE {drug_kind.table} ADD COLUMN {DURATION_ROLE} VARCHAR;
        UPDATE {drug_kind.table} SET {DURATION_ROLE} = CASE {days_sql}
            WHEN 0 THEN 'same day' WHEN 1 THEN '1 day' ELSE {days_sql} || ' days'
        END WHERE {end_column} >= {start_column}
    """)
    roles = drug_kind.roles | {DURATION_ROLE: DURATION_ROLE}

    # The duration reveals the end time, so it is masked whenever the end time is.
    table_spec = layout.tables[drug_kind.table]
    masked_columns = dict(table_spec.masked_columns_by_end_time)
    masked_columns[end_column] = (*masked_columns.get(end_column, ()), DURATION_ROLE)
    return layout.with_tables(
        {drug_kind.table: replace(table_spec, masked_columns_by_end_time=masked_columns)},
        {"drug": drug_kind.model_copy(update={"roles": roles})},
    )


def _load_prescriptions_by_note(
    context: BuildContext, schema_map: SchemaMap, notes: list[Note]
) -> dict[Note, Prescriptions]:
    """Return the admission's prescriptions for each note that is its only complete drug list."""
    drug_notes = [note for note in notes if note.visit_id and "drug" in note.complete_types]
    roles = ["visit", "item", "form_count", *ROLE_BY_ATTRIBUTE.values()]
    drugs_sql = _build_kind_query_sql(schema_map, "drug", roles)
    if not drug_notes or not drugs_sql:
        return {}
    drug_table = schema_map.kinds["drug"].table
    if not context.count_rows(f"duckdb_tables() WHERE table_name = '{drug_table}'"):
        return {}
    if context.options.shuffle_values:
        context.notices.append(
            "--shuffle-values leaves notes as written, so none is set beside a table."
        )
        return {}

    prescriptions_by_visit: dict[str | None, Prescriptions] = defaultdict(list)
    for row in context.db.sql(f"SELECT DISTINCT * FROM ({drugs_sql}) ORDER BY ALL").fetchall():
        prescriptions_by_visit[str(row[0])].append(dict(zip(roles, row, strict=True)))
    note_count_by_visit = Counter(note.visit_id for note in drug_notes)
    if ambiguous_visit_count := sum(count > 1 for count in note_count_by_visit.values()):
        context.notices.append(
            f"{ambiguous_visit_count:,} admissions have several notes that list drugs, and so get "
            "no table+note questions."
        )
    return {
        note: prescriptions_by_visit[note.visit_id]
        for note in drug_notes
        if note_count_by_visit[note.visit_id] == 1
    }


def _report_unmatched_drugs(context: BuildContext) -> None:
    if note_drug_count := context.count_rows("drug_names WHERE in_note = 1"):
        unmatched_count = context.count_rows("drug_names WHERE in_note = 1 AND in_table = 0")
        context.notices.append(
            f"{unmatched_count:,} of {note_drug_count:,} drug names in notes match no prescription "
            "of their admission. They are kept, with drug_names.in_table = 0."
        )
