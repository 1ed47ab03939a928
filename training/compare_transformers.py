"""Compares the program with `transformers` on published checkpoints, and prints a table.

Downloads the models (5 GB) if they aren't in the Hugging Face cache. Fails if a token differs,
a weight by more than 1e-4, or a logit of the last token by more than 1e-3. RoBERTa on the long
text has a bound of its own, against float64.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import transformers
from huggingface_hub import snapshot_download

import reference_run
from varied_strings import varied_strings

MODELS = [
    "openai-community/gpt2",
    "google-bert/bert-base-uncased",
    "google-bert/bert-base-multilingual-cased",
    "FacebookAI/roberta-base",
    "distilbert/distilbert-base-uncased",
    "google-t5/t5-small",
    "google/flan-t5-small",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "FacebookAI/xlm-roberta-base",
    "sentence-transformers/all-mpnet-base-v2",
]
TOLERANCE = 1e-4
LOGIT_TOLERANCE = 1e-3
# On the long text this model amplifies rounding a thousandfold. Exact arithmetic whose results are
# only stored as float32 already misses 1e-4, and PyTorch's float32 is 1.8e-3 off.
SENSITIVE_MODEL = "FacebookAI/roberta-base"
SENSITIVE_TOLERANCE = 2e-3
LONG_TEXT = " ".join(f"On day {day} the red car passed {day * 7} onions." for day in range(1, 37))


class Program:
    """The core library, by way of tests/tools/serve_traces."""

    def __init__(self, tool: Path, folder: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([tool, folder], stdin=pipe, stdout=pipe)

    def ask(self, **request: Any) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        reply: dict[str, Any] = json.loads(self.process.stdout.readline())
        for head in reply["heads"]:
            data = self.process.stdout.read(4 * head["rows"] * head["columns"])
            head["weights"] = np.frombuffer(data, np.float32).reshape(head["rows"], -1)
        return reply


def weight_error(reply: dict[str, Any], reference: reference_run.Reference) -> float:
    expected = sum(layer.shape[1] for layers in reference.attention.values() for layer in layers)
    if len(reply["heads"]) != expected or reply["written"] != reference.written:
        return float("inf")
    errors = []
    for head in reply["heads"]:
        theirs = reference.attention[head["kind"]][head["layer"]][0, head["head"]].numpy()
        errors.append(np.abs(head["weights"] - theirs).max())
    return float(np.nan_to_num(errors, nan=np.inf).max())


class Comparison:
    def __init__(self, name: str, tool: Path) -> None:
        folder = Path(name)
        if not folder.is_dir():
            files = ["*.json", "*.txt", "*.model", "*.spm", "model*.safetensors"]
            folder = Path(snapshot_download(name, allow_patterns=files, ignore_patterns=["*/*"]))
        config = transformers.AutoConfig.from_pretrained(folder)
        architecture = "AutoModelForSeq2SeqLM" if config.is_encoder_decoder else "AutoModel"
        if any(kind.endswith("ForMaskedLM") for kind in config.architectures or []):
            architecture = "AutoModelForMaskedLM"
        if config.model_type in reference_run.DECODER_ONLY:
            architecture = "AutoModelForCausalLM"
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.model = reference_run.load(folder, architecture)
        self.program = Program(tool, folder)
        self.passed = True
        self.logit_errors: list[float] = []

    def token_ids(self, strings: list[str]) -> str:
        same = sum(self.program.ask(text=s)["ids"] == self.tokenizer(s).input_ids for s in strings)
        self.passed &= same == len(strings)
        return f"{same} of {len(strings)}"

    def weights(self, text: str, second: str | None = None, generate: int = 3) -> float:
        generate = generate if self.model.can_generate() else 0
        encoding = self.tokenizer(text, second, return_token_type_ids=True)
        inputs = encoding.input_ids, encoding.token_type_ids, generate
        reply = self.program.ask(text=text, second=second, generate=generate)
        reference = reference_run.run(self.model, *inputs, ruled=True)
        if "logits" in reply and reference.logits is not None:
            self.logit_errors.append(
                np.abs(reference.logits[0, -1].numpy() - reply["logits"]).max()
            )
        return weight_error(reply, reference)


def compare(name: str, tool: Path, every: int, texts: list[str]) -> bool:
    check = Comparison(name, tool)
    strings = varied_strings()
    readable = [s for s in strings if check.tokenizer(s, add_special_tokens=False).input_ids]
    errors = [check.weights(text) for text in texts or readable[::every]]
    if not check.model.can_generate():
        errors.append(check.weights("She has a red car.", "Is it new?"))
    sensitive = []
    if name == SENSITIVE_MODEL and not texts:
        check.model.double()
        sensitive.append(check.weights(LONG_TEXT))
    elif not texts:
        errors.append(check.weights(LONG_TEXT, generate=1))
    check.passed &= max(errors) <= TOLERANCE and max(sensitive, default=0) <= SENSITIVE_TOLERANCE
    check.passed &= all(error <= LOGIT_TOLERANCE for error in check.logit_errors)
    cells = [
        name,
        check.token_ids(strings),
        str(len(errors + sensitive)),
        str(max(len(check.tokenizer(text).input_ids) for text in texts or [LONG_TEXT])),
        f"{max(errors):.1e}" + "".join(f"; long text {e:.1e} from float64" for e in sensitive),
        f"{max(check.logit_errors):.1e}" if check.logit_errors else "no head",
    ]
    check.program.process.communicate()
    print("| " + " | ".join(cells) + " |", flush=True)
    return check.passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "models", nargs="*", metavar="MODEL", default=MODELS, help="a name or a folder"
    )
    parser.add_argument("--tool", type=Path, default=Path("build/serve_traces"))
    parser.add_argument("--every", type=int, default=10, help="compare weights on every Nth string")
    parser.add_argument("--text", action="append", default=[], help="run these texts instead")
    options = parser.parse_args()
    if not options.tool.exists():
        parser.error(f"{options.tool} is missing: cmake --build build --target serve_traces")
    transformers.logging.set_verbosity_error()
    print("| Model | Same token ids | Texts run | Longest, tokens | Weights | Logits |")
    print("|---|---|---|---|---|---|")
    results = [compare(name, options.tool, options.every, options.text) for name in options.models]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
