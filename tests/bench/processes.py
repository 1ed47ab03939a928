"""Runs and measures other processes."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = Sequence[object]


@dataclass(frozen=True)
class Cost:
    milliseconds: float
    megabytes: float  # peak resident memory, mapped files included
    output: bytes = b""

    def json(self) -> Any:
        return json.loads(self.output)


def run(command: Command, **environment: str) -> Cost:
    # A child's own count starts at its parent's size, so GNU time stands between them.
    with tempfile.NamedTemporaryFile() as peak:
        timed = ["/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)]
        start = time.perf_counter()
        result = subprocess.run(timed, capture_output=True, env=os.environ | environment)
        elapsed = time.perf_counter() - start
        if result.returncode != 0:
            raise RuntimeError(f"{command[:3]} failed: {result.stderr.decode()}")
        return Cost(1000 * elapsed, int(peak.read()) * 1024 / 1e6, result.stdout)


def median_costs(repeats: int, *commands: Command) -> list[Cost]:
    """The commands take turns. A first round, which fills the disk cache, isn't counted."""
    rounds = [[run(command) for command in commands] for _ in range(repeats + 1)][1:]
    return [
        Cost(
            statistics.median(cost.milliseconds for cost in costs),
            statistics.median(cost.megabytes for cost in costs),
        )
        for costs in zip(*rounds, strict=True)
    ]


@contextmanager
def display(folder: Path) -> Iterator[dict[str, str]]:
    """An X server of 1920 × 1080 whose pixels are a file in `folder`. Yields its environment."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"]
    with subprocess.Popen(
        [*command, "-fbdir", folder], stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout is not None
        try:
            yield {"DISPLAY": ":" + server.stdout.readline().strip(), "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def time_until_drawn(command: Command, folder: Path, environment: dict[str, str]) -> float:
    """Milliseconds from starting a window until the last change to the middle of the screen."""
    row = 4 * 1920
    with open(folder / "Xvfb_screen0", "rb") as screen:

        def sample() -> list[bytes]:
            return [os.pread(screen.fileno(), row, y * row) for y in range(250, 750, 10)]

        seen = blank = sample()
        start = changed = time.perf_counter()
        with subprocess.Popen(list(map(str, command)), env=os.environ | environment) as window:
            while seen == blank or time.perf_counter() - changed < 1:
                if window.poll() is not None:
                    raise RuntimeError("The window closed before it was drawn.")
                time.sleep(0.004)
                if (now := sample()) != seen:
                    seen, changed = now, time.perf_counter()
            window.kill()
        time.sleep(0.2)  # for the server to clear the screen
    return 1000 * (changed - start)
