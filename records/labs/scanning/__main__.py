import resource
import sys
from pathlib import Path

from records.labs.reading.reports import Report
from records.labs.scanning.files import read_file
from records.labs.scanning.isolation import OUTCOME, UnreadableError

_MEMORY_BYTES = 2 * 2**30

if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))

outcome: Report | str
try:
    outcome = read_file(Path(sys.argv[1]), pages_into=Path(sys.argv[2]))
except UnreadableError as error:
    outcome = error.problem
sys.stdout.buffer.write(OUTCOME.dump_json(outcome))
