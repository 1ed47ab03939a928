"""Measures Attention Lab beside what its users would otherwise run. Prints Markdown tables."""

import argparse
import json
import math
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any

import torch
import transformers
from huggingface_hub import snapshot_download

import head_reference
import learning
import processes
import reference
from processes import Command
from tables import amount, compare, expect, heading, row, shortfalls

HERE = Path(__file__).parent
BUILD = HERE.parent.parent / "build"
PROGRAM = BUILD / "attnlab"
BENCH = BUILD / "attnlab_bench"
GPT2 = "openai-community/gpt2"
BERT = "google-bert/bert-base-uncased"
KEY_PAUSE = 500  # milliseconds from a figure to the next key: a lecturer's quickest pace
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"

# Model-written. Each word and stop of SENTENCE is one token of GPT-2's.
SENTENCE = "The animal did not cross the street because it was tired ."
SENTENCES = {
    "zh-en": ["我喜欢吃洋葱。", "我爱你。", "他每天早上在公园里跑步。", "你昨天为什么没有来？"],
    "en-fr": ["She has a red car.", "He runs in the park every morning.", "Why didn't you come?"],
}


def checkpoint(name: str) -> Path:
    files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
    return Path(snapshot_download(name, allow_patterns=files))


def words(count: int) -> list[str]:
    return (SENTENCE.split() * count)[:count]


def write_table(path: Path, side: int) -> Path:
    chance = random.Random(side)
    lines = [",".join(["", *words(side)])]
    for word in words(side):
        row = [chance.random() ** 4 for _ in range(side)]
        total = sum(row)
        lines.append(",".join([word, *(f"{weight / total:.6f}" for weight in row)]))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def take_turns(
    ours: Command, theirs: Callable[[], dict[str, Any]], turns: int = 3
) -> tuple[float, float]:
    """Median times over so many turns each. Both sides must get the same result."""
    our_times, their_times = [], []
    for _ in range(turns):
        a, b = processes.run([BENCH, *ours]).json(), theirs()
        close = isinstance(b["check"], float) and math.isclose(a["check"], b["check"], rel_tol=1e-3)
        if not close and a["check"] != b["check"]:
            raise RuntimeError(f"The two sides of {ours} differ: {a['check']} and {b['check']}")
        our_times += a["times"]
        their_times += b["times"]
    return median(our_times), median(their_times)


def checkpoints(_: Path) -> None:
    def peak(**environment: str) -> float:
        return float(max(processes.run([BENCH, "machine"], **environment).json()["gigaflops"]))

    gigaflops = peak()
    print(
        f"\nThe peak is {gigaflops:.0f} GFLOPS, and {peak(ATTNLAB_THREADS='1'):.0f} on one thread."
    )
    heading("Traced run", "Attention Lab", "`transformers`", "Ratio", "At the peak")
    for name in (GPT2, BERT):
        folder = checkpoint(name)
        model = reference.load_checkpoint(folder)
        for tokens, repeats in ((16, 7), (128, 4), (512, 2)):
            theirs = partial(reference.time_trace, model, tokens, repeats)
            times = take_turns(["trace", folder, tokens, repeats], theirs)
            least = 2 * reference.multiply_adds(model, tokens) / gigaflops / 1e6
            compare(f"{name.split('/')[1]}, {tokens} tokens", *times, 1.5, "ms", amount(least))


