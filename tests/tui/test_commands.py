"""The command line, and the manual's examples."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest

from engine.common.folders import config_path, database_path
from engine.game.rules import rules_named
from engine.game.saved_tables import save_table
from engine.learning.methods import control_methods, prediction_methods
from tests.engine.player import sit
from tests.engine.published import book_action
from tests.engine.strategies import play_out
from tui.arguments import build_parser
from tui.cli import run
from tui.keys import DEFAULT_KEYS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = list(build_parser()._subparsers._group_actions[0].choices)


@pytest.mark.parametrize(
    ("line", "keys", "state_keys"),
    [
        ("predict --episodes 1k", "episodes seconds seed", "value stderr visits exact"),
        (
            "train --epsilon 0.2 --episodes 9",
            "episodes seconds settled expected_return win_rate",
            "action q decided",
        ),
        ("solve --rules european", "seconds expected_return", "action value q code"),
        ("replay --player a,k --dealer '9 9'", "result", ""),
        ("advise --player 8,8 --dealer a", "action q", ""),
        ("simulate --episodes 1", "episodes seconds mean_return stderr win_rate seed", ""),
        ("stats", "hands decisions mistakes", ""),
    ],
)
def test_json_has_the_promised_keys(command, line, keys, state_keys):
    data = command(f"{line} --json")
    assert set(keys.split()) <= set(data)
    if state_keys:
        assert len(data["states"]) == (380 if "european" in line else 280)
        assert all({"hand", "dealer", *state_keys.split()} <= set(s) for s in data["states"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "needs a terminal"),
        ("--player A,A,A", "two cards"),
        ("--rules downtown solve", "after the command"),
        ("frobnicate", "invalid choice"),
        ("predict --episodes lots", "'lots'"),
        ("predict --plot 1", "'1' is not a card"),
        ("predict --show 5,7,soft", "5,7,soft"),
        ("predict --policy stick-22", "4 to 21"),
        ("train --epsilon nan", "epsilon must be"),
        ("train --method greedy", "unknown method"),
        ("train --method off-policy --alpha 0.1", "no alpha"),
        ("train --out nowhere/chart.csv", "no folder"),
        ("solve --out chart.xlsx", "must end in .csv"),
        ("train --env FrozenLake-v1 --out policy.csv", "must end in .json"),
        ("simulate --threads 0", "threads must be"),
        ("replay --player T,9 --dealer T,8 --actions fold", "unknown move 'fold'"),
        ("replay --player T,9 --dealer T,8 --actions stand --bet -1", "the bet must be"),
        ("advise --player T,9,8 --dealer 2", "over 21"),
        ("grade [bold]chart[/].csv", "[bold]chart[/].csv"),
        ("compare a b c d e", "1 to 4"),
        ("solve --figure policy", "add --out"),
        ("solve --rules european --figure overview --out a.png", "choose from policy"),
        ("compare --out race.xls", ".csv or .json"),
    ],
)
def test_bad_input_gets_one_message(command, line, cause):
    assert cause in command(line, status=2)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[keys]\nhit = j\n", "line 2"),
        ("[keys]\nhti = 'j'\n", "did you mean hit"),
        ("[keys]\nhit = 'jj'\n", "keys.hit"),
        ("[keys]\nhit = 'q'\n", "both quit and hit"),
        ("hit = 'j'\n", "under [keys]"),
    ],
)
def test_a_bad_config_names_its_line_or_key(command, home, config, cause):
    home.mkdir()
    config_path().write_text(config)
    assert cause in command("", status=2)


def test_money_is_exact(command):
    line = "replay --rules single-deck --player A,T --dealer 9,9 --bet 7"
    assert command(f"{line} --json")["result"] == 8.4 and "+8.40" in command(line)


def test_a_file_is_replaced_only_by_force(command):
    Path("chart.csv").write_text("mine")
    assert "--force" in command("solve --out chart.csv", status=2)
    assert Path("chart.csv").read_text() == "mine"
    command("solve --out chart.csv --force")
    assert command("grade chart.csv --json")["mistakes"] == []


@pytest.mark.parametrize(
    ("env", "file"),
    [
        ("Blackjack-v1", "a.csv"),
        ("FrozenLake-v1", "a.json"),
        ("BlackjackTUI-v0 --rules european", "a.json"),
    ],
)
def test_a_policy_saved_in_an_environment_plays_there_only(command, env, file):
    command(f"train --env {env} --episodes 200 --out {file}")
    assert command(f"predict --env {env} --episodes 9 --policy {file} --json")["policy"] == file
    assert file in command(f"predict --env FrozenLake8x8-v1 --policy {file}", status=2)


def test_the_reported_seed_repeats_a_run(command):
    first = command("predict --episodes 1k --json")
    assert (
        command(f"predict --episodes 1k --seed {first['seed']} --json")["states"] == first["states"]
    )


def test_figure_5_2_is_the_books_or_marks_where_it_is_not(command):
    states = command("figure 5.2 --seed 1 --json")["states"]
    assert [state["action"] for state in states] == list(map(book_action, states))
    assert "run until it settled" in command("figure 5.2 --seed 1")
    assert re.search(
        r"\(marked !\): hard", command("figure 5.2 --method exploring-starts --seed 1")
    )


def test_stats_judges_what_the_app_left_unjudged(command):
    sitting, history = sit(database_path())
    decisions = 0
    for seed in range(20):
        sitting.deal()
        decisions += len(play_out(sitting, random.Random(seed)).moves)
    history.database.close()
    stats = command("stats --json --out hands.csv")
    assert (stats["hands"], stats["decisions"]) == (20, decisions) and stats["mistakes"] > 0
    assert len(Path("hands.csv").read_text().splitlines()) == 21
    assert "Costliest habits" in command("stats")
    assert command("stats --rules downtown --json")["hands"] == 0


def test_bash_completion_knows_the_commands_and_presets(command):
    script = command("completion bash")
    assert all(word in script for word in [*COMMANDS, "vegas-strip", "exploring-starts"])


@pytest.mark.parametrize("name", COMMANDS)
def test_help_ends_with_an_example_that_parses(name, capsys):
    with pytest.raises(SystemExit):
        run([name, "--help"])
    program, *example = shlex.split(capsys.readouterr().out.splitlines()[-1])
    assert program == "blackjack-tui" and build_parser().parse_args(example).command == name


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "block",
    [block for page in PAGES for block in blocks(page, "sh") if block.startswith("blackjack-tui")],
    ids=lambda block: block[14:40],
)
def test_the_manuals_commands_run(command, block):
    for line in block.splitlines():
        assert command(line.removeprefix("blackjack-tui")).strip()


def test_the_manuals_python_runs(capsys):
    exec("\n".join(block for page in PAGES for block in blocks(page, "python")), {})
    assert "house edge off the top: 0.3" in capsys.readouterr().out


def test_the_manuals_links_lead_to_its_pages_and_headings():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", text):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8").lower())
                anchors = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert anchor in anchors, (page.name, file, anchor)


def test_the_manuals_files_are_valid_and_its_keys_complete(command, home):
    [rules], [config] = (
        blocks(ROOT / "docs/rules.md", "toml"),
        blocks(ROOT / "docs/keys.md", "toml"),
    )
    Path("club.toml").write_text(rules)
    home.mkdir()
    config_path().write_text(config)
    assert "needs a terminal" in command("--rules club.toml", status=2)
    manual = (ROOT / "docs/keys.md").read_text(encoding="utf-8")
    assert all(f"`{action}`" in manual for action in DEFAULT_KEYS if not action.endswith("_tab"))


def test_out_is_repeatable_and_an_agent_resumes(command):
    command("train --method sarsa --episodes 900 --seed 1 --out a.npz --out a.csv --out a.json")
    assert json.loads(Path("a.json").read_text())["episodes"] == 900
    assert command("grade a.csv --json")["mistakes"]
    resumed = command("train --resume a.npz --episodes 100 --out a.npz --force --json")
    unbroken = command("train --method sarsa --episodes 1k --seed 1 --json")
    assert resumed["states"] == unbroken["states"]
    assert "own rules" in command("train --resume a.npz --rules downtown", status=2)
    assert "not an agent" in command("train --resume a.csv --out b.csv", status=2)
    assert "two .csv files" in command("train --out b.csv --out c.txt", status=2)


@pytest.mark.parametrize(
    ("name", "methods"), [("train", control_methods), ("predict", prediction_methods)]
)
def test_help_names_every_method(name, methods, capsys, monkeypatch):
    """The help may not import the registry, which would load numpy."""
    monkeypatch.setenv("COLUMNS", "300")
    with pytest.raises(SystemExit):
        run([name, "--help"])
    assert set(methods()) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("figure 5.1 --episodes 20k", "After 20,000 episodes"),
        ("figure 5.3 --episodes 10", "Weighted importance sampling"),
        ("train --epsilon 0.2 --episodes 99 --figure learning", "Win rate"),
        ("compare sarsa --seeds 1 --episodes 1", "RMS error of Q"),
    ],
)
def test_out_draws_a_figure_beside_the_numbers(command, line, shown):
    command(f"{line} --out a.svg --out a.json")
    assert shown in Path("a.svg").read_text(encoding="utf-8")
    assert json.loads(Path("a.json").read_text(encoding="utf-8"))["rules"] == "textbook"


def test_predict_saves_flat_rows(command):
    data = command("predict --episodes 5k --out v.csv --json")
    header, *rows = Path("v.csv").read_text(encoding="utf-8").splitlines()
    assert header == "total,dealer,usable_ace,pair,hand,value,stderr,visits,exact"
    assert rows[129].startswith(f"16,1,False,False,hard 16,{data['states'][129]['value']},")


def test_a_report_names_its_epsilon(command):
    assert ", ε 1..0.1, " in command("train --method sarsa --epsilon 1..0.1 --episodes 9")
    assert ", ε 0.1, " in command("train --method q-learning --env FrozenLake-v1 --episodes 9")
    assert "ε" not in command("train --method exploring-starts --episodes 9")


def test_solve_leads_with_the_chart_and_takes_a_saved_table(command):
    save_table("ours", rules_named("european decks=infinite"))
    text = command("solve --rules Ours")
    assert "on european decks=infinite" in text
    assert text.index(" S  S  S") < text.index("+.6") < text.index("Expected return")
