"""What the tests share."""

from .build import *  # noqa: F403
from .fakes import fake, fake_driver  # noqa: F401
from .world import new_world  # noqa: F401
