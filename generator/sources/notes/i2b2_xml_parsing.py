"""XML parsing, attribute decoding and error formatting that the i2b2 XML formats share."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, parse

from generator.sources.notes.parsing import AnnotationError, format_annotation_error, format_excerpt
from templates.common.errors import EhrqaError

# The codes of both the 2006 and the 2014 format.
SMOKING_STATUS_BY_CODE = {
    "current smoker": "current smoker",
    "current": "current smoker",
    "past smoker": "past smoker",
    "past": "past smoker",
    "smoker": "current or past smoker",
    "ever": "current or past smoker",
    "non smoker": "non-smoker",
    "never": "non-smoker",
    "unknown": "unknown",
}

# The tags of the de-identification and temporal relation tracks, whose files are often malformed.
UNSUPPORTED_TAG_PATTERN = re.compile(rb"<(PHI|deIdi2b2|ClinicalNarrativeTemporalAnnotation)\b")
SUPPORTED_TAG_PATTERN = re.compile(rb"<(root|SMOKING|SMOKER|FAMILY_HIST)\b")


class XmlDocument(NamedTuple):
    """A parsed XML file."""

    path: Path
    root: Element


def parse_xml_file(path: Path) -> XmlDocument | None:
    """Parse `path`. Return None if it is not well-formed and has an unsupported i2b2 format.

    Raise EhrqaError if it is otherwise unreadable or not well-formed.
    """
    try:
        return XmlDocument(path, parse(path).getroot())
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror}.") from None
    except ParseError as error:
        content = path.read_bytes()
        if UNSUPPORTED_TAG_PATTERN.search(content) and not SUPPORTED_TAG_PATTERN.search(content):
            return None
        line_number, _ = error.position
        reason = str(error).partition(":")[0]
        raise EhrqaError(f"{path}:{line_number}: not valid XML ({reason}).") from None


def decode_attribute(element: Element, attribute: str, value_by_code: Mapping[str, str]) -> str:
    """Look up an attribute of `element` in `value_by_code`, ignoring case and punctuation.

    Raise AnnotationError if the code is unknown.
    """
    raw_code = element.get(attribute, "")
    code = " ".join(re.findall(r"[a-z0-9]+", raw_code.lower()))
    if code not in value_by_code:
        raise AnnotationError(
            f"{attribute}={format_excerpt(raw_code)} is not one of {', '.join(value_by_code)}"
        )
    return value_by_code[code]


def format_element_error(document: XmlDocument, element: Element, error: AnnotationError) -> str:
    """Format `error` with the file and line number of `element`.

    ElementTree stores no line numbers, so this finds the nth start tag of that name in the file.
    """
    element_index = list(document.root.iter(element.tag)).index(element)
    content = document.path.read_bytes()
    start_tag_pattern = rb"<%b[\s/>]" % element.tag.encode()
    tag_offsets = [match.start() for match in re.finditer(start_tag_pattern, content)]
    line_number = 1
    if element_index < len(tag_offsets):
        line_number += content.count(b"\n", 0, tag_offsets[element_index])
    return format_annotation_error(document.path, line_number, error)
