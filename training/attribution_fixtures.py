"""Records autograd's gradients and attributions for the tiny checkpoints and the bundled models.

Run it again after any of those has changed.
"""

import json
from pathlib import Path
from typing import Any

import torch
import transformers
from PIL import Image
from safetensors.torch import save
from torch import Tensor

import bundle
import reference_run
import text
from autograd import Prediction, embedder_of
from fixture_files import FIXTURES, write_json
from make_tiny_checkpoints import CASES, letter_tokenizer
from make_tiny_classifiers import CLASSIFIERS, PICTURE_MODELS, PICTURES

ROOT = FIXTURES.parent.parent
COLUMN = 0
# ReLU's gradient jumps, so an integral over it settles slowly.
INTEGRATED = {"gpt2", "bert", "llama", "t5-gated", "marian", "en-fr-attention"}

tensors: dict[str, Tensor] = {}
facts: dict[str, Any] = {}


def record(folder: Path, prediction: Prediction, stage: str, row: int, **request: Any) -> None:
    name = str(folder.relative_to(ROOT))
    embeddings, logit, gradient = prediction.at(torch.clone)
    tensors[f"{name} gradients"] = gradient.contiguous()
    tensors[f"{name} shares"] = (embeddings * gradient).sum(-1)
    if folder.name in INTEGRATED:
        tensors[f"{name} from the mean"] = prediction.integrated(prediction.mean_embedding(), 24)
    if folder.name in INTEGRATED - {"llama", "t5-gated"}:
        tensors[f"{name} from zero"] = prediction.integrated(torch.zeros(1), 24)
    facts[name] = request | {"stage": stage, "row": row, "column": COLUMN, "logit": logit}


def output_of(model: Any, inputs: dict[str, Tensor], row: int) -> Tensor:
    """A model with no head, or with one that the program doesn't read, gives its last vectors."""
    result = model(**inputs)
    values: Tensor = result.logits if "logits" in result else result.last_hidden_state
    return values.reshape(-1, values.shape[-1])[row, COLUMN]


def record_checkpoint(folder: Path, architecture: str, first: str, second: str | None) -> None:
    model = reference_run.load(folder, architecture)
    if architecture == "GPT2ForSequenceClassification":
        model, architecture = model.transformer, "GPT2Model"
    encoding = letter_tokenizer(architecture).encode(first, second)
    inputs = {"input_ids": torch.tensor([encoding.ids])}
    if model.config.model_type == "bert":
        inputs["token_type_ids"] = torch.tensor([encoding.type_ids])
    target = [7, 12, 9, 20] if model.config.is_encoder_decoder else None
    if target:
        inputs["decoder_input_ids"] = torch.tensor([[model.config.decoder_start_token_id, *target]])
    row = 0 if "Sequence" in architecture else 3 if target else len(encoding.ids) - 1
    stage = "class-logits" if "Classification" in architecture else "logits"
    stage = "final" if architecture in ("GPT2Model", "LlamaModel", "T5EncoderModel") else stage
    prediction = Prediction(embedder_of(model), lambda: output_of(model, inputs, row))
    record(folder, prediction, stage, row, text=first, second=second, target=target)


def record_picture_model(name: str) -> None:
    """The module gives the patches' embeddings, without the class token's."""
    architecture, _, processor = PICTURE_MODELS[name]
    model = reference_run.load(PICTURES / name, architecture)
    picture = Image.open(PICTURES / "colour.png").convert("L" if name == "vit-grey" else "RGB")
    inputs = dict(processor(picture, return_tensors="pt"))
    patches = model.base_model.embeddings.patch_embeddings
    stage = "class-logits" if "Classification" in architecture else "final"
    prediction = Prediction(patches, lambda: output_of(model, inputs, 0))
    record(PICTURES / name, prediction, stage, 0, picture="colour.png")


def record_bundled(fixture: Path) -> None:
    run = json.loads(fixture.read_text(encoding="utf-8"))
    model, _, _ = bundle.read(bundle.MODELS / fixture.stem)
    target = run["written"][:-1]
    source, written = torch.tensor([run["ids"]]), torch.tensor([[text.START, *target]])
    prediction = Prediction(
        model.source_embedding, lambda: model.logits(model(source, written))[0, 2, COLUMN]
    )
    record(bundle.MODELS / fixture.stem, prediction, "logits", 2, text=run["text"], target=target)


def main() -> None:
    for name, case in CASES.items():
        record_checkpoint(FIXTURES / "families" / name, case.architecture, case.text, case.second)
    for name, (architecture, _, second) in CLASSIFIERS.items():
        record_checkpoint(FIXTURES / "classifiers" / name, architecture, "a red car.", second)
    for name in PICTURE_MODELS:
        record_picture_model(name)
    for fixture in sorted((FIXTURES / "bundled").glob("en-fr-*.json")):
        record_bundled(fixture)
    bundle.write_atomically(FIXTURES / "gradients" / "expected.safetensors", save(tensors))
    write_json(FIXTURES / "gradients" / "expected.json", facts)


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    main()
