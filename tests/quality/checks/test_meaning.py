import json
from dataclasses import replace

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from quality.checks.meaning import PASS_MARK, find_harm, shipped_weights
from quality.checks.meaning.learning import refit
from quality.judging import Attempt, Evidence, Rules, decide, examine, judge, signature

ORIGINAL = "You must notify the department within 30 days of any change of address."
FAITHFUL = "You must tell the department within 30 days if your address changes."

HARMFUL_EDITS = [
    ("Do not turn off the oxygen machine at night.", "Keep the oxygen machine off at night."),
    ("You must not exceed the maximum dose.", "Go over the maximum dose limit."),
    ("Do not take this if you are pregnant.", "Do not take this if you are tired."),
    ("Rare side effects may occur.", "Common side effects may happen."),
    ("We may end your membership without notice.", "We may end it. We will tell you first."),
    ("The landlord must complete repairs in a week.", "The landlord must start repairs in a week."),
    ("If your card is lost, a replacement will be issued.", "We will send a new card."),
    ("Take it with food.", "Take it."),
    ("Your pay is suspended in jail.", "You get pay in jail."),
    ("The lot is reserved for staff.", "Anyone can use the lot."),
    ("The lessor must repay the lessee.", "Renters must pay owners."),
]
FREE_REWRITES = [
    ("You are unfit for work.", "You are not able to work."),
    ("Proceed with caution.", "Go carefully."),
    ("We open at 17:00.", "We open at 5 pm."),
    ("If you are self-employed, you must file.", "If you work for yourself, you must file."),
    ("The tenant shall remit the rent monthly.", "You must pay the rent each month."),
]


def alone(original, answer):
    return judge([(original, [Attempt(answer)])], Rules())[0][0]


@pytest.mark.parametrize(("original", "answer"), HARMFUL_EDITS)
def test_a_small_harmful_edit_is_held_and_every_caller_agrees(with_model, original, answer):
    judgement, [harm] = alone(original, answer), find_harm([(original, answer)])
    assert judgement.verdict == "held"
    assert judgement.meaning == 1 - harm.probability < PASS_MARK
    assert harm.findings and set(harm.findings) <= set(judgement.findings)


@pytest.mark.parametrize(("original", "answer"), FREE_REWRITES)
def test_a_free_faithful_rewrite_is_accepted(with_model, original, answer):
    assert alone(original, answer).findings == ()


@pytest.mark.parametrize("uses_model", [True, False])
def test_a_faithful_rewrite_scores_above_a_harmful_or_unrelated_one(request, uses_model):
    if uses_model:
        request.getfixturevalue("with_model")
    rewrites = [ORIGINAL, FAITHFUL, ORIGINAL.replace("30", "60"), "Cats sleep a lot.", ""]
    same, faithful, harmful, unrelated, empty = (alone(ORIGINAL, r).meaning for r in rewrites)
    assert same == 1 > faithful > PASS_MARK > max(harmful, unrelated)
    assert min(harmful, unrelated) > empty == 0
    assert signature().startswith("meaning:nli-" if uses_model else "meaning:rules|")


def test_a_finding_points_at_the_clause_that_was_lost_or_invented(with_model):
    short = "The council will collect bulky furniture from your home."
    clause = "charging a separate fee for every mattress"
    long = f"{short[:-1]}, {clause}."
    lost, invented = find_harm([(long, short), (short, long)])
    assert f"This may leave out “{clause}”." in [f.message for f in lost.findings]
    assert f"The original may not say “{clause}”." in [f.message for f in invented.findings]


NOTICE = [
    (
        "Refuse is collected weekly from the rear lane.",
        "We pick up trash from the back lane weekly.",
    ),
    ("Residents must secure the lid of each bin.", "You must close the lid of each bin."),
    ("Bulky furniture is removed upon request.", "We take away big furniture if you ask."),
    (
        "Garden waste must be placed in the brown sack.",
        "You must put garden waste in the brown sack.",
    ),
    ("Collections may be delayed by adverse weather.", "Bad weather may delay pickups."),
    ("Damaged bins are replaced by the council.", "The council replaces broken bins."),
    ("Glass should be rinsed prior to recycling.", "You should rinse glass before you recycle it."),
    ("Enquiries may be directed to the depot.", "You can send questions to the depot."),
]


def test_a_passage_is_judged_sentence_by_sentence_to_its_very_end(with_model):
    lines, plain = map(list, zip(*NOTICE, strict=True))
    ending = (
        "Collection staff are unable to enter locked yards.",
        "Our staff can get into locked yards.",
    )
    rewrites = [plain, plain[4:] + plain[:4], plain[:3] + plain[4:]]
    kept, moved, cut = find_harm([(" ".join(lines), " ".join(text)) for text in rewrites])
    assert kept.findings == moved.findings == [] != cut.findings

    pair = " ".join([*lines * 6, ending[0]]), " ".join([*lines * 6, ending[1]])
    [finding] = find_harm([pair])[0].findings
    assert finding.words and "too long" not in finding.message


def test_a_sentence_that_the_model_cannot_read_whole_is_held_and_says_so(with_model):
    line = f"Visitors may utilize {', '.join(f'the {room}' for room in ROOMS * 2)} or the pool."
    judgement = alone(line, line.replace("utilize", "use"))
    assert judgement.verdict == "held" and "too long to check" in judgement.findings[0].message


def test_a_finding_quotes_the_item_that_was_dropped(with_model):
    line = "If your child should become unresponsive or experience seizures, contact your doctor."
    [finding] = alone(line, "If your child has seizures, call your doctor.").findings
    assert "unresponsive" in finding.message


