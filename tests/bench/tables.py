"""Prints results as Markdown tables, and remembers which fell short of their aims."""

shortfalls: list[str] = []


def heading(*cells: str) -> None:
    print("\n| " + " | ".join(cells) + " |\n" + "|---" * len(cells) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def amount(value: float, unit: str = "ms") -> str:
    return f"{value:,.{2 if value < 2 else 1 if value < 20 else 0}f} {unit}"


def expect(met: bool, shortfall: str) -> None:
    if not met:
        shortfalls.append(shortfall)


def compare(
    work: str, ours: float, theirs: float, aim: float | None, unit: str = "ms", *more: str
) -> None:
    ratio = theirs / ours
    row(work, amount(ours, unit), amount(theirs, unit), f"{ratio:.2f}×", *more)
    expect(aim is None or ratio >= aim, f"{work}: {ratio:.2f}×, where the aim is {aim}×.")
