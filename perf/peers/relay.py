"""A peer's process, which is stopped between its turns so that its idle threads cannot spin."""

import contextlib
import json
import signal
import subprocess
import sys
from pathlib import Path

from .results import Result, Turn


class Runner:
    def __init__(self, peer: str, folder: Path, environment: dict[str, str]) -> None:
        self.peer = peer
        self.process = subprocess.Popen(
            [sys.executable, "-s", "-m", "peers.worker", peer, folder],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.version = str(self.reply())

    def reply(self) -> float | str | None:
        line = self.process.stdout.readline() if self.process.stdout else ""
        if not line:
            raise SystemExit(f"perf: {self.peer} failed; --only can leave it out")
        self.process.send_signal(signal.SIGSTOP)
        reply: float | str | None = json.loads(line)
        return reply

    def take_turn(self, turn: Turn, result: Result) -> None:
        self.process.send_signal(signal.SIGCONT)
        with contextlib.suppress(BrokenPipeError):  # reply() reports a dead peer
            print(json.dumps(turn), file=self.process.stdin, flush=True)
        reply = self.reply()
        if isinstance(reply, str):
            result["failures"][self.peer] = reply
        elif reply is not None:
            result["peers"][self.peer] = reply

    def close(self) -> None:
        self.process.send_signal(signal.SIGCONT)
        self.process.communicate()
