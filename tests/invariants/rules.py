"""What people do. To add a rule, give `@rule` a function that lists what it could be done to.

A rule acts on the site and tells the model. Text that it writes gets a word from `model.mark`.
"""

import shutil
from copy import deepcopy

from django.core.management import call_command

from accounts.models import User
from evaluation.models import Board
from hits.campaigns.lifecycle import launch
from hits.models import Campaign, Hit, Worker
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.restoring import reconcile
from hits.work.questions import hit_questions
from operations.backups.restoring import restore_backup
from operations.backups.writing import write_backup
from operations.models import Withdrawal
from operations.personal_data import erase
from quality.models import Answer
from quality.review.reviews import review
from tests.factories import LEASE, SIMPLE_LEASE, api_of, make_document, make_user, run_jobs
from tests.hits.checkers import check, faulting, passing
from tests.hits.crowd import Person, make_draft
from tests.invariants.checks import hidden_text_is_unreadable
from tests.invariants.model import Contribution, Fate, Lineage, Study, markers_in

RULES = {}
WHY = {"reason": "It must go."}


def rule(choices=lambda model: [None], *, weight=0, while_held=False):
    """Give a weight to a rule that builds what others need, or the site would stay empty."""

    def register(act):
        act.weight = weight
        RULES[act] = lambda model: list(choices(model)) if model.is_on_hold == while_held else []
        return act

    return register


# Documents and versions


def _new_line(model, lineage, number):
    return LEASE[number].replace("The ", f"The {model.mark('line', lineage=lineage)} ", 1)


def _simpler(model, line, kind, lineage, *needs):
    """A rewrite repeats its line's marker, and has one of its own."""
    _, word, rest = line.split(" ", 2)
    own = model.mark(kind, *needs, lineage=lineage, line=min(markers_in(word)))
    simple = SIMPLE_LEASE[LEASE.index(f"The {rest}")]
    return simple.replace("The ", f"The {word} ", 1).replace(".", f" for {own}.")


def _new_account(model):
    name = model.mark("name")
    user = make_user(name=name)
    (model.stored.accounts[user.pk],) = markers_in(name)
    return user


def _publish(site, model, licence):
    key, owner = site.key("document"), _new_account(model)
    lineage = Lineage(f"all-{key}", owner.pk, {})
    if licence == "restricted":
        model.restricted.add(lineage.key)
    lineage.copies[key] = [_new_line(model, lineage, number) for number in (0, 1, 3)]
    part = site.chance.choice(["test", "test", "test", "dev", "train"])
    make_document(lineage.lines, key, licence, contributor=owner, part=part)
    model.stored.lineages.append(lineage)


@rule(weight=0.2)
def publish_open(site, model, _):
    _publish(site, model, "CC0-1.0")


@rule(weight=0.1)
def publish_restricted(site, model, _):
    _publish(site, model, "restricted")


@rule(lambda model: [one for one in model.live_lineages() if one.key not in model.restricted])
def restrict(site, model, lineage):
    site.staff.patch(f"/api/v1/documents/{lineage.name}/", {"licence": "restricted"})
    model.restricted.add(lineage.key)
    model.disturbed |= model.needing(lineage.key)
    hidden_text_is_unreadable(site, model, before_jobs=True)


@rule(lambda model: model.live_lineages(), weight=1)
def correct(site, model, lineage):
    lines, place = list(lineage.lines), site.chance.randrange(3)
    lines[place] = _new_line(model, lineage, site.chance.randrange(4))
    sent = {"supersedes": site.document(lineage.name), "contributor": make_user()}
    name = make_document(lines, site.key("copy"), sent["supersedes"].licence, **sent).name
    lineage.copies[name] = lines


@rule(lambda model: model.live_lineages(), weight=2)
def contribute(site, model, lineage):
    key, owner = site.key("version"), _new_account(model)
    rewrites = [
        {"line": number, "text": _simpler(model, line, "rewrite", lineage, key)}
        for number, line in enumerate(lineage.lines, 1)
    ]
    sent = {"title": key, "origin": "person", "method": "By hand.", "submit": True}
    api, path = api_of(owner), f"documents/{lineage.name}/versions/"
    site.post("access/", {"name": "Lab", "intended_use": "Rewriting", "accept_licence": True}, api)
    site.post(path, sent | {"rewrites": rewrites}, api)
    site.post(f"{path}{key}/publish/", {"accept_flags": True})
    model.stored.versions.append(Contribution(key, owner.pk, lineage))


