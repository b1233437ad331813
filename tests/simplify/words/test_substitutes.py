import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_text.briefs import Brief
from corpus_text.errors import InputError
from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB
from corpus_text.models.store import MASKED
from simplify.words.edits import apply_edits
from simplify.words.placement import can_stand
from simplify.words.ranker import fit_ranker
from simplify.words.substitutes import substitutes
from simplify.words.terms import with_defined_words
from simplify.words.vetting import Swap
from simplify.words.vocabulary import Vocabulary, default_vocabulary

OPPOSITES = [
    ("You are [eligible] for a refund.", {"ineligible", "unqualified", "unable"}),
    ("The lease will [commence] in May.", {"end", "stop", "finish", "cease", "terminate"}),
    ("The [tenant] must pay rent.", {"landlord", "owner"}),
    ("The rule [prohibits] smoking.", {"allows", "permits", "requires"}),
    ("The [maximum] fee is $40.", {"minimum", "lowest", "least"}),
    ("We bill you [annually].", {"monthly", "weekly", "daily", "never"}),
    ("Your balance is [insufficient].", {"sufficient", "enough", "adequate"}),
]


def suggest(marked, *args, **options):
    """Return the sentence, and the substitutes for its part in square brackets."""
    sentence = marked.replace("[", "").replace("]", "")
    start, end = marked.index("["), marked.index("]") - 1
    return sentence, substitutes(sentence, start, end, *args, **options)


def texts(marked, *args, **options):
    return [found.text for found in suggest(marked, *args, **options)[1]]


def rewrites(marked, *args, **options):
    sentence, found = suggest(marked, *args, **options)
    return [apply_edits(sentence, [substitute.edit]) for substitute in found]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("He carried [numerous] books.", "He carried many books."),
        ("She [purchased] a car.", "She bought a car."),
        ("She has [selected] a plan.", "She has chosen a plan."),
        ("She [selected] a plan.", "She chose a plan."),
        ("He [resides] in Ohio.", "He lives in Ohio."),
        ("Ask your [physicians].", "Ask your doctors."),
        ("We are [ascertaining] the facts.", "We are finding out the facts."),
        ("An [automobile] is parked.", "A car is parked."),
        ("It is a [supplementary] fee.", "It is an extra fee."),
        ("Form A [supplementary] pages", "Form A extra pages"),
        ("[Utilize] the stairs.", "Use the stairs."),
        ("PARK AN [AUTOMOBILE] HERE", "PARK A CAR HERE"),
        ("[In the event that] it rains, stop.", "If it rains, stop."),
        ("Call [prior] to noon.", "Call before noon."),
        ("They [made a decision] today.", "They decided today."),
        ("Leave the [premises].", "Leave the property."),
        ("We [minimise] the risk.", "We reduce the risk."),
        ("Ask your[ physician ]today.", "Ask your doctor today."),
    ],
)
def test_a_substitute_comes_inflected_with_its_article_and_capitals(marked, expected):
    assert expected in rewrites(marked)[:3]


def test_the_neighbours_decide_the_part_of_speech():
    assert texts("You must [purchase] a ticket.")[0] == "buy"
    assert "goal" in texts("Our [objective] is safety.")[:2]
    assert texts("It [permits] all pets.")[0] == "allows"
    assert "allows" not in texts("Keep all [permits] on site.")[:1]
    assert "ask" not in texts("Send a transfer [request] today.")[:1]
    assert "goal" not in texts("Stay very [objective] please.")


def test_there_are_at_most_ten_and_the_best_is_first():
    _, found = suggest("They will [construct] a bridge.")
    ranks = [(substitute.is_likely, substitute.score) for substitute in found]

    assert 1 < len(found) <= 10
    assert ranks == sorted(ranks, reverse=True)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("You must [remit] the fee.", "pay"),
        ("You have the right to [request] a hearing.", "ask for"),
        ("We will send a copy [upon request].", "on request"),
        ("We will [embark] on a new plan next year.", "start"),
        ("Read the [provisions] of your lease before you sign it.", "terms"),
        ("The court may award [triple] damages.", None),
        ("The court may award [exemplary] damages.", None),
        ("You may ask for a reasonable [accommodation] because of a disability.", None),
        ("You may lose your cash [assistance] next month.", None),
        ("You can apply for a [permit] to park here.", None),
        ("The practice is unfair or [deceptive].", None),
        ("You must make this [request] within 90 days.", None),
        ("We will honor [requests] for privacy.", None),
        ("It comes from our [revenue] budget.", None),
        ("Below is an [authorization] for the bank.", "approval"),
        ("Use a high-[resolution] printer.", None),
        ("Tell us if a [beneficial] interest in the firm is sold.", None),
        ("After a period of public [consultation] the plan was adopted.", None),
        ("The warning light must be [operative] for dispatch.", None),
        ("Use the control column and [thrust] levers to climb.", None),
    ],
)
def test_only_a_word_that_fits_and_means_the_same_is_likely(with_transformer, marked, expected):
    with_transformer(MASKED)
    _, found = suggest(marked, default_vocabulary())

    assert next((s.text for s in found if s.is_likely), None) == expected


