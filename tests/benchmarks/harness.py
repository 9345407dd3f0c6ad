"""Time a job beside its peer, and measure its memory."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

MIN_ROUNDS, MAX_ROUNDS, SECONDS = 3, 200, 1.0


@dataclass
class Race:
    """Our job and the peer's. The docs page shows the races that are marked `headline`."""

    work: str
    size: str
    ours: Callable[[], object]
    peer_name: str = ""
    peer: Callable[[], object] | None = None
    headline: bool = False

    def run(self):
        """The best time of each side. They take turns, so that both meet the same machine."""
        sides = [self.ours] if self.peer is None else [self.ours, self.peer]
        rounds = []
        while len(rounds) < MIN_ROUNDS or (
            len(rounds) < MAX_ROUNDS and sum(map(sum, rounds)) < SECONDS
        ):
            rounds.append([seconds(side) for side in sides])
        return [min(times) for times in zip(*rounds, strict=True)]

    def row(self):
        ours, *peer = self.run()
        row = {"work": self.work, "size": self.size, "credalnb": duration(ours)}
        if peer:
            row |= {"peer": self.peer_name, "its time": duration(peer[0])}
            row["speed-up"] = f"{peer[0] / ours:{'.1f' if peer[0] >= ours else '#.2g'}}×"
        return row


class Reported(float):
    """Seconds that a job measured itself, as Weka's timer does inside the JVM."""


def seconds(job):
    start = time.perf_counter()
    result = job()
    return result if isinstance(result, Reported) else time.perf_counter() - start


def extra_megabytes(job):
    """The most that a job allocates at once, beyond the array that it returns."""
    tracemalloc.start()
    result = job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (peak - getattr(result, "nbytes", 0)) / 1e6


def duration(time_taken):
    number, unit = (time_taken, "s") if time_taken >= 0.9995 else (1000 * time_taken, "ms")
    return f"{number:.3g}\N{NO-BREAK SPACE}{unit}"


def markdown(rows):
    columns = list(dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row))
    lines = [columns, ["---"] * len(columns), *([row.get(c, "") for c in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
