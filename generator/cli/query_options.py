"""The options for running queries, which `answer` and `evaluate` share."""

from pathlib import Path
from typing import Any

import click

from generator.cli.endpoint_options import create_endpoint_options, pop_reply_store
from generator.cli.options import PATH_TYPE, add_jobs_option, combine_options
from templates.common.errors import EhrqaError
lazy from generator.neuralsql.answerers import CallableAnswerer, VqaAnswerer, load_vqa_function
lazy from generator.neuralsql.vision_answerer import VisionAnswerer
lazy from generator.storage.database import open_database

add_query_options = combine_options(
    click.option(
        "--db",
        type=PATH_TYPE,
        help="The database to query: a database directory, a SQLite file or a directory of CSV "
        "tables. [default: the data set's database]",
    ),
    click.option(
        "--prediction-field",
        metavar="NAME",
        help="The field or column that holds the predictions. [default: the only one that can]",
    ),
    click.option(
        "--now",
        metavar="TIME",
        help="The value of `current_time` in the queries of a published benchmark.",
    ),
    add_jobs_option,
    click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True),
        metavar="SECONDS",
        default=30,
        show_default=True,
        help="The time limit of one query.",
    ),
    click.option(
        "--memory-mb",
        type=click.IntRange(min=256),
        default=2048,
        show_default=True,
        help="The memory limit of one process, in megabytes.",
    ),
    click.option(
        "--vqa-model", metavar="MODEL", help="Answer `func_vqa` calls with this vision model."
    ),
    create_endpoint_options("--vqa-model", "patient images"),
    click.option(
        "--vqa-function",
        metavar="FILE.py:NAME",
        help="Answer `func_vqa` calls with this Python function.",
    ),
    click.option(
        "--images",
        type=PATH_TYPE,
        help="The directory of X-ray images. [default: the database's images]",
    ),
)


def pop_answerer(
    options: dict[str, Any], input_path: Path, replies_prefix: Path
) -> VqaAnswerer | None:
    """Remove the VQA options from `options`, and return the answerer that they select, if any.

    Without `--images` and `--db`, the images are those of the data set that contains `input_path`.
    A vision model's replies are stored beside `replies_prefix` until the run is complete.
    """
    model = options.pop("vqa_model")
    function_reference = options.pop("vqa_function")
    image_directory = options.pop("images")
    if model and function_reference:
        raise click.UsageError("--vqa-model and --vqa-function are mutually exclusive.")
    replies = pop_reply_store(options, "--vqa-model", model, replies_prefix)
    if not model and not function_reference:
        return None
    image_directory = image_directory or _find_image_directory(options["db"] or input_path)
    if replies is None:
        return CallableAnswerer(load_vqa_function(function_reference), image_directory)
    if image_directory is None:
        raise click.UsageError("--vqa-model needs --images, the directory of X-ray images.")
    return VisionAnswerer(replies, image_directory)


def _find_image_directory(path: Path) -> Path | None:
    try:
        return open_database(path if path.is_dir() else path.parent).images
    except EhrqaError:
        return None
