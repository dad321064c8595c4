"""Validate and classify the base URL of an OpenAI-compatible endpoint."""

import re
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from stages.common.endpoint_errors import EndpointError

API_KEY_ENV_VAR = "OPENAI_API_KEY"
EXAMPLE_BASE_URL = "http://127.0.0.1:8080/v1"

_API_VERSION_QUERY_PATTERN = re.compile(r"api-version=[\w.-]+", re.ASCII)
_OPERATION_PATH_PATTERN = re.compile(r"(?:/chat/completions|/responses)?/*$")
_AZURE_HOST_PATTERN = re.compile(
    r".+\.(?:openai|cognitiveservices|services\.ai)\.azure\.(?:com|us)"
)


def validate_base_url(url: str) -> str:
    """Return `url` without a trailing slash or `/chat/completions` in its path.

    Raise `EndpointError` unless it is an HTTP or HTTPS URL with no credentials, no fragment, and no
    query other than Azure's `api-version`. The message omits `url`, which may contain an API key.
    """
    address, _, query = url.strip().partition("?")
    if "@" in url or "#" in url or (query and not _API_VERSION_QUERY_PATTERN.fullmatch(query)):
        raise EndpointError(
            "The base URL contains credentials, a fragment or a query other than api-version, "
            f"which would be written to the manifest. Use a URL such as {EXAMPLE_BASE_URL}, and "
            f"put the API key in {API_KEY_ENV_VAR}."
        )
    address = _OPERATION_PATH_PATTERN.sub("", address)
    if not _is_http_url(address):
        raise EndpointError(
            f"The base URL is not a valid HTTP or HTTPS URL. Use a URL such as {EXAMPLE_BASE_URL}."
        )
    return f"{address}?{query}" if query else address


def complete_azure_url(url: str, model: str) -> str:
    """Add the API's path to the valid `url` if it names only an Azure resource."""
    parts = urlsplit(url)
    if parts.path not in ("", "/openai") or not is_azure_url(url):
        return url
    path = f"/openai/deployments/{quote(model, safe='')}" if parts.query else "/openai/v1"
    return parts._replace(path=path).geturl()


def is_azure_url(url: str) -> bool:
    """Return whether the valid `url` is that of Azure OpenAI, or of a gateway or tunnel to it."""
    parts = urlsplit(url)
    return bool(
        parts.query
        or "/openai/deployments/" in parts.path
        or _AZURE_HOST_PATTERN.fullmatch(parts.hostname or "")
        # Other providers use this path too, and must not receive an Azure key.
        or (parts.path == "/openai/v1" and is_loopback(url))
    )


def is_loopback(url: str) -> bool:
    """Return whether the host of `url` is `localhost` or a loopback IP address.

    Other host names are not resolved, because a DNS record can change after the check.
    """
    host = urlsplit(url).hostname or ""
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _is_http_url(url: str) -> bool:
    if not url.isprintable() or " " in url or "\\" in url:
        return False
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:  # a malformed host or port
        return False
