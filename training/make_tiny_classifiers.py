"""Writes the tests' tiny classifiers and picture models, and what `transformers` makes of them."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image, ImageOps
from safetensors.torch import save_file
from transformers.image_transforms import convert_to_rgb

from fixture_files import FIXTURES, Sites, write_json
from make_tiny_checkpoints import letter_tokenizer

PICTURES = FIXTURES / "pictures"
_SIZES = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
_TEXT = {"vocab_size": 33, "pad_token_id": 0, "max_position_embeddings": 24}
_BERT = _SIZES | _TEXT | {"intermediate_size": 12}
_DISTILLED = _TEXT | {"dim": 8, "hidden_dim": 12, "n_layers": 2, "n_heads": 2}
_THREE = {"id2label": {0: "cat", 1: "dog", 2: "bird"}}

# The architecture, its settings, and the second text.
CLASSIFIERS: dict[str, tuple[str, dict[str, Any], str | None]] = {
    "distilbert": ("DistilBertForSequenceClassification", _DISTILLED | _THREE, None),
    "one-label": ("BertForSequenceClassification", _BERT | {"num_labels": 1}, "red"),
    "multi-label": (
        "RobertaForSequenceClassification",
        _BERT | _THREE | {"problem_type": "multi_label_classification"},
        None,
    ),
    "regression": (
        "XLMRobertaForSequenceClassification",
        _BERT | {"num_labels": 1, "problem_type": "regression"},
        None,
    ),
    "tokens": (
        "BertForTokenClassification",
        _BERT | {"id2label": {0: "O", 1: "B-PER", 2: "B-LOC"}},
        None,
    ),
}

# The architecture, its settings, and its image processor.
PICTURE_MODELS: dict[str, tuple[str, dict[str, Any], Any]] = {
    "vit": (
        "ViTForImageClassification",
        _SIZES | _THREE | {"intermediate_size": 12, "image_size": 12, "patch_size": 4},
        transformers.ViTImageProcessorPil(size={"height": 12, "width": 12}),
    ),
    "dinov2": (
        "Dinov2ForImageClassification",
        _SIZES | _THREE | {"mlp_ratio": 2, "image_size": 20, "patch_size": 4},
        transformers.BitImageProcessorPil(
            size={"shortest_edge": 15}, crop_size={"height": 12, "width": 12}
        ),
    ),
    "dinov2-gated": (
        "Dinov2Model",
        _SIZES | {"use_swiglu_ffn": True, "qkv_bias": False, "image_size": 8, "patch_size": 4},
        transformers.BitImageProcessorPil(
            size={"shortest_edge": 18}, crop_size={"height": 12, "width": 17}, resample=1
        ),
    ),
    "vit-grey": (
        "ViTModel",
        _SIZES | {"intermediate_size": 12, "image_size": 12, "patch_size": 4, "num_channels": 1},
        transformers.ViTImageProcessorPil(size=12, image_mean=[0.1], image_std=[0.3]),
    ),
}


def saved_model(folder: Path, architecture: str, settings: dict[str, Any]) -> Any:
    shutil.rmtree(folder, ignore_errors=True)
    kind = getattr(transformers, architecture)
    model = kind(kind.config_class(**settings))
    torch.manual_seed(0)
    for parameter in model.parameters():
        parameter.normal_(std=0.6)
    model.save_pretrained(folder)
    return kind.from_pretrained(folder, attn_implementation="eager").eval()


def sites_of(result: Any) -> Sites:
    sites = Sites()
    for layer, weights in enumerate(result.attentions):
        sites.add_heads("encoder", "weights", weights, layer)
    if "logits" in result:
        sites.add("encoder", "class-logits", result.logits)
    else:
        sites.add("encoder", "final", result.last_hidden_state)
    return sites


def write_classifier(name: str) -> None:
    architecture, settings, second = CLASSIFIERS[name]
    folder = FIXTURES / "classifiers" / name
    model = saved_model(folder, architecture, settings)
    tokenizer = letter_tokenizer(architecture)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "PreTrainedTokenizerFast"})
    text = "a red car."
    encoding = tokenizer.encode(text, second)
    segments = {"token_type_ids": torch.tensor([encoding.type_ids])} if second else {}
    result = model(torch.tensor([encoding.ids]), output_attentions=True, **segments)
    facts: dict[str, Any] = {"text": text, "second": second}
    if name == "tokens":
        facts["labels"] = [model.config.id2label[int(i)] for i in result.logits[0].argmax(-1)]
    else:
        # The pipeline chooses between softmax, sigmoid and nothing.
        pipeline = transformers.TextClassificationPipeline(
            model=model, tokenizer=transformers.AutoTokenizer.from_pretrained(folder)
        )
        scores = pipeline.postprocess(result, top_k=None, _legacy=False)
        facts["scores"] = {each["label"]: each["score"] for each in scores}
    sites_of(result).write(folder / "expected", facts)


def noise(width: int, height: int, channels: int = 3) -> Image.Image:
    shape = (height, width, channels)
    return Image.fromarray(np.random.default_rng(width).integers(0, 256, shape, dtype=np.uint8))


def bytes_of(picture: Image.Image) -> torch.Tensor:
    return torch.tensor(np.array(picture))


def write_picture_model(name: str) -> None:
    architecture, settings, processor = PICTURE_MODELS[name]
    model = saved_model(PICTURES / name, architecture, settings)
    processor.save_pretrained(PICTURES / name)
    picture = noise(37, 26).convert("L" if name == "vit-grey" else "RGB")
    result = model(**processor(picture, return_tensors="pt"), output_attentions=True)
    save_file(sites_of(result).matrices, PICTURES / name / "expected.safetensors")


def write_pictures() -> None:
    """Files of each kind, and PIL's bytes for them and for resized ones."""
    noise(37, 26).save(PICTURES / "colour.png")
    noise(9, 7).convert("L").save(PICTURES / "grey.png")
    noise(9, 7, 4).save(PICTURES / "transparent.png")
    noise(9, 7).quantize(8).save(PICTURES / "palette.png")
    tags = Image.Exif()
    tags[0x0112] = 6
    tags[0x013B] = "A. Photographer"
    noise(21, 18).save(PICTURES / "turned.jpg", exif=tags)
    arrays = {"tall": bytes_of(noise(2, 230))}
    for path in sorted([*PICTURES.glob("*.png"), *PICTURES.glob("*.jpg")]):
        arrays[path.name] = bytes_of(convert_to_rgb(ImageOps.exif_transpose(Image.open(path))))
    for resample in (1, 2, 3):
        arrays[f"colour.png {resample}"] = bytes_of(noise(37, 26).resize((7, 31), resample))
        arrays[f"tall {resample}"] = bytes_of(noise(2, 230).resize((5, 9), resample))
    save_file(arrays, PICTURES / "bytes.safetensors")


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    torch.set_grad_enabled(False)
    for classifier in CLASSIFIERS:
        write_classifier(classifier)
    for picture_model in PICTURE_MODELS:
        write_picture_model(picture_model)
    write_pictures()
