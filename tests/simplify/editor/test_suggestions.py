from hits.campaigns.lifecycle import launch
from hits.models import Advice
from simplify.systems.folders import default_folder
from simplify.systems.learned import Learned, Rule
from simplify.systems.saved import save_model
from tests.factories import LEASE, SIMPLE_LEASE, client_of, make_document, run_jobs
from tests.hits.crowd import make_draft
from tests.simplify.systems.conftest import model_server  # noqa: F401

JOINED = "The office is closed on Sundays; you can apply online."


def marked(writer, text, **question):
    (report,) = writer.post("suggestions/marks/", {"lines": [{"text": text}], **question})
    return [text[mark["start"] : mark["end"]] for mark in report["marks"]]


def help_with(writer, text, word, **question):
    start = text.index(word)
    question |= {"text": text, "start": start, "end": start + len(word)}
    return writer.post("suggestions/words/", question)


def test_words_are_marked_by_the_list_or_by_difficulty(writer):
    text = "  🏠 The tenant must remit the rent prior to May."
    own = writer.upload("vocabulary", "tenant\nremit").json()["id"]

    assert marked(writer, text) == ["tenant", "remit", "prior to"]
    assert marked(writer, text, vocabulary=own) == ["rent", "prior to"]
    assert marked(writer, text, use_list=False, max_difficulty=0.37) == ["remit", "prior to"]


def test_a_changed_or_dropped_fact_is_reported(writer):
    texts = [SIMPLE_LEASE[2], SIMPLE_LEASE[2].replace("21", "30"), ""]
    lines = [{"text": text, "original": LEASE[2]} for text in texts]

    kept, changed, dropped = writer.post("suggestions/marks/", {"lines": lines})

    assert kept["findings"] == []
    assert "21 days" in changed["findings"][0]["message"]
    assert dropped["findings"]


def test_the_model_warns_of_a_wrong_word_and_its_absence_is_reported(
    writer, with_model, monkeypatch, tmp_path
):
    def warning():
        line = {"original": "Stop if you are pregnant.", "text": "Stop if you are tired."}
        return writer.post("suggestions/marks/", {"lines": [line]})[0]["findings"][0]["message"]

    assert "“pregnant”" in warning()
    monkeypatch.setenv("CORPUS_MODELS_DIR", str(tmp_path))
    assert "lacks its meaning model" in warning()


def test_a_word_gets_substitutes_and_the_explanation_from_the_writers_glossary(writer):
    glossary = writer.upload("glossary", "remit: send money").json()["id"]

    found = help_with(writer, LEASE[0], "remit", glossary=glossary)

    assert found["substitutes"][0]["text"] == "pay"
    assert found["explanations"][0]["edit"]["replacement"] == "remit (send money)"


def test_learned_rules_feed_the_substitutes(writer):
    def offered():
        return [s["text"] for s in help_with(writer, LEASE[0], "remit")["substitutes"]]

    assert "bring" not in offered()
    rule = Rule("word", "remit", "bring", 0.8, 50, 50, [])
    save_model(Learned([rule], {}), default_folder(), "lexical")
    assert "bring" in offered()


def test_without_the_models_plain_splits_work_and_the_page_says_how_to_get_more(writer):
    (found,) = writer.post("suggestions/sentences/", {"texts": [JOINED]})
    assert found["suggestions"][0]["sentences"] == [
        "The office is closed on Sundays.",
        "You can apply online.",
    ]
    page = client_of(writer.user).post("/editor/", {"text": JOINED}, follow=True)
    assert "corpus fetch_models" in page.text


def test_with_the_parser_a_sentence_gets_rewrites_and_hints(writer, with_parser):
    texts = ["The forms are checked by the clerk.", ", and ".join(LEASE).replace(".,", ","), ""]
    passive, long, empty = writer.post("suggestions/sentences/", {"texts": texts})

    assert passive["suggestions"][0]["sentences"] == ["The clerk checks the forms."]
    assert "split" in long["hints"] and "split" not in passive["hints"]
    assert empty == {"suggestions": [], "hints": []}


def test_a_long_sentence_is_marked_even_if_it_has_no_split(writer):
    (found,) = writer.post(
        "suggestions/sentences/", {"texts": ["Pay the very " + "big " * 25 + "fee."]}
    )

    assert found == {"suggestions": [], "hints": ["split"]}


def test_with_the_meaning_model_missing_nothing_is_offered_and_the_menu_says_why(
    writer, with_model, monkeypatch, tmp_path
):
    monkeypatch.setenv("CORPUS_MODELS_DIR", str(tmp_path))

    found = help_with(writer, "We utilize it.", "utilize")

    assert "lacks its meaning model" in found["note"]
    assert not any(substitute["is_likely"] for substitute in found["substitutes"])
    assert writer.post("suggestions/sentences/", {"texts": [JOINED]})[0]["suggestions"] == []


def test_suggestions_have_limits(writer, settings):
    writer.post("suggestions/words/", {"text": "Pay.", "start": 2, "end": 99}, 400)
    writer.post("suggestions/marks/", {"lines": [{"text": "x" * 20_000}] * 3}, 400)
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"suggest": (0, 60)}
    writer.post("suggestions/sentences/", {"texts": ["Pay."]}, 429)


def test_the_language_model_rewrites_open_documents_but_not_private_text(writer, model_server):  # noqa: F811
    model_server.offers(SIMPLE_LEASE[2], SIMPLE_LEASE[2].replace("21", "30"))

    writer.open(text=LEASE[2]).post(f"{writer.path}llm-rewrites/", {"number": 1}, 400)
    assert model_server.received == []

    reply = writer.open(make_document()).post(f"{writer.path}llm-rewrites/", {"number": 3})
    assert reply == {"rewrites": [SIMPLE_LEASE[2]]}


def test_a_campaign_gets_advice_on_every_item_and_can_then_start(db):
    lines = [LEASE[0], LEASE[3], JOINED, *(f"Pay {n} dollars." for n in range(101))]
    campaign = make_draft(lines, show_suggestions=True, splits_first=True)
    run_jobs()

    advice = {row.item.text: row for row in Advice.objects.select_related("item")}
    assert len(advice) == len(lines)
    assert "“in the event that” → if" in advice[LEASE[3]].suggestions
    assert "splitting" in advice[JOINED].suggestions[-1]
    assert advice[LEASE[0]].priority > advice[JOINED].priority > advice["Pay 1 dollars."].priority
    campaign.refresh_from_db()
    launch(campaign, 100_000)


def test_a_campaign_gets_only_the_advice_that_it_asks_for(db):
    make_draft()
    assert not Advice.objects.exists()

    make_draft(splits_first=True)
    run_jobs()
    assert list(Advice.objects.values_list("suggestions", flat=True)) == [[]] * len(LEASE)
