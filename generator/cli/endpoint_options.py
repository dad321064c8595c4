"""The options of a model endpoint, which `baseline`, `answer` and `evaluate` share."""

from pathlib import Path
from typing import Any

import click

from generator.cli.options import Decorator, add_max_tokens_option, combine_options
lazy from stages.common.endpoint import DEFAULT_MAX_TOKENS, Endpoint
lazy from stages.common.reply_store import ReplyStore


def create_endpoint_options(model_option: str, patient_data: str) -> Decorator:
    """Return the options for the model of `model_option`, whose prompts contain `patient_data`."""
    return combine_options(
        click.option(
            "--base-url", metavar="URL", help=f"The OpenAI-compatible endpoint for {model_option}."
        ),
        click.option(
            "--allow-remote",
            is_flag=True,
            help=f"Allow an endpoint on another machine, which then receives {patient_data}.",
        ),
        add_max_tokens_option,
        click.option(
            "--concurrency",
            type=click.IntRange(min=1),
            help="The maximum number of concurrent requests to the model. [default: 4]",
        ),
        click.option(
            "--request-timeout",
            type=click.FloatRange(min=0, max=86_400, min_open=True),
            metavar="SECONDS",
            help="The timeout for one reply of the model. [default: 120]",
        ),
    )


def pop_reply_store(
    options: dict[str, Any], model_option: str, model: str | None, path_prefix: Path
) -> ReplyStore | None:
    """Remove the endpoint options from `options`, and open the store of `model`, if there is one.

    The store and its endpoint close with the current click context.
    """
    allow_remote = options.pop("allow_remote")
    values = {
        name: value
        for name in ("base_url", "max_tokens", "concurrency", "request_timeout")
        if (value := options.pop(name))
    }
    if not model:
        if values:
            flag = next(iter(values)).replace("_", "-")
            raise click.UsageError(f"--{flag} needs {model_option}, the name of the model.")
        return None
    base_url = values.pop("base_url", None)
    max_tokens = values.pop("max_tokens", DEFAULT_MAX_TOKENS)
    limits = {name.removeprefix("request_"): value for name, value in values.items()}
    context = click.get_current_context()
    endpoint = context.with_resource(Endpoint(model, base_url, allow_remote=allow_remote, **limits))
    return context.with_resource(ReplyStore(endpoint, path_prefix, max_tokens))
