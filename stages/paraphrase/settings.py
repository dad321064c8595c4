"""The options of the paraphrase stage."""

from pathlib import Path

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from stages.common.endpoint import DEFAULT_MAX_TOKENS
from stages.common.endpoint_url import validate_base_url
from templates.common.yaml_file import StrictModel


class ParaphraseSettings(StrictModel):
    """The `paraphrase` section of a recipe.

    Attributes:
        model: The model that writes paraphrases.
        base_url: The endpoint. It defaults to the environment variable `OPENAI_BASE_URL`.
        judge: The model that compares meanings, on the same endpoint. It defaults to `model`.
        bank: The YAML file that stores the results.
        per_template: The target number of paraphrases for each template.
        new_words: How many words outside the lexicon a paraphrase may add or remove.
        concurrency: The maximum number of concurrent requests.
        timeout: The timeout for a reply, in seconds.
        retries: The number of retries after a transient failure.
        temperature: The sampling temperature for paraphrases. It defaults to the endpoint's.
        max_tokens: The maximum length of a reply in tokens, including the model's reasoning.
        dry_run: Whether to print the requests instead of sending them.
    """

    model: str = Field(min_length=1)
    base_url: str | None = None
    judge: str | None = None
    bank: Path = Path("paraphrases.yaml")
    per_template: int = Field(6, ge=1, le=30)
    new_words: NonNegativeInt = 0
    concurrency: PositiveInt = 4
    timeout: float = Field(120, gt=0, allow_inf_nan=False)
    retries: NonNegativeInt = 5
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: PositiveInt = DEFAULT_MAX_TOKENS
    dry_run: bool = False

    @field_validator("base_url")
    @classmethod
    def _validate_base_url(cls, url: str | None) -> str | None:
        return url and validate_base_url(url)
