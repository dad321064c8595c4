from generator.storage.database import open_database
from generator.storage.migration import add_code_role
from templates.language.schema_map import CODE_ROLE, load_builtin_map


def test_stored_builtin_map_gets_the_code_role_if_its_column_exists(write_tiny_dataset):
    schema_map = load_builtin_map("mimic-iii")
    kind = schema_map.kinds["diagnosis"]
    roles = {role: column for role, column in kind.roles.items() if role != CODE_ROLE}
    kinds = {"diagnosis": kind.model_copy(update={"roles": roles})}
    description = open_database(write_tiny_dataset()).description

    def get_code_column(map_name, columns):
        stored_map = schema_map.model_copy(update={"name": map_name, "kinds": kinds})
        stored = description.model_copy(update={"schema_map": stored_map, "format_version": 1})
        return add_code_role(stored, {kind.table: columns}).kinds["diagnosis"].roles.get(CODE_ROLE)

    assert get_code_column("mimic-iii", ["icd9_code"]) == "icd9_code"
    assert get_code_column("mimic-iii", ["other"]) is None
    assert get_code_column("own", ["icd9_code"]) is None
