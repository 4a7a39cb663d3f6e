"""What is logged, and in what form."""

from planlift.web import logs as _logs

LOGGING = _logs.configuration()
