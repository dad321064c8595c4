"""Record the findings that a report affirms, but that Chest ImaGenome's labels cannot hold."""

import polars as pl

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import TableSpec
from generator.sources.xray.studies import PATIENT_LABEL_TABLE_SPEC, STUDY_COLUMNS_SQL
from templates.vqa.ontology import Ontology


def create_uncertain_finding_table(
    context: BuildContext, ontology: Ontology
) -> dict[str, TableSpec]:
    """Create `labels.uncertain_findings`, delete their verdicts, and return its table spec.

    A finding is uncertain if it, or a finding that implies it, is affirmed but is in no region of
    `labels.findings`: its region is unknown or not allowed, or the vocabulary lacks it. A report
    that is only "abnormal" gives a row with no finding and no category.
    """
    affirmed_findings = context.db.sql("SELECT DISTINCT finding FROM xray_affirmed").fetchall()
    implications = pl.DataFrame(
        [
            (finding, implied_finding)
            for (finding,) in affirmed_findings
            for implied_finding in (
                ontology.get_finding_lineage(finding) if finding in ontology.findings else [finding]
            )
        ],
        {"finding": pl.String, "implied_finding": pl.String},
        orient="row",
    )
    context.db.register("finding_implication", implications.to_arrow())
    context.db.execute(f"""
        CREATE TABLE labels.uncertain_findings AS
        WITH implied AS (
            SELECT image_id, affirmed.finding AS affirmed_finding, implied_finding AS finding,
                coalesce(vocabulary.category, affirmed.category) AS category,
                vocabulary.finding IS NOT NULL AS is_in_vocabulary,
                present.finding IS NOT NULL AS is_present
            FROM (FROM xray_affirmed ANTI JOIN xray_pair USING (region, finding)) AS affirmed
            JOIN finding_implication USING (finding)
            LEFT JOIN labels.vocabulary ON vocabulary.finding = implied_finding
            LEFT JOIN (
                SELECT DISTINCT image_id AS present_image_id, finding FROM labels.findings
            ) AS present ON present_image_id = image_id AND present.finding = implied_finding
        ), uncertain AS (
            SELECT image_id, finding, category FROM implied
            -- A parent that is present stands for a finding that the vocabulary lacks.
            QUALIFY NOT is_present AND (is_in_vocabulary
                OR NOT bool_or(is_present) OVER (PARTITION BY image_id, affirmed_finding))
            UNION
            SELECT image_id, NULL, NULL FROM xray_mention WHERE is_affirmed GROUP BY image_id
            HAVING bool_and(category = 'nlp') AND bool_or(finding = 'abnormal')
        )
        SELECT {STUDY_COLUMNS_SQL}, finding, category FROM uncertain
        JOIN xray_study USING (image_id);

        DELETE FROM labels.verdicts USING labels.uncertain_findings AS u
        WHERE u.image_id = verdicts.image_id AND u.finding = verdicts.finding
    """)
    return {"labels.uncertain_findings": PATIENT_LABEL_TABLE_SPEC}
