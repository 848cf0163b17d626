"""An account to look around in."""

import secrets
import tomllib
from importlib.resources import files
from itertools import count, cycle

from django.db import transaction

from accounts.languages import speaking
from accounts.models import User
from accounts.services.profile import update_profile
from accounts.services.signup import create_account
from agent.family.demo import add_demo_mother
from archives.demo import add_demo_memories
from care.demo import add_demo_care
from care.planning.demo import add_demo_plan
from chat.models import Message
from chat.services.threads import append_message, start_thread
from records.demo import add_demo_readings
from records.labs.demo import add_demo_labs
from voice.diary.demo import add_demo_voice_diary


@transaction.atomic
def create_demo_account(*, language: str, timezone: str | None = None) -> tuple[User, str]:
    """The user and their password. Always a new account, since one named "demo" may be somebody's own."""
    script = tomllib.loads(files("agent").joinpath("data/demo.toml").read_text("utf-8"))[language]
    password = secrets.token_urlsafe(9)
    user = create_account(
        username=_free_name(), password=password, language=language, timezone=timezone or script["timezone"]
    )
    with speaking(user.person):
        update_profile(actor=user, person=user.person, welcomed=True, **script["profile"])
        thread = start_thread(user=user, title=script["title"])
        for role, text in zip(cycle(Message.Role), script["messages"]):
            append_message(thread=thread, role=role, text=text)
        add_demo_readings(user=user)
        add_demo_labs(user=user)
        add_demo_memories(user=user)
        add_demo_care(user=user)
        add_demo_plan(user=user)
        add_demo_mother(user=user)
        add_demo_voice_diary(user=user)
    return user, password


def _free_name() -> str:
    names = ("demo" if number == 1 else f"demo{number}" for number in count(1))
    return next(name for name in names if not User.objects.filter(username=name).exists())
