"""A process that is killed cannot stop its children, so they watch for that themselves."""

import multiprocessing
import os
import threading


def end_with_parent() -> None:
    """Does nothing in a process that multiprocessing did not start."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()
