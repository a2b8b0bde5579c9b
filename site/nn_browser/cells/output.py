"""What a run sends to the page, as it happens and within limits."""

import io
from collections.abc import Callable
from time import monotonic
from typing import Any

HEAD = 20_000  # characters that are shown from the start ...
TAIL = 4_000  # ... and from the end, where the result usually is
TAIL_INTERVAL = 0.2  # seconds
MOST_PICTURES = 24

Message = dict[str, Any]


class Output(io.TextIOBase):
    """Stands in for stdout and stderr, and takes `show`'s pictures."""

    encoding = "utf-8"

    def __init__(self, send: Callable[[Message], object]) -> None:
        self.send = send
        self.room = HEAD
        self.pictures = 0
        self.tail, self.overflow, self.sent_at = "", 0, 0.0

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() takes a str, not {type(text).__name__}")
        head = text[: self.room]
        if head:
            self.room -= len(head)
            self.send({"kind": "text", "text": head})
        if rest := len(text) - len(head):
            self.overflow += rest
            self.tail = (self.tail + text[-min(rest, TAIL) :])[-TAIL:]
            if monotonic() > self.sent_at + TAIL_INTERVAL:
                self.send_tail()
        return len(text)

    def send_tail(self) -> None:
        """A tail takes the place of the one just before it."""
        text = self.tail
        if self.overflow > TAIL:
            text = text.partition("\n")[2] or text  # start at a whole line
            skipped = self.overflow - len(text)
            text = f"\n[{skipped:,} characters are left out here]\n{text}"
        if text:
            self.send({"kind": "tail", "text": text})
        self.sent_at = monotonic()

    def picture(self, picture: Message) -> None:
        self.pictures += 1
        if self.pictures <= MOST_PICTURES:
            self.send_tail()
            self.tail, self.overflow = "", 0
            self.send(picture)
        elif self.pictures == MOST_PICTURES + 1:
            self.write(f"[Only {MOST_PICTURES} pictures are shown]\n")


class NoKeyboard(io.TextIOBase):
    """Stands in for stdin, so that `input()` does not wait for ever."""

    def read(self, *_: object) -> str:
        raise EOFError(
            "a cell cannot ask for input. Put the value in the code instead."
        )

    readline = read  # type: ignore[assignment]
