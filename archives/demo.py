"""Gives the demo account a past, from which the ordinary code makes its memories and journal."""

import tomllib
from datetime import timedelta
from importlib.resources import files

from accounts.models import User
from archives.journal.writing import write_archive
from archives.report.questions import add_question
from archives.services.indexing import index_messages
from chat.models import Message
from chat.services.threads import import_thread


def add_demo_memories(*, user: User) -> None:
    script = tomllib.loads(files("archives").joinpath("data/demo.toml").read_text("utf-8"))[user.person.language]
    evening = user.person.now().replace(hour=19, minute=0)
    messages = [
        Message(role=role, text=text, at=evening - timedelta(days=days_ago))
        for days_ago, *texts in script["exchanges"]
        for role, text in zip(Message.Role, texts, strict=True)
    ]
    import_thread(user=user, title=script["title"], messages=messages)
    index_messages(user=user)
    add_question(actor=user, person=user.person, text=script["question"])
    for days_ago in range(30):
        write_archive(user=user, day=evening.date() - timedelta(days=days_ago))
