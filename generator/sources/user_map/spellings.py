"""Give each name in a user's tables one spelling, so that a query for it finds all of its rows."""

import unicodedata
from collections import defaultdict

import pyarrow as pa
import regex

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.kind_queries import find_referenced_columns
from generator.sources.user_map.column_resolver import ColumnResolver
from generator.sources.user_map.roles import ID_ROLES, format_membership_column
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.language.schema_map import Kind

# Templates compare the sex with "f" and "m".
_SPELLINGS_BY_SEX = {
    "f": "f female woman w girl femme féminin femenino feminino mujer weiblich vrouw",
    "m": "m male man boy homme masculin masculino hombre männlich",
}
_OTHER_SEXES = ("other", "o", "x", "nonbinary", "non-binary", "intersex", "diverse", "divers")
_CODE_ROLE_PATTERN = regex.compile(r"(.*_)?(id|code|key)")
# A space between two digits separates two numbers, so it is kept.
_IGNORED_PATTERN = regex.compile(r"[\p{Cf}\x00]|\.$|(?<!\d)\s+|\s+(?!\d)")
# The letters whose case distinguishes units: mU and MU, g/L and G/L (10⁹/L), mm and mM.
_UNIT_CASE_PATTERN = regex.compile(r"(?i)^(?:m(?=i?u|int|i\.u)|g(?=/l$)|[mnpuμ]m$)")
# Those that distinguish names: the red cell antigens C and c, E and e, K and k, S and s.
_NAME_CASE_PATTERN = regex.compile(r"(?i)(?<=^anti-?)[ceks]\b|^[ceks](?=antigen)")


def get_spelling_key(text: str, is_unit: bool) -> str:
    """Return a key that is equal for texts that differ only in case, spacing or Unicode form.

    A final period is ignored too.
    """
    text = _IGNORED_PATTERN.sub("", unicodedata.normalize("NFKC", text))
    text = regex.sub(r"\s+", " ", regex.sub(r"\p{Pd}", "-", text)).replace("\u2019", "'")
    match = (_UNIT_CASE_PATTERN if is_unit else _NAME_CASE_PATTERN).search(text)
    return f"{text.casefold()} {match[0] if match else ''}"


def unify_spellings(
    context: BuildContext, resolver: ColumnResolver, kinds: dict[str, Kind]
) -> None:
    """Replace the spellings of each name in a text role with the most frequent one.

    Ids are left unchanged, and so are the custom roles whose names say that they hold codes.
    """
    is_unit_by_column: dict[tuple[str, str], bool] = defaultdict(bool)
    for kind_name, kind in kinds.items():
        mapped_kind = resolver.kinds[kind_name]
        for role, sql in kind.roles.items():
            input_types = {
                resolver.column_types_by_table[table][column]
                for table, column in find_referenced_columns(mapped_kind, mapped_kind.roles[role])
            }
            if not (role in ID_ROLES or _CODE_ROLE_PATTERN.fullmatch(role) or "ID" in input_types):
                [column] = find_referenced_columns(kind, sql)
                is_unit_by_column[column] |= "unit" in role.split("_")
    for (table, column_name), is_unit in is_unit_by_column.items():
        spellings_by_key = defaultdict(list)
        for text in _list_texts_by_frequency(context, table, column_name):
            spellings_by_key[get_spelling_key(text, is_unit)].append(text)
        replacements = {text: first for first, *rest in spellings_by_key.values() for text in rest}
        if row_count := _replace_texts(context, table, column_name, replacements):
            context.notices.append(
                f"{table}.{column_name}: {row_count:,} rows got the usual spelling of their name, "
                "which differs only in case, spacing or Unicode form."
            )


def normalize_sexes(
    context: BuildContext, kinds: dict[str, Kind]
) -> list[tuple[str, Irregularity]]:
    """Store each spelling of female and male as "f" and "m", and declare the rest as irregular."""
    irregularities = []
    for kind_name, kind in kinds.items():
        if not {"sex", "patient"} <= kind.roles.keys():
            continue
        [(table, column)] = find_referenced_columns(kind, kind.roles["sex"])
        texts = _list_texts_by_frequency(context, table, column)
        replacements = {
            text: sex
            for text in texts
            for sex, spellings in _SPELLINGS_BY_SEX.items()
            if text.casefold().rstrip(".") in spellings.split()
        }
        letters = {text.casefold() for text in texts}
        if "h" in letters:  # French has H and F, but Spanish has H (hombre) and M (mujer)
            is_spanish = "m" in letters and "f" not in letters
            sex_by_letter = {"h": "m", "m": "f" if is_spanish else "m"}
            replacements |= {t: sex_by_letter[t.lower()] for t in texts if t.lower() in ("h", "m")}
        _replace_texts(context, table, column, replacements)
        sex_sql = f"lower({quote_identifier(column)}::VARCHAR)"
        known_sql = ", ".join(map(quote_literal, (*_SPELLINGS_BY_SEX, *_OTHER_SEXES)))
        irregularity = Irregularity(
            "a sex that is missing, or is a code that the map does not translate to 'f' or 'm'",
            f"({sex_sql} IN ({known_sql})) IS NOT TRUE AND {format_membership_column(kind_name)}",
            (column,),
            "keep",
        )
        irregularities.append((table, irregularity))
    return irregularities


def _list_texts_by_frequency(context: BuildContext, table: str, column: str) -> list[str]:
    """Return the values of a text column, most frequent first. Another type has none."""
    column_sql = quote_identifier(column)
    relation = context.db.sql(f"""
        SELECT {column_sql} FROM {quote_identifier(table)} WHERE {column_sql} IS NOT NULL
        GROUP BY 1 ORDER BY count(*) DESC, strlen({column_sql}::VARCHAR), 1 DESC
    """)
    return [text for (text,) in relation.fetchall()] if relation.types == ["VARCHAR"] else []


def _replace_texts(
    context: BuildContext, table: str, column: str, replacements: dict[str, str]
) -> int:
    """Apply `replacements` to a column, and return the number of rows that matched."""
    if not replacements:
        return 0
    pairs = pa.table({"_old": list(replacements), "_new": list(replacements.values())})
    context.db.register("_replacement", pairs)
    [(row_count,)] = context.db.execute(f"""
        UPDATE {quote_identifier(table)} SET {quote_identifier(column)} = _new
        FROM _replacement WHERE {quote_identifier(column)} = _old
    """).fetchall()
    context.db.unregister("_replacement")
    return int(row_count)
