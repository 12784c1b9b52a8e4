import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MESSAGES = ["survived 5y, p(20y)?", "7 of 5", "sample 1,250,000, 90% CI"]


def ballpark(*arguments, stdin=b"", **options):
    return subprocess.run(
        [sys.executable, "-m", "bot", "ask", *arguments],
        input=stdin,
        capture_output=True,
        check=False,
        **options,
    )


def test_one_message():
    run = ballpark(MESSAGES[0])
    assert (run.returncode, run.stdout.decode().splitlines()[0]) == (0, "25%")


def test_a_refusal_exits_1_and_points_at_the_spot():
    run = ballpark("sample 2,5")
    assert run.returncode == 1
    assert "  sample 2,5\n         ^^^\nTry: sample 2.5" in run.stdout.decode()


def test_json_has_a_line_for_each_message_however_the_file_was_saved():
    clean = ballpark("--json", stdin="\n".join(MESSAGES).encode()).stdout
    saved = ballpark("--json", stdin=("\ufeff" + "\r\n\r\n \r\n".join(MESSAGES) + "\r\n").encode()).stdout
    first, second, third = map(json.loads, clean.splitlines())
    assert saved == clean
    assert (first["model"], first["answers"]) == (
        "lindy",
        [{"kind": "probability", "values": [0.25], "unit": None}],
    )
    assert (second["ok"], second["suggestions"]) == (False, ["5 of 7"])
    assert third["answers"][0]["values"] == pytest.approx([125_000, 12_500_000])


def test_each_line_may_follow_the_earlier_message_but_never_another_line():
    run = ballpark("--json", "--after", MESSAGES[0], stdin=b"what if survived 10y\nand 50y?")
    readings = [json.loads(line)["reading"] for line in run.stdout.splitlines()]
    assert readings == ["survived 10y, p(20y)", "survived 5y, p(50y)"]
    assert not json.loads(
        ballpark("--json", stdin=f"{MESSAGES[0]}\nand 50y?".encode()).stdout.splitlines()[1]
    )["ok"]


def test_the_earlier_message_needs_an_answer():
    run = ballpark("--after", "7 of 5", "median?")
    assert (run.returncode, b"more outcomes than trials" in run.stderr) == (1, True)


def test_a_guess_exits_1_and_shows_each_reading_with_its_number():
    run = ballpark("survived 5y, chance it zorks by 2030", "--now", "2027-01-01")
    assert run.returncode == 1
    assert "Try: survived 5y, p(ends by 1 Jan 2030)\n  37.5%: " in run.stdout.decode()


def test_now_is_the_present():
    run = ballpark("--json", "--now", "2008-01-01", "running since 2000, median")
    assert json.loads(run.stdout)["answers"] == [{"kind": "quantity", "values": [16], "unit": "years"}]


def test_why_and_chart(tmp_path):
    run = ballpark("--why", "--chart", str(tmp_path / "chart.png"), MESSAGES[0])
    assert all(
        f"\n{title}: " in run.stdout.decode() for title in ("Working", "Assumes", "Misleads", "On real data")
    )
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_typed_text_cannot_drive_the_terminal():
    assert b"\x1b" not in ballpark("sample \x1b[2J 2,5").stdout


def test_a_simple_answer_loads_no_heavy_library():
    script = "import sys; from bot.cli import main; main(['ask', 'survived 5y, p(20y)']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"pint", "scipy", "matplotlib", "discord", "sqlalchemy"}.isdisjoint(loaded)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_prompt_answers_and_remembers(tmp_path):
    keyboard, terminal = os.openpty()
    environment = os.environ | {"XDG_STATE_HOME": str(tmp_path), "HOME": str(tmp_path), "TERM": "dumb"}
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "ask"], stdin=terminal, stdout=subprocess.PIPE, env=environment
    ) as chat:
        os.write(keyboard, f"{MESSAGES[0]}\nand 50y?\nhow does this work?\nquit\n".encode())
        shown = chat.communicate(timeout=60)[0].decode()
    os.close(keyboard)
    os.close(terminal)
    assert all(part in shown for part in ("25%", "> survived 5y, p(50y)\n10%", "How often"))
    assert MESSAGES[0] in next(tmp_path.rglob("history")).read_text()


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT],
        capture_output=True,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    sources = (path for package in ("bot", "grammar") for path in (ROOT / package).rglob("*.*"))
    assert {
        path.relative_to(ROOT).as_posix() for path in sources if path.parent.name != "__pycache__"
    } <= packed
    assert ballpark(MESSAGES[0], cwd=tmp_path / "site").stdout.startswith(b"25%")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("message", ["sample £50, p(over €80)", "sample 2½"])
def test_piped_input_that_is_not_utf_8_is_refused(message, encoding):
    run = ballpark(stdin=message.encode(encoding))
    assert (run.returncode, run.stdout) == (1, b"")
    assert b"isn't UTF-8" in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="arguments are not bytes there")
def test_an_argument_that_is_not_utf_8_is_refused():
    run = ballpark("sample 2½".encode("cp1252"), env=os.environ | {"PYTHONUTF8": "1"})
    assert (run.returncode, run.stdout) == (1, b"")
    assert b"isn't UTF-8" in run.stderr
