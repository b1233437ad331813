import pytest

from corpus_text.errors import InputError
from simplify.runs.for_editor import llm_rewrites
from simplify.systems.catalogue import llm_is_on
from simplify.systems.examples import Example
from simplify.systems.folders import default_folder
from simplify.systems.interface import simplify_lines
from simplify.systems.loading import load_simplifier
from simplify.systems.saved import save_model
from simplify.systems.trained import train
from simplify.words.vocabulary import Vocabulary

pytestmark = pytest.mark.django_db
LINE = "You must remit the rent within 5 days."
GOOD = "You must pay the rent within 5 days."
HARMFUL = "You must pay the rent within 50 days."
EXAMPLES = [
    Example("Remit the fee by post.", "Pay the fee by post.", "open"),
    Example("Remit the rent to the vault.", "Pay the rent to the vault.", "closed", True),
    Example("Dogs are prohibited.", "Dogs are not allowed.", "open"),
]


def simplify():
    return next(simplify_lines(load_simplifier("llm", None, restricted=False), [LINE])).text


def suggest(**options):
    return llm_rewrites(LINE, **{"level": 4, "vocabulary": None, "restricted": False} | options)


def test_it_is_off_until_the_operator_names_an_endpoint():
    assert not llm_is_on()
    with pytest.raises(InputError, match="is off"):
        suggest()


def test_the_prompt_holds_the_level_the_list_and_similar_open_pairs(model_server):
    save_model(train("llm", EXAMPLES), default_folder(), "llm")
    model_server.offers(HARMFUL, GOOD, LINE)
    assert llm_is_on()
    assert suggest(vocabulary=Vocabulary(["pay", "rent", "day", "within"])) == [GOOD]

    [sent] = model_server.received
    assert sent["path"] == "/v1/chat/completions"
    assert (sent["model"], sent["key"]) == ("small", "Bearer secret-key")
    instructions, *turns = (message["content"] for message in sent["messages"])
    assert all(part in instructions for part in ("grade 4", "day pay rent", "not know: remit"))
    assert turns == [EXAMPLES[0].original, '{"rewrites":["Pay the fee by post."]}', LINE]


def test_restricted_text_is_sent_only_on_the_operators_say(model_server, monkeypatch):
    save_model(train("llm", EXAMPLES), default_folder(), "llm")
    model_server.offers(GOOD)
    with pytest.raises(InputError, match="restricted"):
        suggest(restricted=True)
    assert not model_server.received

    monkeypatch.setenv("CORPUS_LLM_SEND_RESTRICTED", "yes")
    assert suggest(restricted=True) == [GOOD]
    assert "vault" in str(model_server.received)


@pytest.mark.parametrize(
    ("content", "finish_reason", "wanted"),
    [
        (f'```json\n{{"rewrites": ["{GOOD}"]}}\n```', "stop", GOOD),
        ('{"rewrites": [7, "You must pay\\nthe rent within 5 days."]}', "stop", GOOD),
        (f'{{"rewrites": ["{HARMFUL}"]}}', "stop", LINE),
        (f'{{"rewrites": ["{GOOD}"]}}', "length", LINE),
        ('{"rewrites": "Pay."}', "stop", LINE),
        ('{"rewrites": [""]}', "stop", LINE),
        ("I cannot help with that.", "stop", LINE),
        (None, "content_filter", LINE),
    ],
)
def test_only_a_sound_answer_replaces_the_line(model_server, content, finish_reason, wanted):
    model_server.says(content, finish_reason)
    assert simplify() == wanted


def test_it_waits_as_long_as_a_rate_limit_asks(model_server):
    model_server.replies += [(429, {"Retry-After": "7"}, ""), (503, {}, "")]
    model_server.offers(GOOD)
    assert simplify() == GOOD
    assert model_server.waits == [7, 2]


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((429, {}, ""), "limiting requests", 4),
        ((429, {"Retry-After": "3600"}, ""), "limiting requests", 1),
        ((401, {}, "secret-key is wrong"), "HTTP 401", 1),
        ((307, {"Location": "/elsewhere"}, ""), "HTTP 307", 1),
        ((200, {}, "<html>"), "not a chat completion", 4),
        ((200, {}, '{"choices": []}'), "not a chat completion", 4),
        ((200, {}, '{"choices": [{"message": {"content": [1]}}]}'), "not a chat completion", 4),
    ],
)
def test_a_failing_endpoint_is_reported_and_never_passes_for_no_change(
    model_server, reply, message, requests
):
    model_server.replies.append(reply)
    with pytest.raises(InputError, match=message) as raised:
        simplify()
    assert "secret-key" not in str(raised.value)
    assert len(model_server.received) == requests


def test_the_editor_does_not_wait_for_a_second_time_out(model_server, monkeypatch):
    monkeypatch.setenv("CORPUS_LLM_TIMEOUT", "0.2")
    model_server.replies.append(None)
    with pytest.raises(InputError, match="did not answer"):
        suggest()
    assert model_server.waits == []
