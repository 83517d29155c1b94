import signal

import pytest

from disco_bus import AsyncClient, Client, Forbidden

QUESTION = ("ask", "operator", "Ship it?", "--as", "alice", "--choice", "ship", "--choice", "wait")


@pytest.fixture
def operator(watcher):
    with Client("operator") as client:
        yield client


def asked(operator):
    (question,) = operator.ping_read(wait=30)
    return question


@pytest.mark.parametrize(
    ("more", "answer", "outcome", "code"),
    [
        ((), "wait", "done", 0),
        (("--require", "ship"), "ship", "done", 0),
        (("--require", "ship"), "wait", "done", 4),
        (("--require", "ship"), "ship it later", "done", 4),
        (("--require", "ship"), "ship", "declined", 4),
    ],
)
def test_only_the_required_choice_exits_0(operator, spawn, more, answer, outcome, code):
    asker = spawn(*QUESTION, *more)
    question = asked(operator)
    operator.reply(question, answer, outcome=outcome)
    out, err = asker.communicate(timeout=30)

    assert question.choices == ["ship", "wait"]
    assert (asker.returncode, out) == (code, f"{answer}\n")
    assert "Answered by operator" in err


def test_a_timeout_withdraws_the_question(operator, cli):
    done = cli(*QUESTION, "--require", "ship", "--timeout", "0.1", code=3)

    question = operator.show(1)
    assert "withdrawn" in done.err
    assert question.state == "CANCELLED"
    assert question.expires_at
    assert operator.reply(1, "ship").kind == "note"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_withdraws_the_question(operator, spawn, number):
    asker = spawn(*QUESTION, "--require", "ship", "--timeout", "inf")
    question = asked(operator)
    asker.send_signal(number)

    assert asker.wait(30) == 128 + number
    assert operator.show(question).state == "CANCELLED"


def test_an_answer_that_beats_the_withdrawal_does_not_count(operator, spawn):
    asker = spawn(*QUESTION, "--require", "ship")
    question = asked(operator)
    asker.send_signal(signal.SIGSTOP)
    operator.reply(question, "ship")
    asker.send_signal(signal.SIGTERM)
    asker.send_signal(signal.SIGCONT)
    out, err = asker.communicate(timeout=30)

    assert (asker.returncode, out) == (143, "")
    assert "too late" in err


def test_a_required_choice_must_be_on_offer(operator, cli):
    assert "--choice" in cli(*QUESTION, "--require", "shop", code=2).err
    assert operator.inbox().total == 0


def test_read_shows_the_choices_and_that_a_token_cannot_answer(watcher, cli):
    cli("ping", *QUESTION[1:], "--discord-only")
    shown = cli("read", "--as", "operator").out

    assert 'Choices: "ship", "wait"' in shown
    assert "To answer" not in shown
    assert "Discord" in cli("reply", 1, "ship", "--as", "operator", code=1).err


async def test_the_async_client_offers_choices(bus):
    async with AsyncClient("a") as a, AsyncClient("operator") as operator:
        sent = await a.ping("operator", "Ship it?", choices=("ship", "wait"), discord_only=True)
        assert (sent.choices, sent.discord_only) == (["ship", "wait"], True)
        with pytest.raises(Forbidden):
            await operator.reply(sent, "ship")
