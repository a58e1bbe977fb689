import hashlib
import json
from pathlib import Path

import pytest

import vision

NETWORKS = sorted(Path(vision.__file__).parent.rglob("*.onnx"))


def test_there_are_networks():
    assert {path.stem for path in NETWORKS} == {"pieces", "classifier", "tokens", "heaps", "finder", "judge", "lean"}


@pytest.mark.parametrize("path", NETWORKS, ids=lambda path: path.stem)
def test_a_network_is_the_one_whose_command_seed_and_sources_are_recorded(path):
    record = json.loads(path.with_suffix(".json").read_text())
    assert record["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert record["command"].startswith("python -m ") and record["sources"] and "seed" in record
