"""The file from which a logarithm resumes. docs/logarithms.md describes its format."""

from __future__ import annotations

import hashlib
import json
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any

from ..errors import InvalidInputError, brief, wrong_type

FORMAT, VERSION = "hecc discrete logarithm", 1
_LEAST_SECONDS = 2.0  # between saves
_SPARSITY = 30  # the time between saves, over the time that one takes

State = dict[str, Any]


def _digest(content: State) -> str:
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def integer(value: Any, low: int | None = None, high: int | None = None) -> int:
    """An entry of a stored state. `Checkpoint.restoring` words the error."""
    if type(value) is not int or (low is not None and value < low):
        raise ValueError(f"it holds {brief(value)} in the place of an integer in range")
    if high is not None and value > high:
        raise ValueError(f"it holds {brief(value)} in the place of an integer up to {brief(high)}")
    return value


class Checkpoint:
    """The answers to the finished parts of one problem, and the states of unfinished ones. Without
    a path it keeps nothing.
    """

    def __init__(self, path: Any, problem: Callable[[], State]) -> None:
        self._path: Path | None = None
        self.answers: dict[str, int] = {}
        self._states: dict[str, State] = {}
        self._running: dict[str, Callable[[], State]] = {}
        self._due = float("inf")
        if path is None:
            return
        if not isinstance(path, (str, os.PathLike)):
            raise wrong_type("checkpoint", "the path of a file", path)
        self._name, self._problem = os.fsdecode(path), problem()
        try:
            self._path = Path(os.path.realpath(self._name))
            if self._path.exists():
                self._read(self._path)
        except (OSError, ValueError) as error:
            if isinstance(error, InvalidInputError):
                raise
            raise self._refusal(f"cannot be read ({error})") from None

    def _refusal(self, reason: str) -> InvalidInputError:
        return InvalidInputError(
            f"the checkpoint {self._name!r} {reason}. It is left as it is: name another file"
        )

    def _read(self, path: Path) -> None:
        if not path.is_file():
            raise self._refusal("is not a regular file")
        try:
            content = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise self._refusal(
                f"is damaged, or is no checkpoint: it is not JSON ({error})"
            ) from None
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise self._refusal("is no checkpoint of a discrete logarithm")
        if content.get("version") != VERSION:
            version = brief(content.get("version"))
            raise self._refusal(f"has version {version}, and this hecc reads version {VERSION}")
        if content.pop("sha256", None) != _digest(content):
            raise self._refusal("is damaged: its checksum is wrong")
        with self.restoring():
            others = [key for key, own in self._problem.items() if content["problem"][key] != own]
            self.answers = {name: integer(k) for name, k in content["answers"].items()}
            self._states = {name: dict(state) for name, state in content["states"].items()}
        if others:
            raise self._refusal(f"belongs to another problem: it differs in its {others[0]}")

    @contextmanager
    def restoring(self) -> Iterator[None]:
        """For code that reads stored values, whatever they turn out to be."""
        try:
            yield
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            reason = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise self._refusal(f"is damaged: {reason}") from None

    def state(self, name: str) -> State | None:
        return self._states.get(name)

    def start(self) -> None:
        """Try a save before any long work, so that a bad path shows at once."""
        try:
            self._write(replace=bool(self._path and not self._path.exists()))
        except OSError as error:
            raise InvalidInputError(
                f"the checkpoint {self._name!r} cannot be written: {error.strerror}"
            ) from None

    @contextmanager
    def keeping(self, name: str, state: Callable[[], State]) -> Iterator[None]:
        """Each save inside the block has this state, and so has one if it ends by an exception."""
        self._running[name] = state
        try:
            yield
        except BaseException:
            self.save()
            raise
        finally:
            del self._running[name]

    def record(self, part: str, answer: int) -> None:
        self.answers[part] = answer
        self._states = {
            name: s for name, s in self._states.items() if not name.startswith(f"{part},")
        }
        self.tick()

    def tick(self) -> None:
        if monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        """A full disk does not end a long run."""
        try:
            self._write()
        except OSError as error:
            message = f"the checkpoint {self._name!r} could not be updated: {error.strerror}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)

    def _write(self, *, replace: bool = True) -> None:
        if self._path is None:
            return
        started = monotonic()
        self._states |= {name: state() for name, state in self._running.items()}
        content = {"format": FORMAT, "version": VERSION, "problem": self._problem}
        content |= {"answers": self.answers, "states": self._states}
        text = json.dumps(content | {"sha256": _digest(content)}, separators=(",", ":"))
        partial = self._path.with_name(f".hecc-{os.urandom(6).hex()}.partial")
        try:
            with partial.open("x", encoding="ascii") as file:
                file.write(text + "\n")
                file.flush()
                os.fsync(file.fileno())
            if replace:
                partial.replace(self._path)
        finally:
            with suppress(OSError):
                partial.unlink()
            self._due = monotonic() + max(_LEAST_SECONDS, _SPARSITY * (monotonic() - started))
