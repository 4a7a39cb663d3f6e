"""Django settings. Everything that differs between installations comes from the environment."""

from planlift.web.settings.accounts import *
from planlift.web.settings.api import *
from planlift.web.settings.applications import *
from planlift.web.settings.logs import *
from planlift.web.settings.places import *
from planlift.web.settings.security import *
from planlift.web.settings.storage import *