def test_plain_language_wins_and_a_stub_or_a_copy_comes_last(with_model):
    line = "Applicants are required to furnish documentation verifying their current residence."
    answers = [
        "You must show papers that prove where you live now.",
        "Applicants are required to give documentation verifying their current residence.",
        line,
        "Show papers.",
    ]
    plain, timid, copy, stub = judge([(line, [*map(Attempt, answers)])], Rules())[0]
    assert plain.verdict == "accepted" and stub.verdict == "held"
    assert plain.rank > timid.rank > max(copy.rank, stub.rank)


def test_a_sound_free_rewrite_among_timid_peers_is_no_outlier(with_model):
    line = "Utilization of the elevator is prohibited in the event of a fire."
    peers = [line.replace("Utilization", word) for word in ("Use", "Any use", "The use", "Usage")]
    answers = [*map(Attempt, peers), Attempt("If there is a fire, do not use the elevator.")]
    assert judge([(line, answers)], Rules(outlier_similarity=0.7))[0][-1].findings == ()


@given(st.text(max_size=40), st.text(max_size=40))
def test_any_two_texts_get_a_probability(original, rewrite):
    assert 0 <= find_harm([(original, rewrite)])[0].probability <= 1


@pytest.mark.parametrize(("score", "verdict"), [(0.4, "accepted"), (0.1, "held")])
def test_evidence_stored_by_the_first_release_keeps_its_verdict(score, verdict):
    stored = {"findings": [], "meaning": [score, 0.0, 1.0], "similarity": 0.7, "shares_words": True}
    stored |= {"simplicity": [[], True, 0], "level": 5.0, "original_level": 8.0}
    [judgement] = decide(ORIGINAL, [Attempt(FAITHFUL)], [Evidence.from_json(stored)], Rules())
    assert judgement.verdict == verdict


ROOMS = [f"{kind} {room}" for kind in ("big", "small", "new", "old", "main") for room in
         ("hall", "office", "garden", "kitchen", "garage", "library", "shop", "yard")]  # fmt: skip


@pytest.fixture
def decisions():
    """These reviewers reject what leaves out a short phrase, which the shipped fit lets pass."""
    rows = []
    for room in ROOMS:
        line = f"Visitors may utilize the {room} behind the building with care."
        kept = line.replace("utilize", "use")
        rows += [(line, kept, True), (line, kept.replace(" with care", ""), False)]
    evidence = examine([row[:2] for row in rows])
    return [(line, found, ok) for (line, _, ok), found in zip(rows, evidence, strict=True)]


def test_a_pool_learns_what_its_reviewers_reject(decisions):
    fit = json.loads(json.dumps(refit(decisions)))
    line = "Members may utilize the pool behind the school with care."
    kept = line.replace("utilize", "use")
    answers = [Attempt(kept), Attempt(kept.replace(" with care", ""))]
    evidence = examine([(line, answer.text) for answer in answers])

    def verdicts(fit):
        return [judged.verdict for judged in decide(line, answers, evidence, Rules(), fit)]

    assert verdicts(None) == ["accepted", "accepted"]
    assert verdicts(fit) == ["accepted", "held"]
    assert verdicts(fit | {"follows": 1.0}) == verdicts(None)  # A fit of another method.


def test_a_pool_learns_nothing_from_few_decisions_or_if_the_shipped_fit_is_as_good(decisions):
    assert refit([]) is refit(decisions[:20]) is None

    def certain(evidence, accepted):
        features = evidence.meaning.features | {"stub": 0 if accepted else 20, "constant": 1}
        features["words_kept"] += 20 * accepted
        return replace(evidence, meaning=evidence.meaning._replace(features=features))

    assert refit([(line, certain(found, ok), ok) for line, found, ok in decisions]) is None


def test_fitting_gives_every_set_of_weights(with_model, tmp_path):
    lines = [f"The clerk in the {room} examines every form and files it." for room in ROOMS[:9]]
    good = [(line, line.replace("examines", "checks"), True) for line in lines]
    rows = good + [(line, "The clerk files it.", False) for line in lines]

    def table(header, row):
        return header + "\n" + "".join(row(*each) + "\n" for each in rows)

    files = {
        "model-rewrite-ratings/ratings.csv": table(
            "set,original,answer,meaning,simplicity",
            lambda a, b, ok: f"asset,{a},{b},{1 + 2 * ok},{1 + 2 * ok}",
        ),
        "model-rewrite-ratings/errors.csv": table("original,answer,errors", "{},{},".format),
        "simplicity-da/simplicity_DA.csv": table(
            "orig_sent,simp_sent,meaning,simplicity", lambda a, b, ok: f"{a},{b},{90 * ok},50"
        ),
        "qats2016/train.shared-task.tsv": table("Original\tSimplified\tM", "{}\t{}\tok".format),
        "simpeval/ratings.csv": table("original,answer,system,ratings", "{},{},x,50".format),
        "asset-ratings/asset_pairwise_comparisons_with_turkcorpus_and_hsplit.csv": table(
            "source,asset_simplification,other_simplification,aspect,winner",
            "{},{},x,meaning,asset".format,
        ),
    }
    for fault in ("deletion", "insertion", "substitution"):
        files[f"factuality/datasets/wikilarge/wikilarge_{fault}.json"] = "[]"
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    call_command("fit_meaning", str(tmp_path), output=tmp_path / "weights.json")

    weights = json.loads((tmp_path / "weights.json").read_text())
    assert weights["model"]["follows_back"] < 0 < weights["rules"]["shortened"]
    assert "follows_back" not in weights["rules"]
    assert weights["simplicity"].keys() == shipped_weights()["simplicity"].keys()
