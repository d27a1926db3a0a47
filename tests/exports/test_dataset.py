import json

import pytest
from play_script import Chair
from vault_game import ANN, BOB, GM, played

from solo_ocean.export import repetition
from solo_ocean.export.formats import Style, find_format, write_card
from solo_ocean.kernel.errors import Problem
from solo_ocean.kernel.words import tokens

render = find_format("dataset").render


def rows(session, **style):
    return [json.loads(row) for row in render(session, Style(**style)).splitlines()]


def test_a_row_holds_only_what_its_seat_had_heard_by_then():
    gm, ann, bob, *_ = found = rows(played())
    assert [row["seat"] for row in found] == [GM, ANN, BOB, ANN, BOB]
    assert [row["seat"] for row in found if "Swordfish" not in json.dumps(row)] == [ANN, ANN]
    assert [message["role"] for message in bob["messages"]] == ["system", "user", "assistant"]
    _, user, assistant = (message["content"] for message in bob["messages"])
    assert "(In private) GM: Say Swordfish twice." in user and "Ann: I turn dial 0." in user
    assert user.endswith("Try the door, or say Swordfish.") and "dial 1" not in user
    assert assistant == "I turn dial 1. It clicks."
    assert [json.loads(row["state"])["gauges"][0]["value"] for row in (gm, ann, bob)] == [0, 0, 1]


def test_a_row_says_who_really_wrote_it():
    said = [(row["author"], row["model"], row["supplied"], row["seed"]) for row in rows(played())]
    assert said[:2] == [("oracle", "", 0, 987654), ("model", "tiny", 6, 987654)]
    chair = Chair().until("floor")
    chair.type("A zeppelin\u2028lands, {name}.")
    (own,) = [row for row in rows(chair.session) if row["author"] == "human"]
    assert own["messages"][-1]["content"] == "A zeppelin\u2028lands, {name}."
    assert (own["seed"], own["ending"]) == (-1, "")


def test_every_row_has_the_same_columns_of_the_same_plain_types(whole, half):
    found = rows(whole) + rows(half, story_only=True) + rows(played(), annotate=True)
    (shape,) = {tuple((name, type(value)) for name, value in row.items()) for row in found}
    assert {kind for name, kind in shape if name != "messages"} == {str, int, bool}
    assert all(message["content"] for row in found for message in row["messages"])
    assert max(sum(tokens(message["content"]) for message in row["messages"]) for row in found) < 4096


def test_the_card_counts_what_is_in_the_folder(tmp_path):
    for name, session in (("a", played()), ("b", played(2))):
        (tmp_path / f"{name}.jsonl").write_text(render(session), "utf-8")
    write_card(tmp_path)
    card = (tmp_path / "README.md").read_text("utf-8")
    assert "2 games of Vault, as 7 chat samples" in card
    assert "Seeds: 987654.\nEndings: 1 in and 1 unfinished." in card
    assert "| tiny | 6 | 24% |\n| The built-in oracle | 1 | – |" in card
    assert [column for column in rows(played())[0] if f"`{column}`" not in card] == []


def card_of(folder, *games):
    (row, *_) = rows(played())
    for number, replies in enumerate(games):
        made = (json.dumps(row | {"messages": [{"role": "assistant", "content": one}]}) for one in replies)
        (folder / f"{number}.jsonl").write_text("\n".join(made), "utf-8")
    write_card(folder)
    return (folder / "README.md").read_text("utf-8")


def test_the_card_measures_what_a_held_out_game_would_share(tmp_path):
    card = card_of(tmp_path, ["It leaks. We run.", "Hush!", "Hush!"], ["It leaks. We swim.", "hush.", "No. Go."])
    assert "| Whole replies | 40% |\n| Sentences | 50% |" in card and "partly measure memory" in card
    card = card_of(tmp_path, ["It leaks.", "It leaks."], ["We swim."])
    assert "| Sentences | 0% |" in card and "partly measure memory" not in card


def test_one_game_is_not_said_to_split(tmp_path):
    card = card_of(tmp_path, ["It leaks."])
    assert "can't be split" in card and "| Sentences" not in card


def test_a_large_batch_is_measured_on_a_fair_sample(monkeypatch):
    monkeypatch.setattr(repetition, "MOST_KEPT", 2000)
    measured = repetition.Repetition()
    for game in range(20):
        measured.add([f"pair {game // 2} {n}" for n in range(250)] + [f"own {game} {n}" for n in range(750)])
    assert measured.sampled and measured.shared == pytest.approx(0.25, abs=0.04)


@pytest.mark.parametrize("content", [b"{", b'{"format": "solo-ocean"}', b"[]", b"\xff"])
def test_a_stray_file_is_named(tmp_path, content):
    (tmp_path / "stray.jsonl").write_bytes(content)
    with pytest.raises(Problem, match=r"stray\.jsonl"):
        write_card(tmp_path)


def test_a_readme_of_the_users_own_is_not_replaced_by_the_card(tmp_path):
    (tmp_path / "README.md").write_text("My notes.")
    with pytest.raises(Problem, match="left alone"):
        write_card(tmp_path)
    assert (tmp_path / "README.md").read_text() == "My notes."


def test_an_unfinished_games_numbers_do_not_count_hidden_answers(half):
    numbers = [row["number"] for row in rows(half)]
    shown = rows(half, secrets=True)
    counted, real = list(range(1, len(numbers) + 1)), [row["number"] for row in shown]
    assert counted != real and numbers == (counted if half.game.key == "astronauts" else real)
    assert [half.history.prose(row["number"]) for row in shown] == [row["messages"][-1]["content"] for row in shown]
