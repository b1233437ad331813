"""What must hold after every step."""

import csv
import io
import json
import os
from collections import Counter

from documents.models import Rewrite
from evaluation.models import Board, Output
from hits.models import Campaign, Hit
from hits.models.campaigns import HAS_FREE_SEAT
from hits.work.questions import hit_questions
from operations.queues import failures
from quality.models import Ballot
from releases.models import Release
from tests.invariants.model import Fate, markers_in

API = "/api/v1"
READS = int(os.environ.get("CORPUS_TEST_READS", 5))
ALL_PAIRS = f"{API}/exports/pairs.jsonl"
ANSWERS = f"{API}/exports/answers.jsonl"
LISTS = ["lines/?superseded=true", "rewrites/?superseded=true", "rewrites/?selections=true"]
LISTS += ["search/?q=tenant", "pairs/", "exports/lines.jsonl", "exports/pairs.zip"]


def _only(allowed, content, where):
    leaked = (content if isinstance(content, set) else markers_in(content)) - allowed
    assert not leaked, f"{where} holds hidden text: {sorted(leaked)}"


def _pages(model):
    """Yield addresses, with the worst fate of what each may show."""
    yield from ((path, Fate.LIVE) for path in ("/", "/search/?q=tenant"))
    yield from ((f"{API}/{path}", Fate.LIVE) for path in LISTS)
    yield ANSWERS, Fate.EXCLUDED
    for lineage in model.stored.lineages:
        yield from ((f"/documents/{name}/", Fate.LIVE) for name in lineage.copies)
    for version in model.stored.versions:
        for name in version.lineage.copies:
            yield f"/documents/{name}/versions/{version.key}/", Fate.LIVE
    for name in sorted(Board.objects.values_list("release__name", flat=True)):
        yield f"/leaderboard/{name}/lines/", Fate.EXCLUDED
        yield f"{API}/leaderboards/{name}/lines/", Fate.EXCLUDED
        yield f"{API}/leaderboards/{name}/references.zip", Fate.WAITING
    for study in model.stored.studies:
        yield f"/campaigns/{study.pk}/results/", Fate.EXCLUDED
        yield f"/campaigns/{study.pk}/preview/hit/", Fate.EXCLUDED
        yield f"{API}/pools/{study.pk}/answers/", Fate.EXCLUDED


def hidden_text_is_unreadable(site, model, *, before_jobs=False):
    """To be quick, each step reads only some of the addresses, each as one kind of visitor."""
    visitors = [
        (site.researcher, site.stranger, False),
        (site.licensed, site.browser, True),
        (site.staff, site.browser, True),
    ]
    pages = list(_pages(model))
    for path, worst in site.chance.sample(pages, min(READS, len(pages))):
        api, browser, restricted = site.chance.choice(visitors)
        if "/campaigns/" in path or "/pools/" in path:
            api, browser, restricted = visitors[-1]
        content = site.read(path, api if path.startswith(API) else browser, may_refuse=True)
        _only(model.markers(worst, restricted=restricted), content, path)
    for hit in Hit.objects.filter(HAS_FREE_SEAT).values_list("pk", flat=True):
        shown = [(q.item.text, q.item.details, q.before, q.after) for q in hit_questions(hit)]
        _only(model.markers(Fate.EXCLUDED), str(shown), f"HIT {hit}")
    if not before_jobs:
        kept = model.markers(Fate.WAITING)
        for place, content in site.stored_content():
            _only(kept, content, place)


def releases_stay_or_go_for_a_reason(site, model):
    available, known = set(Release.objects.available()), model.stored.releases
    names = {release.name for release in available}
    again = site.chance.choice([*sorted(names), None])
    for release in (one for one in available if one.name == again or one.name not in known):
        found = {edition.kind: _download(site, edition) for edition in release.editions.all()}
        if release.name not in known:
            _only(model.markers(), _held(found), f"The new release {release.name}")
        assert known.setdefault(release.name, found) == found, f"{release.name} has changed"
    for name in known.keys() - names:
        held = _held(known.pop(name))
        reasons = held - model.markers(Fate.WAITING) | held & model.disturbed
        assert reasons, f"{name} was pulled for no reason"
    for name, editions in known.items():
        for kind, (_, markers) in editions.items():
            _only(model.markers(Fate.WAITING, restricted=kind == "full"), markers, f"{name} {kind}")


