"""The examples that a net learns from. Other processes keep drawing new ones while it learns."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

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


class _Lots(IterableDataset):
    def __init__(self, draw: Callable[[Random], Lot]) -> None:
        self.draw = draw

    def __iter__(self) -> Iterator[Lot]:
        cv2.setNumThreads(1)
        os.nice(10)  # the learner goes first
        rng = Random(get_worker_info().id)
        while True:
            yield self.draw(rng)


class Stock:
    """Holds the latest examples, on the device that learns."""

    def __init__(self, draw: Callable[[Random], Lot], device: torch.device, workers: int, gigabytes: float) -> None:
        pinned = device.type == "cuda"
        lots = iter(
            DataLoader(_Lots(draw), None, num_workers=workers, pin_memory=pinned, multiprocessing_context="fork")
        )
        first = next(lots)
        self._room = int(gigabytes * 1e9 / sum(part[0].nbytes for part in first))
        self._parts = [torch.empty((self._room, *part.shape[1:]), dtype=part.dtype, device=device) for part in first]
        self._device, self._turn, self._open, self.drawn = device, threading.Lock(), True, 0
        self._add(first)
        self._filler = threading.Thread(target=self._fill, args=[lots], daemon=True)
        self._filler.start()

    def sample(self, count: int) -> list[Tensor]:
        return self._at(torch.randint(min(self.drawn, self._room), (count,), device=self._device))

    def newest(self, count: int) -> list[Tensor]:
        """The net has hardly seen these."""
        return self._at(torch.arange(max(self.drawn - count, 0), self.drawn, device=self._device) % self._room)

    def close(self) -> None:
        self._open = False
        self._filler.join()

    def _at(self, places: Tensor) -> list[Tensor]:
        if not self._filler.is_alive():
            raise RuntimeError("Drawing an example failed.")
        with self._turn:
            return [part[places] for part in self._parts]

    def _fill(self, lots: Iterator[list[Tensor]]) -> None:
        while self._open:
            self._add(next(lots))

    def _add(self, lot: list[Tensor]) -> None:
        lot = [part.to(self._device, non_blocking=True) for part in lot]
        places = torch.arange(self.drawn, self.drawn + len(lot[0]), device=self._device) % self._room
        with self._turn:
            for part, new in zip(self._parts, lot, strict=True):
                part[places] = new
            self.drawn += len(places)
