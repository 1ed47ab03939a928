"""Runs the very lines of docs/notebook.md, and holds Explore's numbers to those of transformers."""

import csv
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SKIPPED = 77
if missing := [name for name in ("torch", "transformers") if not importlib.util.find_spec(name)]:
    print(f"Install {' and '.join(missing)}; training/requirements.txt has the versions.")
    sys.exit(1 if os.environ.get("CI") == "true" else SKIPPED)

os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["PATH"] = f"{Path(os.environ['ATTNLAB']).parent}{os.pathsep}{os.environ['PATH']}"

import numpy  # noqa: E402
import torch  # noqa: E402
import transformers  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
FAMILIES = ROOT / "tests/fixtures/families"
TEXT = "the cat sat"


def run_section(title: str, model: Path, text: str = TEXT) -> dict[str, Any]:
    """The page's opening lines, then the section's, in Python and in the shell."""
    opening, *sections = (ROOT / "docs/notebook.md").read_text().split("\n## ")
    (section,) = (each for each in sections if each.startswith(title))
    names: dict[str, Any] = {"name": str(model), "text": text}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", opening + section, re.DOTALL):
        if language == "python":
            exec(code, names)
        else:
            subprocess.run(["sh", "-ec", code], check=True, capture_output=True)
            assert Path(code.split()[-1]).stat().st_size > 0
    return names


