"""Work for a real child process to do. It imports this module, so it stays free of Django."""

import errno
import os
import time

from planlift.progress import Stage


def prepare():
    pass


def process_id(progress):
    progress(Stage.DETECTING, 0.5)
    return os.getpid()


def crash(progress):
    os._exit(1)


def hang(progress):
    time.sleep(3600)


def fault(progress):
    raise KeyError("private detail")


def fill_the_disk(progress):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def refuse(kind, progress):
    raise kind("The reason.")
