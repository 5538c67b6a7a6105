"""Real reports against the committed JSON Schema, by the jsonschema package."""

import json
import subprocess
from pathlib import Path
from typing import Any

import pytest
from conftest import COMMAND
from jsonschema import Draft7Validator, ValidationError

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schema/werscore.schema.json").read_text(encoding="utf-8"))
ANALYSIS = "--slice length --lang en --class numbers --keywords keywords.txt --note set=v3"


def validate(name: str, value: Any) -> None:
    """Stricter than the schema, which allows later keys: here each key must be declared."""
    definitions = {
        key: {**definition, "additionalProperties": False}
        for key, definition in SCHEMA["definitions"].items()
    }
    Draft7Validator({"$ref": f"#/definitions/{name}", "definitions": definitions}).validate(value)


def run(arguments: str) -> Any:
    command = [COMMAND, *arguments.split(), "--json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT / "examples/data"))


def stored(name: str) -> Any:
    return json.loads((ROOT / "tests/data" / name).read_text(encoding="utf-8"))


def test_the_schema_is_of_draft_7() -> None:
    Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize(
    ("name", "kind", "arguments"),
    [
        ("FileReport", "evaluation", f"score ref.txt hyp.txt {ANALYSIS}"),
        ("FileReport", "evaluation", "score ref.txt hyp.txt --preset open-asr-en --top 0"),
        ("MeetingReport", "meeting", "meeting meeting.stm meeting.json"),
        ("MeetingReport", "meeting", "meeting meeting.stm meeting.json --metric tcp"),
        ("OracleReport", "oracle", "oracle lattices.ref.txt lattices.txt --words words.txt"),
    ],
)
def test_a_report_is_valid(name: str, kind: str, arguments: str) -> None:
    report = run(arguments)
    assert report["kind"] == kind
    validate(name, report)


def test_a_comparison_is_valid() -> None:
    comparison = run(f"compare ref.txt hyp.txt hyp.new.txt {ANALYSIS} --metadata metadata.csv")
    for standing in comparison["ranking"]:
        system = comparison["systems"][standing["system"]]
        assert (system.pop("rank"), system.pop("tier")) == (standing["rank"], standing["tier"])
        del system["name"], system["format"], system["unpaired"]
    validate("Comparison", comparison)


def test_a_stream_report_is_valid() -> None:
    report = run("stream stream.jsonl")
    del report["skipped"]
    validate("StreamReport", report)


def test_the_stored_files_are_valid() -> None:
    validate("FileReport", stored("report-schema-1.json"))
    validate("Alignment", stored("alignment.json"))


@pytest.mark.parametrize(
    "change",
    [{"kind": "poem"}, {"rate": "high"}, {"totals": {}}, {"config": {"unit": "words"}}],
)
def test_a_wrong_report_is_not(change: dict[str, Any]) -> None:
    with pytest.raises(ValidationError):
        validate("FileReport", stored("report-schema-1.json") | change)
