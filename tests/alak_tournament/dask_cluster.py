"""A real Dask scheduler and workers, each its own process, on loopback."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil

from tests.support import wait_until

LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self):
        card = self.folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port=0", f"--scheduler-file={card}")
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("\n}"))
        self.address = json.loads(card.read_text())["address"]
        self.flag = f"--cluster={self.address}"

    def worker(self, name, nanny=False, **environment):
        """Returns once it has joined."""
        words = [self.address, "--nthreads=1", f"--name={name}", *["--no-nanny"] * (not nanny)]
        worker = self._dask("worker", *words, log=name, **environment)
        wait_until(lambda: "Registered to" in (self.folder / f"{name}.log").read_text(), 120)
        return worker

    @contextmanager
    def guest(self, name, **options):
        worker = self.worker(name, **options)
        try:
            yield worker
        finally:
            end(worker)

    def _dask(self, *words, log="scheduler", **environment):
        with open(self.folder / f"{log}.log", "w") as file:
            command = [sys.executable, "-P", "-m", "dask", *words, *LOOPBACK]
            options = {"cwd": self.folder, "env": os.environ | environment, "stderr": file}
            self.processes.append(psutil.Popen(command, stdout=subprocess.DEVNULL, **options))
        return self.processes[-1]


def end(process):
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children()]:
            member.kill()
    process.wait()


@contextmanager
def running_cluster(folder):
    cluster = Cluster(folder)
    try:
        cluster.start()
        yield cluster
    finally:
        for process in cluster.processes:
            end(process)
