"""Runs the binary on a pseudo-terminal, and works out what a person would see there."""

import contextlib
import fcntl
import os
import re
import select
import struct
import termios
import unicodedata

from command import PATIENCE, started

STYLE = re.compile(r"\x1b\[[0-9;]*m")


class Terminal:
    def __init__(self, controller):
        self.controller = controller
        self.received = b""

    def read_more(self):
        """False once the process has let go of the terminal."""
        assert select.select([self.controller], [], [], PATIENCE)[0], self.received
        try:
            piece = os.read(self.controller, 65536)
        except OSError:
            return False
        self.received += piece
        return bool(piece)

    def wait_for(self, pattern):
        while not re.search(pattern, self.received.decode(errors="ignore")):
            assert self.read_more(), self.received

    def read_to_end(self):
        while self.read_more():
            pass
        return self.received.decode()

    def type(self, keys):
        os.write(self.controller, keys.encode())


@contextlib.contextmanager
def on_terminal(*args, streams=("stdout", "stderr"), columns=80, variables=None):
    """Yields the process and its terminal. The streams that are not named are pipes."""
    controller, device = os.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    environment = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
    environment |= {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | (variables or {})
    try:
        with started(*args, env=environment, **dict.fromkeys(streams, device)) as process:
            os.close(device)
            yield process, Terminal(controller)
    finally:
        os.close(controller)


def sent_to_terminal(*args, stdin, status=0, **options):
    with on_terminal(*args, **options) as (process, terminal):
        process.stdin.write(stdin.encode())
        process.stdin.close()
        received = terminal.read_to_end()
        assert process.wait(PATIENCE) == status, received
    return received


def visible_lines(received):
    """What stays on the screen, after carriage returns and erasures."""
    lines = []
    for raw in STYLE.sub("", received).split("\n"):
        line, cursor = "", 0
        for piece in re.split(r"(\r|\x1b\[[0-9?]*[A-Za-z])", raw):
            if piece == "\r":
                cursor = 0
            elif piece in ("\x1b[K", "\x1b[0K"):
                line = line[:cursor]
            elif piece == "\x1b[2K":
                line = ""
            elif not piece.startswith("\x1b"):
                line = line[:cursor].ljust(cursor) + piece + line[cursor + len(piece):]
                cursor += len(piece)
        lines.append(line.rstrip())
    return [line for line in lines if line]


def width(text):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
