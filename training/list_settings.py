"""Writes core/families/known_settings.cpp: the settings that `transformers` reads for each family.

Run it after upgrading `transformers`. The program refuses a setting that is new in that list until
core/families/settings.cpp says what to do with it.
"""

import dataclasses
import inspect
import json
import re
import subprocess
from pathlib import Path
from typing import Any
from unittest import mock

import torch
import transformers

import reference_run
from fixture_files import FIXTURES

OUTPUT = Path(__file__).parent.parent / "core" / "families" / "known_settings.cpp"
SAMPLES = ["bert", "distilbert", "gpt2", "llama", "qwen2", "roberta", "t5"]
SAMPLES += ["bart", "gemma3", "gpt-neox", "marian", "mpnet", "qwen3"]
PICTURE_SAMPLES = ["dinov2", "vit"]
# Taken from the file before it becomes a config, or looked at only on the way to a rarer branch.
READ_ELSEWHERE = {"auto_map", "per_layer_config", "quantization_config", "sliding_window"}
READ_FOR_ROTATION = {"rope_scaling", "rope_theta", "original_max_position_embeddings"}


def read_while_running(folder: Path, architecture: str) -> tuple[Any, set[str]]:
    seen: set[str] = set()
    usual = transformers.PreTrainedConfig.__getattribute__

    def watched(config: Any, key: str) -> Any:
        seen.add(key)
        return usual(config, key)

    with mock.patch.object(transformers.PreTrainedConfig, "__getattribute__", watched):
        model = reference_run.load(folder, architecture)
        ids = torch.tensor([[5, 6, 7]])
        if model.can_generate():
            model.generate(ids, max_new_tokens=2)
        elif model.main_input_name == "pixel_values":
            model(torch.zeros(1, 3, model.config.image_size, model.config.image_size))
        else:
            model(ids)
    return model, seen


def settings_of(sample: str) -> set[str]:
    folder = FIXTURES / ("pictures" if sample in PICTURE_SAMPLES else "families") / sample
    architecture = json.loads((folder / "config.json").read_text())["architectures"][0]
    model, keys = read_while_running(folder, architecture)
    kind = type(model.config)
    source = Path(inspect.getfile(type(model))).read_text()
    keys |= set(re.findall(r'\bconfig(?:\.|, ")(\w+)', source)) | set(kind.attribute_map)
    keys -= set(transformers.GenerationConfig().to_dict())
    # What the class defines besides its fields is machinery, not a setting.
    fields = {field.name for field in dataclasses.fields(kind)}
    keys = {key for key in keys if not hasattr(kind, key)} | fields | READ_ELSEWHERE
    return keys | (READ_FOR_ROTATION if "rope_parameters" in keys else set())


def listed(keys: set[str]) -> str:
    return '"' + " ".join(sorted(key for key in keys if not key.startswith("_"))) + '"'


def main() -> None:
    transformers.logging.disable_progress_bar()
    families = {sample: settings_of(sample) for sample in SAMPLES + PICTURE_SAMPLES}
    families["generation"] = set(transformers.GenerationConfig().to_dict())
    rows = "".join(f'{{"{name}", {listed(keys)}}},\n' for name, keys in families.items())
    OUTPUT.write_text(
        f"// Written by training/list_settings.py from transformers {transformers.__version__}.\n\n"
        '#include "core/families/settings.h"\n\n#include <map>\n\nnamespace attnlab {\n\n'
        "SettingNames settingsReadByTransformers(std::string_view subject) {\n"
        f"static const std::map<std::string_view, SettingNames> names{{{rows}}};\n"
        "return names.at(subject);\n}\n\n} // namespace attnlab\n"
    )
    subprocess.run(["clang-format", "-i", OUTPUT], check=True)


if __name__ == "__main__":
    main()
