"""Starting a module of ours in another process."""

import os
import subprocess
import sys
from typing import IO


def start_module(
    module: str, *arguments: str, stdout: IO[bytes] | int, quiet: bool, **environment: str
) -> subprocess.Popen[bytes]:
    """Its stdin is a pipe, which closes when we end, however we end. It should end then too."""
    # Not multiprocessing, whose spawn fails inside Textual and runs the caller's script again.
    path = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    return subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL if quiet else None,
        env={"OPENBLAS_NUM_THREADS": "1"} | dict(os.environ) | path | environment,
        start_new_session=True,
    )
