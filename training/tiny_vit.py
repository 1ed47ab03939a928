"""Trains tiny-vit on Fashion-MNIST, and writes one unseen picture of each class as a sample."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path

import torch
from PIL import Image
from torch import Tensor
from torch.nn.functional import cross_entropy, pad
from transformers import ViTConfig, ViTForImageClassification, ViTImageProcessorPil

from tiny_loop import MODELS, options, train

CLASSES = [
    "T-shirt",
    "trousers",
    "pullover",
    "dress",
    "coat",
    "sandal",
    "shirt",
    "sneaker",
    "bag",
    "ankle boot",
]
SIDE = 28
SHIFT = 2


def read(folder: Path, part: str) -> tuple[Tensor, Tensor]:
    def numbers(name: str, header: int) -> Tensor:
        data = gzip.decompress((folder / f"{part}-{name}-ubyte.gz").read_bytes())
        return torch.frombuffer(bytearray(data[header:]), dtype=torch.uint8)

    return numbers("images-idx3", 16).view(-1, SIDE, SIDE), numbers("labels-idx1", 8).long()


def logits_of(model: ViTForImageClassification, pictures: Tensor) -> Tensor:
    """Grey goes into all three channels, as the preprocessor puts it, so that any picture fits."""
    return model((pictures / 127.5 - 1)[:, None].expand(-1, 3, -1, -1)).logits


def losses(model: ViTForImageClassification, pictures: Tensor, labels: Tensor) -> Iterator[Tensor]:
    """Each picture is shifted a little. Mirroring would make left and right positions alike."""
    framed = pad(pictures, [SHIFT] * 4)
    while True:
        for chosen in torch.randperm(len(labels)).split(96):
            corners = torch.randint(2 * SHIFT + 1, (len(chosen), 2)).tolist()
            shifted = [
                framed[index, top : top + SIDE, left : left + SIDE]
                for index, (top, left) in zip(chosen.tolist(), corners, strict=True)
            ]
            batch = torch.stack(shifted)
            yield cross_entropy(logits_of(model, batch), labels[chosen], label_smoothing=0.03)


def write_samples(pictures: Tensor, labels: Tensor, folder: Path) -> None:
    """The test set's first of each class."""
    folder.mkdir(parents=True, exist_ok=True)
    for label, name in enumerate(CLASSES):
        picture = Image.fromarray(pictures[labels == label][0].numpy())
        picture.save(folder / f"{name.lower().replace(' ', '-')}.png")


def main() -> None:
    given = options("tiny-vit", steps=2500)
    unseen, unseen_labels = read(given.data, "t10k")
    if given.steps:
        write_samples(unseen, unseen_labels, MODELS.parent / "pictures" / "fashion")
        size = {"height": SIDE, "width": SIDE}
        ViTImageProcessorPil(size=size, do_convert_rgb=True).save_pretrained(given.output)
        config = ViTConfig(
            image_size=SIDE,
            patch_size=4,
            hidden_size=64,
            intermediate_size=128,
            num_hidden_layers=4,
            num_attention_heads=4,
            id2label=dict(enumerate(CLASSES)),
            label2id={name: label for label, name in enumerate(CLASSES)},
        )
        model = ViTForImageClassification(config)
        train(model, losses(model, *read(given.data, "train")), given.steps, 4e-3, given.output)
    model = ViTForImageClassification.from_pretrained(given.output)
    with torch.no_grad():
        guesses = torch.cat([logits_of(model, part).argmax(-1) for part in unseen.split(100)])
    accuracy = float((guesses == unseen_labels).float().mean())
    print(json.dumps({"pictures": len(unseen), "accuracy": accuracy}))


if __name__ == "__main__":
    main()
