"""What was measured of the shipped networks, for those who cannot wait for their table."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from wurmeln_theory._support.files import replacing
from wurmeln_theory.strategies.recommended.origins import SHIPPED, Origin


@dataclass(frozen=True)
class Measured:
    best_replies: list[float]  # exactly what the best reply wins from the opening, at each length from 1 up
    mean_error: float  # of the win chances that are shown, in a sample of all the states
    rare_error: float  # the 99th centile of the same
    sample: int

    def best_reply_wins(self, length: int) -> float | None:
        return self.best_replies[length - 1] if length <= len(self.best_replies) else None

    def save(self, origin: Origin) -> Path:
        with replacing(_path(origin)) as draft:
            draft.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")
        return _path(origin)


def _path(origin: Origin) -> Path:
    return (SHIPPED / origin.file_name).with_suffix(".json")


def measured(origin: Origin) -> Measured | None:
    path = _path(origin)
    return Measured(**json.loads(path.read_bytes())) if path.exists() else None
