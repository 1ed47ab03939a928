"""Writes tests/fixtures/tokenizers: tiny tokenizers, and transformers' ids for some strings."""

import contextlib
import io
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import sentencepiece
import transformers
from tokenizers import AddedToken, Regex, Tokenizer, models, normalizers, processors, trainers
from tokenizers import pre_tokenizers as pre

from varied_strings import WRITTEN, varied_strings

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "tokenizers"
STRINGS = varied_strings(60)
# Without the Chinese and the emoji, so that those are unknown or fall apart into bytes.
CORPUS = [text for text in WRITTEN if "魑" not in text and "🙂" not in text] * 2
CODED = [">>fr<< The car", ">>xx<<car", "a >>fr<< <s>", ">>fr", "a</s>>>fr<< b"]


def trained(model: Any, trainer: Any, splitter: Any) -> Any:
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = splitter
    tokenizer.train_from_iterator(CORPUS, trainer)
    return tokenizer


def byte_pairs(special: list[str]) -> Any:
    alphabet = pre.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=420, special_tokens=special, initial_alphabet=alphabet)
    return trained(models.BPE(), trainer, pre.ByteLevel(add_prefix_space=False))


def pieces_of(tokenizer: Any) -> dict[str, Any]:
    model = json.loads(tokenizer.to_str())["model"]
    return {"vocab": model["vocab"], "merges": [tuple(pair) for pair in model["merges"]]}


def new_folder(name: str, **config: Any) -> Path:
    folder = FOLDER / name
    folder.mkdir(parents=True)
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    return folder


def sentence_pieces(corpus: list[str], **ids: int) -> bytes:
    model = io.BytesIO()
    rules = "FB01\t66 69\n65 301\tE9\n3000\t20\nA\t20\n200B\t\nFF76 FF9E\t30AC\nFF76\t30AB\n"
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("rules.tsv").write_text(rules)
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(corpus),
            model_writer=model,
            vocab_size=300,
            hard_vocab_limit=False,
            normalization_rule_tsv="rules.tsv",
            minloglevel=2,
            **ids,
        )
    return model.getvalue()


def write_older_files() -> None:
    byte_pairs(["<|endoftext|>"]).model.save(
        str(new_folder("gpt2", tokenizer_class="GPT2Tokenizer"))
    )

    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    trainer = trainers.WordPieceTrainer(vocab_size=500, special_tokens=special)
    words = trained(models.WordPiece(), trainer, pre.BertPreTokenizer())
    words.model.save(str(new_folder("bert", tokenizer_class="BertTokenizer")))

    folder = new_folder("t5", tokenizer_class="T5Tokenizer", extra_ids=12)
    (folder / "spiece.model").write_bytes(
        sentence_pieces(CORPUS, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    )

    folder = new_folder("xlm-roberta", tokenizer_class="XLMRobertaTokenizer")
    (folder / "sentencepiece.bpe.model").write_bytes(sentence_pieces(CORPUS))


def write_marian() -> None:
    """One vocabulary for both sides, which lacks some of their pieces."""
    folder = new_folder("marian", tokenizer_class="MarianTokenizer")
    pieces = {"</s>": None, "<unk>": None, ">>fr<<": None}
    for side, corpus in (("source", CORPUS), ("target", [text[::-1] for text in WRITTEN] * 2)):
        model = sentence_pieces(corpus)
        (folder / f"{side}.spm").write_bytes(model)
        reader = sentencepiece.SentencePieceProcessor(model_proto=model)
        pieces |= {reader.id_to_piece(i): None for i in range(3, len(reader)) if i % 40}
    ids = {piece: i for i, piece in enumerate([*pieces, "<pad>"])}
    (folder / "vocab.json").write_text(compact(ids))


def llama() -> Any:
    special = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    trainer = trainers.BpeTrainer(vocab_size=600, special_tokens=special)
    pieces = pieces_of(trained(models.BPE(), trainer, pre.Metaspace()))
    return transformers.LlamaTokenizer(**pieces, add_bos_token=True)


def gemma() -> Any:
    special = ["<pad>", "<eos>", "<bos>", "<unk>", *(f"<0x{byte:02X}>" for byte in range(256))]
    trainer = trainers.BpeTrainer(vocab_size=600, special_tokens=special)
    pieces = pieces_of(trained(models.BPE(), trainer, pre.Metaspace()))
    return transformers.GemmaTokenizer(**pieces, add_bos_token=True)


def mpnet() -> Any:
    special = ["<s>", "<pad>", "</s>", "[UNK]", "<mask>"]
    trainer = trainers.WordPieceTrainer(vocab_size=500, special_tokens=special)
    words = trained(models.WordPiece(), trainer, pre.BertPreTokenizer())
    return transformers.MPNetTokenizer(vocab=words.get_vocab())


def custom() -> Any:
    """The steps that no class uses, with stored padding and truncation."""
    trainer = trainers.BpeTrainer(vocab_size=400, special_tokens=["<unk>", "<s>"])
    tokenizer = trained(
        models.BPE(unk_token="<unk>", ignore_merges=True), trainer, pre.Whitespace()
    )
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.NFKD(),
            normalizers.StripAccents(),
            normalizers.Lowercase(),
            normalizers.Strip(),
            normalizers.Replace("...", "!"),
            normalizers.NFKC(),
        ]
    )
    tokenizer.pre_tokenizer = pre.Sequence(
        [
            pre.Split(Regex("[ae]"), "merged_with_previous"),
            pre.Digits(),
            pre.Punctuation("contiguous"),
            pre.Whitespace(),
        ]
    )
    tokenizer.post_processor = processors.Sequence(
        [
            processors.ByteLevel(),
            processors.TemplateProcessing("<s> $A", "<s> $A <s>:1 $B:1", [("<s>", 1)]),
        ]
    )
    tokenizer.add_tokens([AddedToken("The", single_word=True), AddedToken("two", rstrip=True)])
    tokenizer.enable_truncation(4)
    tokenizer.enable_padding(length=9)
    return transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer)


