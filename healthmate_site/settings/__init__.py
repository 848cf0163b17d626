"""Django settings. Everything that an operator may change is read from the environment; see docs/hosting.md."""

from healthmate_site.settings.auth import *  # noqa: F403
from healthmate_site.settings.core import *  # noqa: F403
from healthmate_site.settings.product import *  # noqa: F403
from healthmate_site.settings.rest import *  # noqa: F403
from healthmate_site.settings.security import *  # noqa: F403
from healthmate_site.settings.workers import *  # noqa: F403
