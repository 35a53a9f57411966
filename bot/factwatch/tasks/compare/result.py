"""What a comparison did."""

from dataclasses import dataclass, field


@dataclass(kw_only=True)
class Compared:
    """The counts and warnings of one run of `compare`."""

    items: int = 0  # articles that have an item, after this run
    sister_pages: int = 0  # likewise, in all languages together
    changed: int = 0  # articles whose outside facts changed
    requests: int = 0
    waiting: int = 0  # outside pages that are left for the next run
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        parts = [
            f"Articles with an item: {self.items:,}",
            f"sister pages: {self.sister_pages:,}",
            f"articles with changed facts: {self.changed:,}",
        ]
        if self.requests:
            parts.append(f"outside requests: {self.requests:,}")
        if self.waiting:
            parts.append(f"left for the next run: {self.waiting:,}")
        return "; ".join(parts) + "."