def _download(site, edition):
    content = site.read(f"{API}/releases/{edition.release.name}/{edition.kind}.zip", site.licensed)
    return hash(content), markers_in(content)


def _held(editions):
    return {marker for _, markers in editions.values() for marker in markers}


def nothing_else_is_lost(site, model):
    assert failures() == []
    pairs = [json.loads(row) for row in site.read(ALL_PAIRS, site.licensed).splitlines()]
    in_pairs = markers_in(str(pairs))
    _only(model.markers(), str(pairs), ALL_PAIRS)
    lost = model.markers(kinds=["rewrite", "answer"]) - in_pairs
    lost |= model.markers(Fate.EXCLUDED, kinds=["answer"]) - _found(site, ANSWERS)
    searched = _found(site, f"{API}/search/?q=tenant&page_size=1000")
    for lineage in model.live_lineages():
        lines = markers_in("".join(lineage.lines))
        lost |= lines - searched
        inherited = markers_in(str([pair for pair in pairs if pair["document"] == lineage.name]))
        work = model.markers(kinds=["rewrite", "answer"])
        lost |= {marker for marker in work if model.stored.texts[marker].line in lines} - inherited
    assert not lost, f"Lost: {sorted(lost)}"

    # An entry keeps each output while the board that it is on, or its replacement, has that line.
    for key, own in model.stored.entries.items():
        outputs = Output.objects.filter(entry__name=key)
        kept = markers_in(" ".join(outputs.values_list("text", flat=True)))
        scored = {marker for marker in own & model.markers() if _stays_scored(model, marker)}
        assert scored <= kept, f"{key} has lost {sorted(scored - kept)}"


def _found(site, path):
    return markers_in(site.read(path, site.licensed))


def _stays_scored(model, output):
    """A line leaves a board with its last reference, so it is certain to stay only if none went."""
    texts = model.stored.texts
    references = {m for m, text in texts.items() if text.line == texts[output].line}
    was_corrected = len(texts[output].lineage.copies) > 1
    return references <= model.markers() - model.disturbed - model.once_hidden and not was_corrected


def work_is_paid_once(site, model):
    paid = Counter()
    for study in model.stored.studies:
        files = [file.decode("utf-8-sig") for file in model.payouts.get(study.key, [])]
        rows = [row for file in files for row in csv.DictReader(io.StringIO(file))]
        paid.update(min(markers_in(row["worker"]), default="someone erased") for row in rows)
        if not study.is_frozen:
            campaign = Campaign.objects.get(pk=study.pk)
            assert campaign.spent_cents == len(rows) * campaign.reward_cents, "The ledger is wrong"
            assert set(study.workers) & model.due <= paid.keys(), "Work was never paid"
    assert set(paid.values()) <= {1} and paid.keys() <= model.due, f"Paid twice: {paid}"


def only_current_wording_is_bought(site, model):
    current = markers_in("".join(line for one in model.live_lineages() for line in one.lines))
    on_offer = Hit.objects.filter(HAS_FREE_SEAT, campaign__pool__kind="simplify", is_checking=False)
    for hit in on_offer.values_list("pk", flat=True):
        asked = markers_in(" ".join(question.item.text for question in hit_questions(hit)))
        assert asked and asked <= current, f"HIT {hit} buys {sorted(asked - current) or 'nothing'}"


def votes_decide_only_what_they_were_on(site, model):
    """No planted fault is published, and `peers` is said only of a text that peers confirmed."""
    planted = Ballot.objects.filter(kind="known", finding="faulty").values("text")
    assert not Rewrite.objects.filter(text__in=planted).exists()
    confirmed = Ballot.objects.filter(kind="check", finding="sound").values("answer__text")
    assert not Rewrite.objects.filter(checked_by="peers").exclude(text__in=confirmed).exists()


def a_held_site_shows_nothing(site, model):
    for path, _ in _pages(model):
        reply = (site.licensed if path.startswith(API) else site.stranger).get(path)
        assert reply.status_code in (404, 503) and not markers_in(reply.text), path


INVARIANTS = [
    hidden_text_is_unreadable,
    releases_stay_or_go_for_a_reason,
    nothing_else_is_lost,
    work_is_paid_once,
    only_current_wording_is_bought,
    votes_decide_only_what_they_were_on,
]
