"""Prints each shipped model's BLEU on the corpus's test part, as decoded by the C++ program."""

import argparse
import subprocess
from pathlib import Path

import bundle
import data
import scoring

ROOT = Path(__file__).parent.parent


def translate(program: Path, model: str, sentences: list[str]) -> list[str]:
    command = [str(program), "translate", "--model", str(bundle.MODELS / model), "--input", "-"]
    text = "\n".join(sentences)
    # A sentence past the model's length gives an empty line, which counts against the model.
    result = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8")
    lines = result.stdout.splitlines()
    if len(lines) != len(sentences):
        raise RuntimeError(f"{model} gave {len(lines)} lines for {len(sentences)} sentences")
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all but the pockets")
    parser.add_argument("--corpus", type=Path, required=True, help="the folder of sentence pairs")
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "attnlab")
    arguments = parser.parse_args()
    print("model\tBLEU\toutputs with the unknown token")
    shipped = [folder.name for folder in bundle.MODELS.iterdir() if not bundle.is_pocket(folder)]
    for name in arguments.names or sorted(shipped):
        pair = name.rsplit("-", 1)[0]
        rows = data.read_part(arguments.corpus, pair, "test")
        outputs = translate(arguments.program, name, [source for source, _ in rows])
        score = scoring.bleu(outputs, [target for _, target in rows], pair.split("-")[1])
        unknown = sum("unk⟩" in output or "<unk>" in output for output in outputs)
        print(f"{name}\t{score:.1f}\t{unknown}")


if __name__ == "__main__":
    main()
