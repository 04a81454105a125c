import numpy as np
import pytest

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.nfg import write_nfg
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.reading import read_nfg

HEAD = 'NFG 1 R "Café \\"A\\"" { "Ann" "Bo" }\n'
PAYOFFS = HEAD + "{ 2 3 }\n1/3 -2 0 0 .5 1e2 1/3 -2 7 8 0 0"
OUTCOMES = (
    HEAD + '{ { "up" "{ }" } { "a" "b" "c" } } "a note"\n'
    '{ { "" 1/3, -2 } { "x" 0.5 100 } { "" 7,8 } }\n1 0 2 1 3 0'
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.nfg"


@pytest.mark.parametrize("text", [PAYOFFS, OUTCOMES])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_both_forms(path, text, encoding):
    path.write_text(text, encoding=encoding, newline="\r\n")
    game = read_nfg(path)
    assert game.payoffs.tolist() == [[[1 / 3, 0.5, 7], [0, 1 / 3, 0]], [[-2, 100, 8], [0, -2, 0]]]
    assert (game.title, game.players) == ('Café "A"', ("Ann", "Bo"))


@pytest.mark.parametrize("label", ['say "hi"', "a\\", "Würmeln\r\n虫", "", "}", "★☆→←±§¶†‡" * 9, "\x1b\x07"])
def test_round_trip(path, label):
    rng = np.random.default_rng(0)
    payoffs = rng.normal(size=(3, 2, 1, 3)) * 10.0 ** rng.integers(-290, 290, (3, 2, 1, 3))
    payoffs[0, 0, 0] = 1 / 3, 0.1 + 0.2, 5e-324
    game = NormalFormGame(payoffs, [[label, "b"], [label], [1, 2, 3]], [label, "B", "C"], label)
    write_nfg(game, path)
    back = read_nfg(path)
    assert (back.payoffs == payoffs).all() and "1/3" in path.read_text(encoding="utf-8")
    assert (back.actions, back.players, back.title) == (game.actions, game.players, game.title)


@pytest.mark.parametrize("text", [PAYOFFS, OUTCOMES])
def test_a_file_cut_short_anywhere_is_refused(path, text):
    for length in range(len(text)):
        path.write_text(text[:length], encoding="utf-8")
        with pytest.raises(WurmelnError, match="expected"):
            read_nfg(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("EFG 2 R", "expected 'NFG'"),
        (HEAD + "{ 99999999999 2 }", "line 2: expected a number of actions"),
        (HEAD + "{ 2 }", "names 2 players"),
        (HEAD + "{ 0 2 }", "at least one action"),
        (HEAD + "{ 1 1 } 1/0 2", "expected a payoff"),
        (HEAD + "{ 1 1 } 1e999999999 2", "finite"),
        (HEAD + "{ 1 1 } nan 2", "expected a payoff"),
        (HEAD + "{ 1 1 } 1,5", "expected a payoff"),
        (HEAD + "{ 1 1 } 1 2 3", "expected the end"),
        (HEAD + '{ 1 1 } { { "" 1 2 } } 2', "outcome's number"),
        (HEAD + '{ 1 1 } { { "" 1,5 2 } } 1', "expected '}'"),
    ],
)
def test_absurd_files(path, text, cause):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(WurmelnError, match=cause):
        read_nfg(path)


def test_a_missing_file(path):
    with pytest.raises(WurmelnError, match="cannot read"):
        read_nfg(path)


def test_the_command(path, run, ask):
    write_nfg(NormalFormGame([[[0, -1], [1, -10]], [[0, 1], [-1, -10]]], [["swerve", "stay"]] * 2), path)
    assert "may have others" in run("game", path)[1]
    printed = run("game", path, "--all")[1]
    assert "swerve: 0.9, stay: 0.1" in printed and "All 3 extreme" in printed
    assert ask(f"game {path} --all")["equilibria"][-1]["mixes"] == [[0.9, 0.1]] * 2


@pytest.mark.parametrize("label", ["€5", "£", "é", "½ ×", "Ω"])
def test_short_utf8_is_not_garbled(path, label):
    path.write_text(f'NFG 1 R "" {{ "A" "B" }} {{ {{ "{label}" }} {{ "b" }} }} 1 2', encoding="utf-8")
    assert read_nfg(path).actions[0] == (label,)


def test_only_labels_that_gambit_reads_are_written(path):
    labels = ["a\\", " a  b\t", "a b", "€5", "", 'x\\"y', "c\\d", "c\\\\d"]
    write_nfg(NormalFormGame(np.zeros((2, 8, 1)), [labels, ["z"]], ["Zoë", "Zoe"], "Würmeln"), path)
    head, actions, comment, *_ = path.read_text(encoding="ascii").splitlines()
    assert head == 'NFG 1 R "Wurmeln" { "Zoe" "Zoe_2" }'
    assert actions == r'{ { "a/" "a b" "a b_3" "EUR5" "_5" "x/\"y" "c\d" "c/\d" } { "z" } }'
    assert "\\" not in comment and comment.count('"') == 2
    assert read_nfg(path).actions[0] == tuple(labels)


def test_no_label_is_the_number_of_a_later_action(path):
    write_nfg(NormalFormGame(np.zeros((2, 4, 3)), [[3, 4, 5, "X"], [0, 1, 3]]), path)
    assert '{ { "03" "04" "5" "X" } { "0" "1" "3" } }' in path.read_text()
    assert read_nfg(path).actions[0] == ("3", "4", "5", "X")


def test_a_label_that_was_edited_in_the_file_is_believed(path):
    write_nfg(NormalFormGame(np.zeros((2, 1, 1)), [["€5"], ["b"]]), path)
    path.write_text(path.read_text().replace("EUR5", "five"))
    assert read_nfg(path).actions == (("five",), ("b",))


@pytest.mark.parametrize("comment", ["labels=", "labels=[1, 2, 3]", "labels=[1, [2], [[3]]]", "labels=7"])
def test_any_other_comment_is_passed_over(path, comment):
    path.write_text(f'{HEAD}{{ 1 1 }} "{comment}" 1 2', encoding="utf-8")
    assert read_nfg(path).players == ("Ann", "Bo")