def _live_versions(model):
    """Those that the newest copy of their document still has a rewrite of."""
    return [
        version
        for version in model.stored.versions
        if model.is_live(version.lineage, version.key)
        and any(
            model.stored.texts[marker].line in "".join(version.lineage.lines)
            for marker in model.needing(version.key)
        )
    ]


@rule(_live_versions)
def correct_under_a_version(site, model, version):
    correct(site, model, version.lineage)


# Campaigns and money


def _start(site, model, lineage, kind, **fields):
    fields = {"documents": [site.document(lineage.name)], "wanted": 2} | fields
    campaign = make_draft(owner=site.admin, kind=kind, **fields)
    launch(campaign, 100_000)
    model.stored.studies.append(Study(site.key("study"), campaign.pk, lineage, kind == "rate"))


@rule(lambda model: model.live_lineages(), weight=1)
def start_campaign(site, model, lineage):
    _start(site, model, lineage, "simplify")


@rule(_live_versions, weight=0.5)
def start_rating_campaign(site, model, version):
    _start(site, model, version.lineage, "rate")


def _with_work(model, is_rating=False):
    hits = Hit.objects.filter(HAS_FREE_SEAT).values_list("pk", "campaign")
    asking = {campaign for hit, campaign in hits if hit_questions(hit)}
    studies = (study for study in model.stored.studies if study.pk in asking)
    return [study for study in studies if study.is_rating == is_rating and not study.is_frozen]


@rule(lambda model: _with_work(model, is_rating=True))
def rate(site, model, study):
    name = model.mark("name")
    person = Person.invited(Campaign.objects.get(pk=study.pk), name).take()
    choices = person.page.css("input[type=radio][value='4']")
    assert choices, person.text
    person.post({choice.attributes["name"]: "4" for choice in choices} | {"stop": "on"})
    study.workers += markers_in(name)


@rule(_with_work, weight=2)
def work(site, model, study, is_reviewed=True):
    campaign, name = Campaign.objects.get(pk=study.pk), model.mark("name")
    (worker,) = markers_in(name)
    person = Person.invited(campaign, f"Worker  {name}").take()
    texts = {
        line: _simpler(model, line, "answer", study.lineage, study.key, f"answers of {worker}")
        for line in person.questions.values()
    }
    assert texts, person.text
    for _ in range(2):  # Past a warning, or else as a double click.
        if person.questions:
            person.send(texts.get, stop="on")
    run_jobs()
    answers = Answer.objects.filter(author=person.enrolment.author).values_list("pk", flat=True)
    if is_reviewed:
        review(site.admin, campaign.pool, list(answers), "accepted")
    study.workers.append(worker)


@rule(lambda model: model.live_lineages(), weight=0.5)
def check_mend_and_audit(site, model, lineage):
    """Peers confirm all of one writer's answers but the first, which they fault and mend."""
    _start(site, model, lineage, "simplify", wanted=1, checking=True)
    study = model.stored.studies[-1]
    work(site, model, study, is_reviewed=False)
    campaign = Campaign.objects.get(pk=study.pk)
    ballots, writers = campaign.pool.ballots, f"answers of {study.workers[0]}"
    faulty = ballots.order_by("pk")[0].answer
    (marker,) = markers_in(faulty.text) - markers_in(faulty.item.text)

    def reply(card):
        if card.form == "mend":
            needs = study.key, writers, f"answers of {study.workers[-1]}"
            text = _simpler(model, card.original, "answer", lineage, *needs)
            # A takedown of the mended copy takes the answer that it mends too.
            model.stored.texts[marker].needs += (*markers_in(text) - markers_in(card.original),)
            return {"text": text}
        return (
            faulting(len(faulty.text.split()) - 1) if faulty.text in card.texts else passing(card)
        )

    def vote():
        # One vote is then enough, either way.
        ballots.update(meaning=0.99)
        ballots.filter(answer=faulty).update(meaning=0.01)
        name = model.mark("name")
        study.workers += markers_in(name)
        assert check(Person.invited(campaign, name), reply)
        run_jobs()

    while ballots.filter(is_open=True).exists():
        vote()
    assert faulty.fixes.get().verdict.checked_by == "peers"
    model.fates[marker] = Fate.EXCLUDED
    site.post(f"pools/{campaign.pool_id}/audit/", {"size": 100})
    vote()


