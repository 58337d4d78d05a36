"""The examples that a net learns from. Other processes keep drawing new ones while it learns."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

Lot = tuple[np.ndarray, ...]  # some examples: each of their parts, with a row for each


def lot_of(examples: Sequence[Sequence[np.ndarray]]) -> Lot:
    return tuple(map(np.stack, zip(*examples, strict=True)))


def packed(sizes: Sequence[int], room: int) -> list[list[int]]:
    """The numbers of things of these sizes, in groups that fit the room."""
    groups: list[list[int]] = []
    left: list[int] = []
    for number, size in enumerate(sizes):
        place = next((place for place, free in enumerate(left) if size <= free), len(left))
        if place == len(left):
            groups.append([])
            left.append(room)
        groups[place].append(number)
        left[place] -= size
    return groups


def lots(draw: Callable[[Random], Lot], seed: object, workers: int) -> Iterator[list[Tensor]]:
    """Without end. Each has its own seed, so they are the same however many workers draw them."""

    def numbered(number: int) -> list[Tensor]:
        return list(map(torch.from_numpy, draw(Random(f"{seed} {number}"))))

    options = {"multiprocessing_context": "fork", "prefetch_factor": 4, "pin_memory": torch.cuda.is_available()}
    return iter(DataLoader(range(10**9), None, sampler=count(), collate_fn=numbered, num_workers=workers, **options))


class Stock:
    """Holds the latest examples, on the device that learns."""

    def __init__(self, lots: Iterator[list[Tensor]], device: torch.device, gigabytes: float) -> None:
        first = next(lots)
        self._room = int(gigabytes * 1e9 / sum(part[0].nbytes for part in first))
        self._parts = [torch.empty((self._room, *part.shape[1:]), dtype=part.dtype, device=device) for part in first]
        self._lots, self._device, self.drawn = lots, device, 0

    def sample(self, size: int, drawn: float) -> list[Tensor]:
        """A batch, once so many examples have been drawn."""
        while self.drawn < drawn:
            lot = next(self._lots)
            places = torch.arange(self.drawn, self.drawn + len(lot[0]), device=self._device) % self._room
            for part, new in zip(self._parts, lot, strict=True):
                part[places] = new.to(self._device, non_blocking=True)
            self.drawn += len(places)
        places = torch.randint(min(self.drawn, self._room), (size,), device=self._device)
        return [part[places] for part in self._parts]
