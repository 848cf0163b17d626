"""Runs the examples of docs/api.md. A comment that ends one is text that it must print."""

import re
import subprocess
from pathlib import Path

from records.models import Reading

GUIDE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)


def promise_of(example):
    return "".join(re.findall(r"^# (.*)\n\Z", example, re.MULTILINE))


def test_it_runs_every_example_of_the_guide(host, owner, monkeypatch, capsys):
    account = {"SITE": f"http://{host}", "EMAIL": owner.email, "PASSWORD": "correct horse battery"}
    for name, value in (account | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}).items():
        monkeypatch.setenv(name, value)
    shell, [python] = examples("sh"), examples("python")
    assert GUIDE.count("```") == 2 * (len(shell) + 1)

    script = "".join(f"{example}echo '<end>'\n" for example in shell) + 'printf %s "$TOKEN"'
    ran = subprocess.run(["sh", "-eu", "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    *outputs, token = ran.stdout.split("<end>\n")
    for example, output in zip(shell, outputs, strict=True):
        assert promise_of(example) in output

    monkeypatch.setenv("TOKEN", token)
    exec(python, {})
    assert promise_of(python) in capsys.readouterr().out
    assert list(Reading.objects.filter(metric="steps").values_list("value", flat=True)) == [8412]
    assert Reading.objects.filter(metric="sleep").count() == 1