@rule(lambda model: [s for s in model.stored.studies if s.workers and not s.is_frozen])
def pay(site, model, study):
    path = f"campaigns/{study.pk}/"
    site.post(f"{path}visits/approve-all/")
    run_jobs()
    made = site.staff.post(f"/api/v1/{path}payouts/")
    if made.status_code != 400:  # Which says that nothing is waiting.
        file = site.read(f"/api/v1/{path}payouts/{made.json()['id']}/", site.staff)
        model.payouts.setdefault(study.key, []).append(file)
    model.due.update(study.workers)


@rule(lambda model: [study for study in model.stored.studies if study.is_frozen], weight=1)
def reconcile_campaign(site, model, study):
    files = [(file, "payout.csv") for file in model.payouts.get(study.key, [])]
    reconcile(Campaign.objects.get(pk=study.pk), files, confirm=True)
    study.is_frozen = False
    if study.workers:
        pay(site, model, study)


# Releases and leaderboards


@rule(lambda model: model.live_lineages()[:1], weight=1)
def release(site, model, _):
    site.post("releases/", {"name": site.key("release")})


@rule(
    lambda model: sorted(Board.objects.available().values_list("release__name", flat=True)),
    weight=0.3,
)
def enter(site, model, name):
    """Some outputs are the entrant's own, and the others repeat a reference."""
    outputs, own = [], set()
    for line in Board.objects.get(release__name=name).lines.order_by("position"):
        if own and site.chance.random() < 0.6:
            outputs.append(site.chance.choice(line.references))
        else:
            lineage = model.stored.texts[min(markers_in(line.original))].lineage
            outputs.append(_simpler(model, line.original, "output", lineage))
            own |= markers_in(outputs[-1]) - markers_in(line.original)
    key = site.key("entry")
    site.post(f"leaderboards/{name}/entries/", {"name": key, "outputs": outputs}, site.licensed)
    model.stored.entries[key] = own


# Withdrawal and erasure


def _withdraw(site, model, subject, path, by_owner):
    """A contributor's withdrawal must wait if a release holds the text."""
    is_released = model.needing(subject.key) & model.released()
    api = api_of(User.objects.get(pk=subject.owner)) if by_owner else site.staff
    site.post(f"{path}withdraw/", WHY, api)
    model.fates[subject.key] = Fate.WAITING if by_owner and is_released else Fate.GONE
    model.once_hidden |= model.needing(subject.key)
    hidden_text_is_unreadable(site, model, before_jobs=True)


def _with_owner(model, subjects):
    """Those that a release holds, if there are any, since only their withdrawal waits."""
    own = [one for one in subjects if model.fate(model.stored.accounts[one.owner]) == Fate.LIVE]
    return [one for one in own if model.needing(one.key) & model.released()] or own


def _version_path(version):
    return f"documents/{version.lineage.name}/versions/{version.key}/"


@rule(lambda model: model.live_lineages())
def moderator_withdraws_document(site, model, lineage):
    name = site.chance.choice([name for name in lineage.copies if not model.fate(name)])
    _withdraw(site, model, lineage, f"documents/{name}/", by_owner=False)


@rule(lambda model: _with_owner(model, model.live_lineages()))
def contributor_withdraws_document(site, model, lineage):
    _withdraw(site, model, lineage, f"documents/{lineage.name}/", by_owner=True)


@rule(_live_versions)
def moderator_withdraws_version(site, model, version):
    _withdraw(site, model, version, _version_path(version), by_owner=False)


@rule(lambda model: _with_owner(model, _live_versions(model)), weight=1)
def contributor_withdraws_version(site, model, version):
    _withdraw(site, model, version, _version_path(version), by_owner=True)


def _with_older_copies(model):
    """The site refuses while a version that the correction lacks may yet be put back."""
    undecided = [v.lineage for v in model.stored.versions if model.fate(v.key) == Fate.WAITING]
    corrected = (one for one in model.live_lineages() if len(one.copies) > 1)
    return [one for one in corrected if one not in undecided and not model.fate([*one.copies][-2])]


@rule(_with_older_copies)
def withdraw_older_copies(site, model, lineage):
    *older, _ = lineage.copies
    site.post(f"documents/{older[-1]}/withdraw/", WHY | {"keep_corrections": True})
    model.fates |= dict.fromkeys(older, Fate.GONE)


def _answers_in_versions(model):
    answers = ((m, model.stored.texts[m]) for m in sorted(model.markers(kinds=["answer"])))
    return [marker for marker, text in answers if text.line in "".join(text.lineage.lines)]