@pytest.mark.parametrize(
    ("before", "old", "after", "new", "part", "expected"),
    [
        ("We may ", "evict", " them.", "force out", VERB, False),
        ("We may ", "evict", " the family.", "force out", VERB, True),
        ("Do not ", "reuse", " the form.", "use again", VERB, False),
        ("Pay the ", "allocated", " sum.", "set aside", VERB, False),
        ("Keep ", "flammable", " liquids away.", "easy to burn", ADJECTIVE, False),
        ("The gas is ", "flammable", ".", "easy to burn", ADJECTIVE, True),
        ("It was ", "intentionally", " sent.", "on purpose", ADVERB, False),
        ("It was sent ", "intentionally", ".", "on purpose", ADVERB, True),
        ("Read the ", "applicant", "'s form.", "person who applies", NOUN, False),
        ("Call the ", "applicant", ".", "person who applies", NOUN, True),
        ("We have, ", "therefore,", " agreed.", "so", None, False),
        ("", "Therefore,", " we agreed.", "so", None, True),
        ("We will re-", "procure", " it.", "buy", VERB, False),
    ],
)
def test_a_phrase_stands_only_where_grammar_lets_it(before, old, after, new, part, expected):
    swap = Swap(before + old + after, len(before), len(before + old), new)

    assert can_stand(swap, part) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "The court may award [triple] damages.",
        "You get [double] pay on holidays.",
        "Bring [thirty] copies.",
        "Write to the [Commissioner] about it.",
    ],
)
def test_a_number_or_a_name_gets_not_even_a_related_word(with_transformer, marked):
    with_transformer(MASKED)

    assert texts(marked) == []


def test_no_related_word_changes_a_period(with_transformer):
    with_transformer(MASKED)

    found = texts("We bill you [annually].")

    assert found and not {"monthly", "weekly", "quarterly"} & set(found)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("You [shall] not smoke in the flat.", ["must"]),
        ("No tenant [shall] smoke in the building.", ["may"]),
    ],
)
def test_a_ban_stays_a_ban(with_transformer, marked, expected):
    with_transformer(MASKED)

    assert [found.text for found in suggest(marked)[1] if found.is_likely] == expected


def test_without_the_models_only_a_safe_edit_is_likely():
    assert suggest("You may [utilize] the back door of the office at night.")[1][0].is_likely
    assert not any(found.is_likely for found in suggest("The form is [intricate].")[1])


def test_a_term_of_the_brief_is_never_replaced():
    marked, brief = "Ask for an [additional] payment.", Brief(terms=("additional payments",))

    assert suggest(marked)[1][0].is_likely
    assert not any(found.is_likely for found in suggest(marked, brief=brief)[1])


def test_a_word_that_the_document_defines_is_never_replaced():
    brief = with_defined_words(Brief(), ['To "modify" a work means to copy from it.'])

    assert suggest("You may [modify] the work.")[1][0].is_likely
    assert not any(s.is_likely for s in suggest("You may [modify] the work.", brief=brief)[1])


def test_even_a_related_word_agrees_in_number():
    assert "helps" not in texts("You can get medical [assistance] today.")
    assert "People who apply" in texts("[Applicants] must sign.")
    assert "husbands or wives" in texts("Their [spouses] must sign.")


def test_a_term_that_needs_explaining_gets_no_related_word():
    assert texts("Claim the [deduction] on line 4.") == []
    assert texts("The money is held in [escrow].") == []


def test_substitutes_stay_on_the_readers_list():
    assert texts("It [commenced] in May.", Vocabulary(["begin", "table"])) == ["began"]


@pytest.mark.parametrize(("marked", "opposites"), OPPOSITES)
def test_an_opposite_is_never_offered_even_if_a_caller_proposes_it(marked, opposites):
    offered = texts(marked, extra=dict.fromkeys(opposites - {"never"}, 1.0))

    assert offered
    assert opposites.isdisjoint(offered)


def test_a_word_of_the_opposite_tone_is_not_offered():
    assert {"cute", "fun", "funny"}.isdisjoint(texts("Nothing is more [annoying] than that."))
    assert "confusion" not in texts("It may decrease [clarity].")


def test_a_caller_can_add_candidates():
    assert "permit" not in texts("Show your [placard].")
    assert "permit" in texts("Show your [placard].", extra={"permit": 0.9})


def test_obscenities_are_not_offered():
    assert {"shit", "crap"}.isdisjoint(texts("Clean up your dog's [excrement]."))


@pytest.mark.parametrize("span", [(-1, 2), (3, 3), (5, 2), (0, 99)])
def test_a_span_outside_the_sentence_is_refused(span):
    with pytest.raises(InputError, match="not in the sentence"):
        substitutes("Remit it.", *span)


@given(st.text("aeinrstİ’'-. 1", min_size=1, max_size=12))
def test_any_selection_gets_an_answer(selection):
    assert len(substitutes(f"Pay an {selection} now.", 7, 7 + len(selection))) <= 10


def test_the_ranker_learns_what_people_prefer():
    candidates = {"long": {"length": 9.0}, "short": {"length": 3.0}}

    for favourite in candidates:
        ranker = fit_ranker([(candidates, {favourite: 5})] * 20)
        assert ranker.rank(candidates)[0][0] == favourite


def test_the_best_of_poor_candidates_gets_a_low_score():
    good, poor = {"word": {"fit": 1.0}}, {"word": {"fit": 0.0}}
    ranker = fit_ranker([(good, {"word": 5}), (poor, {"another": 5})] * 20)

    assert ranker.rank(poor)[0][1] < 0.5 < ranker.rank(good)[0][1]


def test_the_model_fits_the_sense_to_the_context_and_offers_no_opposite(with_transformer):
    with_transformer(MASKED)

    assert texts("Both parties must [execute] the contract in ink.")[0] != "kill"
    assert texts("The soldiers will [execute] the prisoner at dawn.")[0] == "kill"
    assert "city" in texts("Faizabad is a [municipal] board in India.", default_vocabulary())[:3]
    assert texts("[Purchase] a <mask> ticket.")[0] == "Buy"
    for marked, opposites in OPPOSITES:
        assert opposites.isdisjoint(texts(marked))


def test_a_hidden_verb_is_offered_as_the_verb():
    assert substitutes("We will make a determination soon.", 8, 28)[0].text == "decide"
