import time
from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from inference import embeddings
from knowledge.library.cards import install_cards
from knowledge.library.entries import Entry, RefusedError
from knowledge.library.files import read_file
from knowledge.library.storing import embed_a_batch, store, unembedded
from knowledge.library.updating import update_from_medlineplus


class Command(BaseCommand):
    help = "Add to the health library. Both actions are safe to repeat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        load = actions.add_parser("load", help="Load MedlinePlus XML (or its zip), JSON lines, Markdown or a PDF.")
        load.add_argument("file", type=Path)
        actions.add_parser("update", help="Download and load the current MedlinePlus health topics.")

    def handle(self, *args: Any, action: str, file: Path | None = None, **options: Any) -> None:
        try:
            if file:
                stored = store(read_file(file), origin=file.name, progress=self._reading)
            else:
                stored = update_from_medlineplus(progress=self._reading)
                self.stdout.write("Source: MedlinePlus, National Library of Medicine.")
        except RefusedError as error:
            raise CommandError(f"{error} The library is as it was.") from error
        self.stdout.write(f"Topics: {stored.written} written, {stored.unchanged} unchanged, {stored.removed} removed.")
        install_cards()
        self._embed()

    def _reading(self, entries: list[Entry]) -> Iterable[Entry]:
        return tqdm(entries, desc="Reading", unit=" topics", mininterval=1)

    def _embed(self) -> None:
        if embeddings.status() in ("preparing", "unavailable"):
            with suppress(CommandError):
                call_command("fetch_embedding_model")
        with tqdm(total=(total := unembedded().count()), desc="Indexing", unit=" passages", mininterval=1) as bar:
            while embeddings.status() == "ready" and (left := unembedded().count()):
                bar.update(total - left - bar.n)
                if not embed_a_batch():
                    time.sleep(0.2)  # A worker has the last batch.
            bar.update(total - unembedded().count() - bar.n)
        if embeddings.status() != "ready":
            self.stdout.write("There is no embedding model, so these topics are found by keyword until there is one.")
