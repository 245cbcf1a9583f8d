"""What derives from the declarations: schemas, the stage reference and help."""

import json
import unittest

import jsonschema
import yaml
from program import CONFIGS, ROOT, ProgramTest


# Editors read YAML 1.2, in which the key `on` is text and no flag.
for letter in "oO":
    del yaml.SafeLoader.yaml_implicit_resolvers[letter]


class Declarations(ProgramTest):
    def test_generated_files_are_current(self):
        for path, words in [
            ("docs/stage-reference.md", ["--format", "markdown"]),
            ("configs/config.schema.json", ["--schema"]),
        ]:
            current = (ROOT / path).read_text() == self.mapstage("stages", *words)
            self.assertTrue(current, f"{path} is stale: run ./dev docs")

    def test_the_config_schema_accepts_the_shipped_configs_and_refuses_mistakes(self):
        schema = json.loads(self.mapstage("stages", "--schema"))
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)
        for config in CONFIGS:
            text = (ROOT / f"configs/{config}.yaml").read_text()
            self.assertIn("$schema=config.schema.json", text.splitlines()[0])
            validator.validate(yaml.safe_load(text))
            validator.validate(
                json.loads(self.mapstage("generate", config, "-f", "json"))["config"]
            )
        for stage in {"use": "tower"}, {"use": "towers", "cout": 1}, {"use": "towers", "count": -1}:
            self.assertFalse(validator.is_valid({"stages": [stage]}), stage)

    def test_the_config_schema_checks_a_stage_that_is_changed_by_its_id(self):
        validator = jsonschema.Draft7Validator(json.loads(self.mapstage("stages", "--schema")))
        for base, stage, valid in [
            ("battle_tank", {"id": "towers", "count": 12, "after": "road"}, True),
            ("battle_tank", {"id": "towers", "cuont": 12}, False),
            ("battle_tank", {"id": "towers", "count": -1}, False),
            ("battle_tank", {"id": "tower", "count": 12}, False),
            ("battle_tank", {"id": "towers", "use": "waves", "growth": 1}, True),
            ("battle_tank", {"id": "stones", "spacing": 4}, False),
            ("caves", {"id": "stones", "spacing": 4}, True),
            ("mine.yaml", {"id": "towers", "cuont": 12}, False),
            ("mine.yaml", {"id": "towers", "spacing": 4}, True),
            ("mine.yaml", {"id": "a_plugin", "its_own_key": 4}, True),
        ]:
            config = {"extends": base, "stages": [stage]}
            self.assertEqual(validator.is_valid(config), valid, config)

    def test_the_map_schema_covers_every_kind_of_layer(self):
        schema = json.loads((ROOT / "configs/map.schema.json").read_text())
        validator = jsonschema.Draft7Validator(schema)
        one_of_each = {}
        for config in CONFIGS:
            stored = json.loads(self.mapstage("generate", config, "--seed", 1, "-f", "json"))
            one_of_each.update((layer["kind"], layer) for layer in stored["layers"])
        self.assertEqual(len(one_of_each), 7)
        validator.validate({**stored, "layers": list(one_of_each.values())})
        self.assertFalse(validator.is_valid({**stored, "layers": [{"name": "a", "kind": "mask"}]}))

    def test_help_lists_settings_and_the_version(self):
        self.assertRegex(self.mapstage("stages", "towers"), r"count: 8 +How many towers")
        self.assertEqual(json.loads(self.mapstage("stages", "grass", "-f", "json"))["revision"], 1)
        self.assertRegex(self.mapstage("--version"), r"^mapstage \d+\.\d+\.\d+\n$")
        self.assertIn(r"\-\-seeds A..B", self.mapstage("manual"))


unittest.main()
