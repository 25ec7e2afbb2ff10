"""Figures by case and contender, printed as a Markdown table."""

from collections.abc import Sequence


class Table:
    """In every row, less is better."""

    def __init__(self, title: str, ours: str, peers: Sequence[str], *others: str) -> None:
        self._title = title
        self._ours = ours
        self._peers = peers
        self._columns = [ours, *peers, *others]
        self._rows: dict[str, dict[str, float]] = {}

    def add(self, row: str, contender: str, value: float) -> None:
        self._rows.setdefault(row, {})[contender] = value

    def print(self) -> None:
        headings = [self._title, *self._columns, *(["best peer / ours"] if self._peers else [])]
        print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
        for row, values in self._rows.items():
            cells = [_format(values[name]) if name in values else "" for name in self._columns]
            peers = [values[name] for name in self._peers if name in values]
            if peers:
                cells.append(f"{min(peers) / values[self._ours]:.2f}x")
            print(f"| {row} | {' | '.join(cells)} |", flush=True)


def _format(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"