def _withdraw_crowd(site, model, marker, fate):
    text = model.stored.texts[marker]
    versions = site.document(text.lineage.name).versions.published()
    version = versions.filter(is_selection=False).get(rewrites__text__contains=marker)
    held = markers_in(" ".join(version.rewrites.values_list("text", flat=True)))
    path = version.get_absolute_url().lstrip("/")
    site.post(f"{path}withdraw/", WHY | {"erase_answers": fate == Fate.GONE})
    answers = held & model.markers(kinds=["answer"])
    model.fates |= dict.fromkeys(answers, Fate.EXCLUDED)
    model.disturbed |= model.needing(text.needs[1])  # Its study's answers change places.
    hidden_text_is_unreadable(site, model, before_jobs=True)
    model.fates |= dict.fromkeys(answers, fate)  # It is a job that erases them.


@rule(_answers_in_versions)
def withdraw_crowd_version(site, model, marker):
    _withdraw_crowd(site, model, marker, Fate.EXCLUDED)


@rule(_answers_in_versions)
def take_down_crowd_version(site, model, marker):
    _withdraw_crowd(site, model, marker, Fate.GONE)


def _waiting(model):
    subjects = model.stored.lineages + model.stored.versions
    return [subject for subject in subjects if model.fate(subject.key) == Fate.WAITING]


def _undecided(subject):
    """After a restore, each copy has a withdrawal of its own."""
    rows = Withdrawal.objects.filter(state__in=["waiting", "kept"]).order_by("pk")
    if isinstance(subject, Lineage):
        return rows.filter(document__name__in=subject.copies)
    return rows.filter(version__slug=subject.key)


def _decidable(model):
    return [subject for subject in _waiting(model) if _undecided(subject).exists()]


def _decide(site, model, subject, decision, fate):
    for pk in list(_undecided(subject).values_list("pk", flat=True)):
        site.post(f"moderation/withdrawals/{pk}/", {"decision": decision})
    model.fates[subject.key] = fate


@rule(_decidable)
def confirm(site, model, subject):
    _decide(site, model, subject, "confirm", Fate.GONE)


@rule(_decidable)
def keep_releases(site, model, subject):
    _decide(site, model, subject, "keep", Fate.WAITING)


@rule(_decidable)
def put_back(site, model, subject):
    _decide(site, model, subject, "undo", Fate.LIVE)


@rule(lambda model: [pk for pk, name in model.stored.accounts.items() if not model.fate(name)])
def erase_account(site, model, pk):
    erase(User.objects.get(pk=pk))
    model.fates[model.stored.accounts[pk]] = Fate.GONE


def _paid_workers(model):
    return [
        (study, worker)
        for study in model.stored.studies
        for worker in study.workers
        if worker in model.due and not (study.is_frozen or model.fate(worker))
    ]


@rule(_paid_workers)
def erase_worker(site, model, choice):
    study, worker = choice
    with_answers = site.chance.random() < 0.7
    erase(Worker.objects.get(external_id__contains=worker), with_answers)
    model.fates[worker] = Fate.GONE
    if with_answers:
        model.fates[f"answers of {worker}"] = Fate.GONE
        model.disturbed |= model.needing(study.key)


# Backups


@rule(lambda model: model.stored.studies[:1])
def back_up(site, model, _):
    path = site.folder / f"{site.key('backup')}.zip"
    write_backup(path)
    model.backup = path, deepcopy(model.stored)


def _backups(model):
    return [model.backup] if model.backup else []


def _restore(site, model, *, with_list):
    path, stored = model.backup
    shutil.rmtree(site.old_list, ignore_errors=True)
    site.removals.rename(site.old_list)
    site.empty()
    model.is_on_hold = restore_backup(path, site.old_list if with_list else None).is_on_hold
    assert model.is_on_hold != with_list
    model.stored = deepcopy(stored)
    for study in model.stored.studies:
        study.is_frozen = True
    site.sign_in()


@rule(_backups)
def restore(site, model, _):
    _restore(site, model, with_list=True)


@rule(_backups)
def restore_without_the_list(site, model, _):
    _restore(site, model, with_list=False)


@rule(
    lambda model: [
        s for s in model.stored.studies if set(s.workers) - model.due and not s.is_frozen
    ]
)
def pay_and_lose_the_database(site, model, study):
    """The order that could pay twice. Chance alone seldom finds it in a short history."""
    back_up(site, model, None)
    pay(site, model, study)
    _restore(site, model, with_list=True)
    reconcile_campaign(site, model, next(s for s in model.stored.studies if s.key == study.key))


@rule(while_held=True)
def find_the_list(site, model, _):
    call_command("confirm_restore", "--removals", site.old_list)
    model.is_on_hold = False