def exported(line: str, *more: object) -> tuple[list[str], list[str], Any]:
    """A figure's row labels, column labels and numbers."""
    command = ["attnlab", "export", "--lang", "en", *line.split(), *map(str, more), "-o", "out.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    # A label that comes again is numbered.
    queries, keys = (
        [re.sub(r" \(\d+\)$", "", label) for label in labels]
        for labels in ([row[0] for row in rows], header[1:])
    )
    return queries, keys, numpy.array([row[1:] for row in rows], float)


def weights_of(model: Any, ids: Any) -> Any:
    """Layers × heads × queries × keys."""
    return torch.cat(model(ids, output_attentions=True).attentions).detach().numpy()


def merged(weights: Any, words: list[list[int]]) -> Any:
    return numpy.array([[weights[q][:, k].sum(1).mean() for k in words] for q in words])


def model_around(tokenizer: str) -> Path:
    """Random weights, for one of the published tokenizers among the fixtures."""
    folder = Path(shutil.copytree(FAMILIES.parent / "tokenizers" / tokenizer, tokenizer)).resolve()
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(transformers.AutoTokenizer.from_pretrained(folder)),
        hidden_size=8,
        intermediate_size=8,
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.5,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def assert_close(got: Any, expected: Any) -> None:
    numpy.testing.assert_allclose(got, expected, atol=1e-5, rtol=0)


class InScratchFolder(unittest.TestCase):
    def setUp(self) -> None:
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(os.chdir, ROOT)


class Page(InScratchFolder):
    def test_one_pass_opens_with_its_tokens(self) -> None:
        for family in ("bert", "gpt2"):
            names = run_section("One pass", FAMILIES / family)
            rows, columns, values = exported(
                "--view heatmap --from attention.npz --layer 1 --head 1"
            )
            assert_close(values, names["attentions"][1][0, 1].detach())
            self.assertEqual(columns, [token.replace("Ġ", "·") for token in names["tokens"]])
            self.assertEqual(rows, columns)

    def test_the_steps_of_generate_are_one_pass_over_what_was_written(self) -> None:
        names = run_section("Generating", FAMILIES / "gpt2")
        read = names["output"].sequences[:, :-1]
        self.assertGreater(len(names["steps"]), 2)
        _, columns, values = exported("--view heatmap --from generated.npz --layer 1 --head 1")
        assert_close(values, weights_of(names["model"], read)[1, 1])
        self.assertEqual("".join(columns)[: len(TEXT)], TEXT.replace(" ", "·"))

    def test_a_translator_opens_with_all_three_kinds(self) -> None:
        names = run_section("An encoder and a decoder", FAMILIES / "t5")
        for kind in ("encoder", "decoder", "cross"):
            _, columns, values = exported(
                "--view heatmap --from translated.npz --head 1 --kind", kind
            )
            assert_close(values, names["output"][f"{kind}_attentions"][0][0, 1].detach())
            self.assertEqual(columns[0] == "<pad>", kind == "decoder")

    def test_a_trace_reads_back(self) -> None:
        for family in ("bert", "gpt2"):
            names = run_section("Reading a trace back", FAMILIES / family)
            model = transformers.AutoModel.from_pretrained(
                FAMILIES / family, attn_implementation="eager"
            )
            assert_close(names["weights"], weights_of(model, names["inputs"]["input_ids"]))
            self.assertEqual(len(names["tokens"]), names["weights"].shape[-1])

    def test_a_trace_has_a_classifiers_labels(self) -> None:
        folder = FAMILIES.parent / "classifiers/distilbert"
        names = run_section("Reading a trace back", folder)
        model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
        logits = model(**names["inputs"]).logits[0].detach()
        self.assertEqual(list(names["trace"]["class_labels"]), list(model.config.id2label.values()))
        assert_close(names["trace"]["class_logits"], logits)
        assert_close(names["trace"]["class_probabilities"], logits.softmax(0))

        folder = FAMILIES.parent / "classifiers/tokens"
        names = run_section("Reading a trace back", folder)
        model = transformers.AutoModelForTokenClassification.from_pretrained(folder)
        best = model(**names["inputs"]).logits[0].argmax(1).tolist()
        self.assertEqual(
            list(names["trace"]["token_classes"]), [model.config.id2label[i] for i in best]
        )


class Figures(InScratchFolder):
    def check_merging(self, model: Path, text: str, owners_of: Any, spelled: list[str]) -> None:
        """When run here, and from both kinds of file. `owners_of` gives each token's word."""
        names = run_section("One pass", model, text)
        run_section("Reading a trace back", model, text)
        owners = owners_of(names["inputs"])
        words: list[list[int]] = []
        for token, word in enumerate(owners):
            if word is None or token == 0 or word != owners[token - 1]:
                words.append([])
            words[-1].append(token)
        self.assertLess(len(words), len(owners))
        expected = merged(names["attentions"][1][0, 0].detach().numpy(), words)
        for source in (
            ["--model", str(model), "--text", text],
            ["--from", "attention.npz"],
            ["--from", "trace.npz"],
        ):
            with self.subTest(model=model.name, source=source[1]):
                _, columns, values = exported("--view heatmap --layer 1 --merge-words", *source)
                plain = [label.lstrip("·") for label in columns if label[0] not in "[<"]
                self.assertEqual(plain, spelled)
                assert_close(values, expected)

    def test_merged_words_are_those_of_wordpiece_byte_bpe_and_sentencepiece(self) -> None:
        text = "the unbelievable zebras yawned"
        for tokenizer in ("bert", "gpt2", "t5-json"):
            self.check_merging(
                model_around(tokenizer), text, lambda read: read.word_ids(), text.split()
            )

    def test_the_bytes_of_a_chinese_character_are_merged(self) -> None:
        text = "洋葱 魑魅"

        def starts(read: Any) -> list[int]:
            """A space goes with the character after it."""
            return [start + (text[start] == " ") for start, _ in read.encodings[0].offsets]

        self.check_merging(model_around("gpt2"), text, starts, list("洋葱魑魅"))

    def test_panels_hide_crop_and_mute_together(self) -> None:
        names = run_section("One pass", FAMILIES / "gpt2")
        model = names["model"]
        width = model.config.n_embd // model.config.n_head
        with torch.no_grad():
            model.h[0].attn.c_proj.weight[width : 2 * width] = 0
        weights = weights_of(model, names["inputs"]["input_ids"])
        kept = [1, 3, 4]
        _, _, values = exported(
            "--view panels --heads 1.1,0.0 --hide 2 --crop 1-4 --mute 0.1 --model",
            *(FAMILIES / "gpt2", "--text", TEXT),
        )
        assert_close(values, numpy.vstack([weights[at][kept][:, kept] for at in ((1, 1), (0, 0))]))

    def test_changes_find_the_head_that_was_fine_tuned(self) -> None:
        names = run_section("One pass", FAMILIES / "bert")
        ids = names["inputs"]["input_ids"]
        before = weights_of(names["model"], ids)
        shutil.copytree(FAMILIES / "bert", "tuned")
        tuned = transformers.AutoModelForMaskedLM.from_pretrained(
            "tuned", attn_implementation="eager"
        )
        width = tuned.config.hidden_size // tuned.config.num_attention_heads
        with torch.no_grad():
            tuned.bert.encoder.layer[1].attention.self.query.weight[width : 2 * width] *= -3
        tuned.save_pretrained("tuned")
        after = weights_of(tuned, ids)
        source = ("--model", FAMILIES / "bert", "--text", TEXT, "--other-model", "./tuned")
        _, _, changes = exported("--view changes", *source)
        assert_close(changes, numpy.abs(before - after).sum(-1).mean(-1) / 2)
        self.assertEqual(numpy.argwhere(changes > 1e-4).tolist(), [[1, 1]])
        _, _, difference = exported("--view compare --layer 1 --head 1", *source)
        assert_close(difference, (before - after)[1, 1])

    def test_texts_of_different_lengths_differ_where_they_pair_up(self) -> None:
        names = run_section("One pass", FAMILIES / "bert", "the cat sat")
        longer = names["tokenizer"]("the cat on sat", return_tensors="pt")
        kept = [token for token, word in enumerate(longer.word_ids()) if word != 2]
        a = names["attentions"][1][0, 0].detach().numpy()
        b = weights_of(names["model"], longer["input_ids"])[1, 0]
        _, _, difference = exported(
            "--view compare --layer 1 --model",
            *(FAMILIES / "bert", "--text", "the cat sat", "--other", "the cat on sat"),
        )
        assert_close(difference, a - b[kept][:, kept])


if __name__ == "__main__":
    unittest.main()
