"""The output and input of `ninety-nine play`.

On a terminal the game is redrawn in place. Through a pipe it is printed as a transcript.
"""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import SegmentLines
from rich.text import Text

LEAVING = ("quit", "exit")
LINES_FOR_ASKING = 4
MOST_NEWS = 8


class Display:
    """The screen of a game, with its news: the latest lines on what has happened at the table."""

    def __init__(self, console: Console, pause: float) -> None:
        self.console = console
        self.live = console.is_terminal and not console.is_dumb_terminal and sys.stdin.isatty()
        """True if the screen is redrawn in place, and False for a transcript."""
        self._pause = pause
        self._news: deque[Text] = deque(maxlen=MOST_NEWS)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Use the terminal's second screen, where nobody can scroll back to another's hand."""
        if self.live:
            self.console.set_alt_screen(True)
        try:
            yield
        finally:
            if self.live:
                self.console.set_alt_screen(False)

    def tell(self, news: Text) -> None:
        """Add a line to the news. A live screen shows it at the next `show`."""
        self._news.append(news)
        if not self.live:
            self.console.print(news)

    def forget(self) -> None:
        """Clear the news."""
        self._news.clear()

    def show(self, above: RenderableType, below: RenderableType = "", news: bool = True) -> None:
        """Draw the screen, with as much of the news between its two parts as there is room for."""
        console, below = self.console, Padding(below, (0, 1), expand=False)
        if not self.live:
            console.print(above, below)
            return
        taken = len(console.render_lines(Group(above, below))) + LINES_FOR_ASKING
        room = max(2, console.height - taken)
        lines = console.render_lines(Padding(Group(*self._news), (0, 1)), pad=False)
        with console:
            console.clear()
            console.print(above)
            if news:
                console.print(SegmentLines(lines[-room:], new_lines=True))
                console.line()
            console.print(below)

    def linger(self, picture: RenderableType, beats: float = 1) -> None:
        """Show the picture and pause, so that people see what just happened on a live screen."""
        if self.live:
            self.show(picture)
            time.sleep(self._pause * beats)

    def hand_over(self, picture: RenderableType, name: str) -> None:
        """Take the last hand off the screen, and wait for the next person if anyone is typing."""
        passing = Text(f"Pass the keyboard to {name}.")
        if not sys.stdin.isatty():
            self.console.print(passing)
            return
        if not self.live:
            # Blank lines scroll the last player's hand out of sight.
            self.console.line(self.console.height)
        self.show(picture, passing)
        self.ask(f"{name}, press Enter to see your cards.")

    def ask(self, question: str | Text) -> str:
        """The answer, trimmed and in lower case. Raises EOFError when the player leaves."""
        self.console.print(Text.assemble(" ", question, " ", style="bold"), end="")
        line = sys.stdin.readline()
        # Piped input may begin with a byte-order mark.
        answer = line.replace("\ufeff", "").strip().lower()
        was_echoed = bool(line) and sys.stdin.isatty()
        if not self.live and not was_echoed:
            self.console.print("".join(filter(str.isprintable, answer)))
        if not line or answer in LEAVING:
            raise EOFError
        return answer

    def warn(self, reason: str) -> None:
        """Tell the player why an answer was not accepted."""
        self.console.print(Text(f" {reason}", "yellow"))