def generation(_: Path) -> None:
    heading("SmolLM2-135M, 100 tokens", "Per token", "Weights read", "Memory's speed", "Share")
    folder = checkpoint(SMOLLM2)
    # Its output layer is its table of embeddings, so each token reads the whole file.
    megabytes = (folder / "model.safetensors").stat().st_size / 1e6
    speeds, steps, runs = [], [], []
    for _turn in range(3):
        speeds += processes.run([BENCH, "machine"]).json()["gigabytes"]
        result = processes.run(
            [BENCH, "generate", folder, 100, "Once upon a time, there was"]
        ).json()
        steps.append(result["writing"])
        runs.append(result["whole"])
    for work, times, aim in (("Writing", steps, 0.7), ("With the prompt and the trace", runs, 0)):
        speed = megabytes / median(times)
        share = speed / median(speeds)
        cells = (amount(median(times)), f"{speed:.1f} GB/s", f"{median(speeds):.1f} GB/s")
        row(work, *cells, f"{share:.0%}")
        expect(
            share >= aim, f"{work}: {share:.0%} of the memory's speed, where the aim is {aim:.0%}."
        )


def bundled(_: Path) -> None:
    heading("Sentence → trace", "Attention Lab", "PyTorch", "Ratio")
    for pair, sentences in SENTENCES.items():
        for name in (f"{pair}-{kind}" for kind in ("seq2seq", "attention", "transformer")):
            theirs = partial(reference.time_translation, name, sentences, 20)
            times = take_turns(["translate", name, 20, *sentences], theirs)
            compare(name, times[0] / len(sentences), times[1] / len(sentences), aim=3)


def training(folder: Path) -> None:
    heading("Training step", "Attention Lab", "PyTorch", "Ratio")
    jobs = [(f"`{task}`", task, 200, 3) for task in ("reverse", "sort", "copy", "induction")]
    jobs.append(("A language model of a million parameters", "text", 12, 1))
    for work, task, steps, aim in jobs:
        # Small steps are often quicker for PyTorch on one thread.
        turns = [
            take_turns(
                ["train", task, steps, folder], partial(learning.time_training, folder, n), 2
            )
            for n in {1, torch.get_num_threads()}
        ]
        ours, theirs = zip(*turns, strict=True)
        compare(work, median(ours), min(theirs), aim)


def patching(_: Path) -> None:
    heading("Patching gpt2's 144 heads, 15 tokens", "Attention Lab", "Hooks", "Ratio")
    folder = checkpoint(GPT2)
    model = transformers.AutoModelForCausalLM.from_pretrained(folder).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    answers = tokenizer.encode(" Mary John")
    text = "When John and Mary went to the shops, John gave the red bag to"
    # The tokens before the first difference cost us nothing, so the second is our worst case.
    for work, other in (
        ("The texts differ at token 9", text.replace(", John", ", Mary")),
        ("The texts differ at token 0", text.replace("When", "After")),
    ):
        a, b = ({"input_ids": torch.tensor([tokenizer.encode(one)])} for one in (text, other))
        question = head_reference.Question(model, a, b, -1, answers[0], answers[1])
        theirs = partial(reference.time_patching, question)
        compare(work, *take_turns(["patching", folder, 3, text, other, *answers], theirs, 1), aim=3)


def heatmap(output: Path, *source: object) -> Command:
    return [PROGRAM, "export", "--view", "heatmap", *source, "-o", output]


def cold(folder: Path) -> None:
    heading("Cold process", "Attention Lab", "Python", "Ratio")
    plot = [sys.executable, HERE / "plot.py"]
    model = checkpoint(GPT2)
    ours, theirs = processes.median_costs(
        3,
        heatmap(folder / "head.pdf", "--model", model, "--text", SENTENCE),
        [*plot, model, SENTENCE, folder / "head-matplotlib.pdf"],
    )
    compare("Sentence → a gpt2 head as PDF", ours.milliseconds, theirs.milliseconds, aim=10)
    compare("Its peak memory", ours.megabytes, theirs.megabytes, aim=2, unit="MB")
    table = write_table(folder / "table.csv", 12)
    for kind, aim in (("svg", 6), ("pdf", 6), ("png", 3)):
        ours, theirs = processes.median_costs(
            5,
            heatmap(folder / f"table.{kind}", "--from", table),
            [*plot, table, folder / f"table-matplotlib.{kind}"],
        )
        compare(f"12 × 12 table → {kind.upper()}", ours.milliseconds, theirs.milliseconds, aim)