def write_tokenizer_json() -> None:
    roberta = pieces_of(byte_pairs(["<s>", "<pad>", "</s>", "<unk>", "<mask>"]))
    qwen2 = transformers.Qwen2Tokenizer(**pieces_of(byte_pairs([])))
    qwen2.add_tokens(["<|im_start|>", "<|im_end|>"], special_tokens=True)
    for name, tokenizer in {
        "roberta": transformers.RobertaTokenizer(
            **roberta, mask_token=AddedToken("<mask>", lstrip=True, special=True)
        ),
        "qwen2": qwen2,
        "llama": llama(),
        "gemma": gemma(),
        "mpnet": mpnet(),
        "gpt-neox": transformers.GPTNeoXTokenizer(
            **pieces_of(byte_pairs(["<|endoftext|>", "<|padding|>"]))
        ),
        "custom": custom(),
        "t5-json": transformers.AutoTokenizer.from_pretrained(FOLDER / "t5"),
        "bert-cased": transformers.AutoTokenizer.from_pretrained(
            FOLDER / "bert", do_lower_case=False
        ),
    }.items():
        tokenizer.save_pretrained(FOLDER / name)
        path = FOLDER / name / "tokenizer.json"
        path.write_text(compact(json.loads(path.read_text())))


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n"


def write_expected(folder: Path) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    pair = tokenizer(STRINGS[0], STRINGS[1], return_token_type_ids=True)
    expected = {
        "ids": [tokenizer(text)["input_ids"] for text in STRINGS],
        "pair": pair["input_ids"],
        "segments": pair["token_type_ids"],
        "size": len(tokenizer),
    }
    if (folder / "target.spm").exists():
        expected["targets"] = [tokenizer(text_target=text)["input_ids"] for text in STRINGS]
        expected["coded"] = {text: tokenizer(text)["input_ids"] for text in CODED}
    (folder / "expected.json").write_text(compact(expected))


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    write_older_files()
    write_marian()
    write_tokenizer_json()
    for written in sorted(FOLDER.iterdir()):
        write_expected(written)
    (FOLDER / "strings.json").write_text(json.dumps(STRINGS, indent=0) + "\n")
