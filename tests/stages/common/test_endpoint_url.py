"""Tests of classifying base URLs. No connection is made."""

import pytest

from stages.common.endpoint_url import complete_azure_url, is_azure_url, validate_base_url


@pytest.mark.parametrize("path", ["", "/", "/openai/", "/openai/v1/chat/completions/"])
def test_azure_resource_url_is_completed_to_v1(path):
    url = validate_base_url(f"https://example.openai.azure.com{path}")
    assert complete_azure_url(url, "tiny") == "https://example.openai.azure.com/openai/v1"


@pytest.mark.parametrize(
    "url", ["https://models.invalid/openai/v1", "https://a.openai.azure.com.invalid"]
)
def test_url_of_other_provider_is_not_azure(url):
    assert not is_azure_url(url)
    assert complete_azure_url(url, "tiny") == url