def drawing(folder: Path) -> None:
    heading("Drawing", "Attention Lab", "Plain Qt", "Ratio")
    heads, links = (
        {side: median(times) for side, times in processes.run([BENCH, *job, folder]).json().items()}
        for job in (("heads", checkpoint(GPT2)), ("links", checkpoint(BERT)))
    )
    compare("144 heads of 512², beside `QCPColorMap`", heads["ours"], heads["theirs"], aim=5)
    compare("The same, if it already holds the numbers", heads["ours"], heads["loaded"], aim=None)
    compare("64² links, beside `QPainter` lines", links["ours"], links["theirs"], aim=10)


def times_by_action(result: dict[str, Any], log: Path) -> dict[str, list[float]]:
    log.write_text(json.dumps(sorted(result["times"], key=lambda entry: -entry[1]), indent=1))
    times = defaultdict(list)
    for action, milliseconds, _step in result["times"]:
        times[action].append(milliseconds)
    return times


def window(folder: Path) -> None:
    heading("Window", "Count", "Median", "99 in 100", "Slowest", "Slower than")

    def spread(what: str, times: list[float], aim: int) -> None:
        high = sorted(times)[len(times) * 99 // 100]
        over = sum(one > aim for one in times)
        cells = map(amount, (median(times), high, max(times)))
        row(what, f"{len(times):,}", *cells, f"{aim} ms: {over} ({over / len(times):.1%})")
        allowed = len(times) / 100 if what.endswith("frame") else 1
        expect(over < allowed, f"{what}: {over} of {len(times):,} took over {aim} ms.")

    with processes.display(folder) as screen:
        starts = []
        for _ in range(6):
            with tempfile.TemporaryDirectory() as home:
                fresh = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")}
                fresh["XDG_RUNTIME_DIR"] = home
                starts.append(processes.time_until_drawn([PROGRAM], folder, screen | fresh))
        course = processes.run([BENCH, "course", KEY_PAUSE], **screen).json()
        hurried = processes.run([BENCH, "course", 0], **screen).json()
        text = " ".join(words(128))
        explored = processes.run([BENCH, "explore", checkpoint(GPT2), text], **screen).json()
    lessons = times_by_action(course, folder / "course.json")
    explore = times_by_action(explored, folder / "explore.json")
    spread("Start-up → first figure", starts[1:], 500)
    spread(f"Key press → new figure, after {KEY_PAUSE} ms", lessons["key"], 50)
    spread("The same with no pause", times_by_action(hurried, folder / "hurried.json")["key"], 50)
    for frame in ("transition frame", "hover frame", "zoom frame"):
        spread(frame.capitalize(), lessons[frame] + explore[frame], 16)
    for pace, result in ((f"after {KEY_PAUSE} ms", course), ("with no pause", hurried)):
        slow = [
            f"`{step}` {amount(time)}"
            for action, time, step in sorted(result["times"], key=lambda time: -time[1])
            if action == "key" and time > 50
        ]
        print(f"\nKeys over 50 ms {pace}: {', '.join(slow) or 'none'}.")


def large(folder: Path) -> None:
    actions = {
        "text": "New text",
        "what-if": "What-if",
        "head": "Other head",
        "view": "Other view",
        "pin": "Pin",
    }
    actions |= {"zoom": "Zoom", "hover frame": "Hover"}
    heading("Explore", *actions.values(), "Peak memory")
    with tempfile.TemporaryDirectory() as medium, processes.display(folder) as screen:
        reference.write_large_model(Path(medium), checkpoint(GPT2))
        for name, model, count in (
            ("gpt2", checkpoint(GPT2), 1024),
            ("24 × 16 heads", medium, 128),
        ):
            cost = processes.run([BENCH, "explore", model, " ".join(words(count))], **screen)
            times = times_by_action(cost.json(), folder / f"large-{count}.json")
            cells = [amount(median(times[action])) for action in actions]
            row(f"{name}, {cost.json()['tokens']:,} tokens", *cells, amount(cost.megabytes, "MB"))


def append(folder: Path) -> None:
    heading("gpt2, 500 tokens", "Edit", "New text", "Ratio")
    with processes.display(folder) as screen:
        job = [BENCH, "append", checkpoint(GPT2), " ".join(words(500))]
        times = {edit: median(all) for edit, all in processes.run(job, **screen).json().items()}
    compare("Adding a word", times["added"], times["fresh"], aim=10)
    compare("Changing the last word", times["changed"], times["fresh"], aim=None)


def growth(folder: Path) -> None:
    heading("Job", "Time", "Growth", "Peak memory", "Growth")

    def translate(lines: int) -> Command:
        path = folder / f"{lines}.txt"
        path.write_text("He runs in the park every morning.\n" * lines)
        return [PROGRAM, "translate", "--model", "en-fr-transformer", "--input", path]

    def head(tokens: int) -> Command:
        text = " ".join(words(tokens))
        return heatmap(folder / "growth.png", "--model", checkpoint(GPT2), "--text", text)

    def table(side: int) -> Command:
        return heatmap(folder / "growth.png", "--from", write_table(folder / f"{side}.csv", side))

    def deck(slides: int) -> Command:
        example = next((BUILD / "share" / "attnlab" / "lectures").glob("*.attnlab"))
        lecture = json.loads(example.read_text(encoding="utf-8"))
        lecture["slides"] = lecture["slides"][:10] * (slides // 10)
        path = folder / f"{slides}.attnlab"
        path.write_text(json.dumps(lecture))
        return [PROGRAM, "export", "--lecture", path, "-o", folder / "growth.pdf"]

    for job, command, usual, tenfold in (
        ("Translating {} → {} lines", translate, 100, 1000),
        ("A gpt2 head of {} → {} tokens", head, 100, 1000),
        ("A table of {}² → {}² cells", table, 300, 949),
        ("A PDF deck of {} → {} slides", deck, 10, 100),
    ):
        a, b = processes.median_costs(3, command(usual), command(tenfold))
        row(
            job.format(usual, tenfold),
            f"{a.milliseconds:,.0f} → {amount(b.milliseconds)}",
            f"{b.milliseconds / a.milliseconds:.1f}×",
            f"{a.megabytes:,.0f} → {amount(b.megabytes, 'MB')}",
            f"{b.megabytes / a.megabytes:.1f}×",
        )


def main() -> None:
    functions = (
        checkpoints,
        generation,
        bundled,
        training,
        patching,
        cold,
        drawing,
        window,
        large,
        append,
        growth,
    )
    parts = {function.__name__: function for function in functions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"default: all of {', '.join(parts)}")
    parser.add_argument("--threads", type=int, default=min(len(os.sched_getaffinity(0)), 8))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part named {', '.join(unknown)}")
    if torch.version.cuda or torch.version.hip:
        sys.exit(
            "This PyTorch is built for GPUs, so it is larger and starts later. Use a CPU build."
        )

    threads = str(arguments.threads)
    os.environ.update(ATTNLAB_THREADS=threads, OMP_NUM_THREADS=threads, QT_QPA_PLATFORM="offscreen")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # It would slow every cold Python process.
    torch.set_num_threads(arguments.threads)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    versions = [f"{name} {version(name)}" for name in ("torch", "transformers", "matplotlib")]
    print(f"{threads} threads; {', '.join(versions)}; PyTorch's CPU build")
    folder = BUILD / "benchmark"
    folder.mkdir(exist_ok=True)
    for name in arguments.parts or parts:
        start = time.perf_counter()
        parts[name](folder)
        print(f"({name} took {time.perf_counter() - start:.0f} s)", file=sys.stderr)
    if shortfalls:
        print("\nShort of the aim:", *shortfalls, sep="\n- ")


if __name__ == "__main__":
    main()
