import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from kit.core.files import BUNDLED
from kit.rulesets.custom import templates
from kit.scenario import mission_reference
from tests.reference import MADE


@pytest.mark.parametrize("name", MADE)
def test_what_is_made_from_the_blocks_is_current(name):
    assert (BUNDLED / name).read_text(encoding="utf-8") == MADE[name](), "Run: python -m tests.reference"


def test_the_schema_takes_every_template_and_refuses_slips():
    Draft7Validator.check_schema(schema := json.loads(mission_reference.schema()))
    valid = Draft7Validator(schema).is_valid
    assert [
        n for n in templates.names() if not valid(tomllib.loads(templates.path(n).read_text("utf-8")))
    ] == []
    assert valid({"ruleset": "custom", "objective": {"at": [3, 4]}})
    slips = (
        {"scor": []},
        {"score": [{"what": "hold"}]},
        {"length": {"turns": 99}},
        {"objective": {"at": [["a", 1]]}},
    )
    assert [slip for slip in slips if valid({"ruleset": "custom", **slip})] == []
