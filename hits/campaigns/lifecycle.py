"""A campaign's life: create, launch, pause, resume, extend and close."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.forms import MultipleChoiceField
from django.utils.timezone import now

from accounts.models import User
from corpus_text.errors import InputError
from db.states import transition
from documents.models import Document
from hits.campaigns.planning import make_draft, recount
from hits.campaigns.sources import blind_order
from hits.campaigns.supply import supply
from hits.campaigns.surplus import trim_seats
from hits.kinds import KINDS
from hits.marketplaces import marketplace_of
from hits.marketplaces.publishing import check_account, wake_listings
from hits.models import Assignment, Campaign, Listing, Visit
from hits.money.approval import AT_REST
from hits.money.budget import set_budget
from hits.money.estimates import TRAINING_MINUTES, estimate, fair_cents, hit_minutes
from hits.money.reserves import release_unused
from hits.training.material import Training
from jobs.models import due_in
from quality.judging import Rules
from quality.models import Pool
from quality.pools.items import NewItem, count_shortfalls
from web.templatetags.ui import money

State = Campaign.State
DEFAULT_WANTED, DEFAULT_CAP = 3, 10
DEFAULT_TARGET_LEVEL = 6
DEFAULT_HITS_PER_VISIT = 5
NOT_READY = "The campaign is still being prepared. Try again in a moment."


@transaction.atomic
def create_campaign(
    owner: User | None,
    name: str,
    *,
    kind: str = Pool.Kind.SIMPLIFY,
    documents: Iterable[Document] = (),
    items: Sequence[NewItem] | None = None,
    wanted: int = DEFAULT_WANTED,
    cap: int = DEFAULT_CAP,
    target_level: int | None = DEFAULT_TARGET_LEVEL,
    rules: Rules | None = None,
    checking: bool = True,
    **fields: Any,
) -> Campaign:
    """A job chooses its lines, unless `items` are given. A reward left as None is a fair one."""
    if kind == Pool.Kind.DEFINE and items is None:
        raise InputError("This kind of campaign needs a table of words and their definitions.")
    if kind == Pool.Kind.READ and items is None:
        raise InputError("A reader study needs versions. Create it at /api/v1/reader-studies/.")
    documents = list(documents)
    if items is None and not documents and not fields.get("sample_size"):
        raise InputError("Choose documents, or the size of a sample from them all.")
    pool = Pool.objects.create(
        name=name,
        owner=owner,
        kind=kind,
        wanted=wanted,
        cap=max(cap, wanted),
        target_level=target_level,
        checking=checking and kind == Pool.Kind.SIMPLIFY,
        rules=(rules or Rules()).to_json(),
    )
    fields = {field: value for field, value in fields.items() if value is not None}
    campaign = Campaign(pool=pool, **fields, **due_in())
    if kind != Pool.Kind.SIMPLIFY or items is not None:
        campaign.unit = Campaign.Unit.LINE
    if "reward_cents" not in fields:
        campaign.reward_cents = fair_cents(hit_minutes(kind, campaign.lines_per_hit))
    if marketplace_of(campaign).pays_per_hit:
        campaign.hits_per_visit, campaign.training_reward_cents = 1, 0
    else:
        campaign.hits_per_visit = fields.get("hits_per_visit", DEFAULT_HITS_PER_VISIT)
        training = fair_cents(TRAINING_MINUTES) if KINDS[kind].has_standard_training else 0
        campaign.training_reward_cents = fields.get("training_reward_cents", training)
    campaign.marketplace_settings = _checked_settings(campaign)
    campaign.save()
    campaign.documents.set(documents)
    if items is not None:
        make_draft(campaign, blind_order(campaign, items))
    return campaign


def _checked_settings(campaign: Campaign) -> dict[str, Any]:
    form_class, given = marketplace_of(campaign).settings_form, {}
    for name, value in campaign.marketplace_settings.items():
        # As text, like a form's, so that JSON of any shape meets the same checks.
        if isinstance(form_class.base_fields.get(name), MultipleChoiceField):
            given[name] = value
        else:
            given[name] = "" if value is None else str(value)
    form = form_class(given)
    wrong = [f"{field}: {' '.join(map(str, errors))}" for field, errors in form.errors.items()]
    wrong += [f"{name!r} is not one of them." for name in given if name not in form.fields]
    if wrong:
        raise InputError(f"Check the marketplace's settings. {' '.join(wrong)}")
    return form.cleaned_data


def edit_material(campaign: Campaign, consent: str, training: Training) -> None:
    """Replace the consent text and the training, which is fair only before anyone has seen them."""
    for number, test in enumerate(training.tests, 1):
        if fault := test.fault():
            raise InputError(f"Test {number}: {fault}")
    unlaunched = Campaign.objects.filter(pk=campaign.pk, state__in=[State.PREPARING, State.DRAFT])
    if not unlaunched.update(consent=consent, training=training.to_json()):
        raise InputError("The consent text and the training can change only before the launch.")
    campaign.refresh_from_db(fields=["consent", "training"])


def launch(campaign: Campaign, budget_cents: int) -> None:
    if campaign.state == State.PREPARING or campaign.awaits_advice:
        raise InputError(NOT_READY)
    if campaign.state == State.DRAFT:
        check_account(campaign)
    with transaction.atomic():
        # Nothing is ticked or unticked between the estimate and the launch.
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
        if campaign.state == State.DRAFT:
            KINDS[campaign.pool.kind].check_ready(campaign)
        if campaign.state == State.DRAFT and not recount(campaign).asked:
            raise InputError("This campaign has nothing to ask. Tick a line, or create another.")
        if budget_cents < (least := estimate(campaign).least_cents):
            raise InputError(f"The first answers alone cost {money(least, campaign.currency)}.")
        _move(campaign, [State.DRAFT], State.RUNNING, budget_cents=budget_cents, launched_at=now())
        campaign.pool.items.filter(is_ticked=False).delete()
        campaign.pool.items.update(shortfall=campaign.pool.wanted)
    supply(campaign)


def pause(campaign: Campaign) -> None:
    _move(campaign, [State.RUNNING], State.PAUSED)


def resume(campaign: Campaign) -> None:
    _move(campaign, [State.PAUSED], State.RUNNING)


def close(campaign: Campaign) -> None:
    _move(campaign, [State.PREPARING, State.DRAFT, State.RUNNING, State.PAUSED], State.CLOSING)
    finish_closing(campaign)


def finish_closing(campaign: Campaign) -> None:
    if not _may_get_more_work(campaign) and transition(campaign, State.CLOSING, State.CLOSED):
        release_unused(campaign)


def _may_get_more_work(campaign: Campaign) -> bool:
    # While a listing lasts, someone may have accepted its work and not yet arrived.
    if campaign.listings.exclude(state__in=[Listing.State.PENDING, Listing.State.ENDED]).exists():
        return True
    present = campaign.visits.filter(state=Visit.State.OPEN)
    if marketplace_of(campaign).is_invited:
        # Only a HIT that was started may be finished, which its seat's expiry does not prevent.
        is_free = Q(state=Assignment.State.EXPIRED, hit__taken__lt=F("hit__seats"))
        seats = Assignment.objects.filter(visit__in=present)
        return seats.filter(Q(state=Assignment.State.IN_PROGRESS) | is_free).exists()
    return present.exists()


@transaction.atomic
def extend(campaign: Campaign, *, budget_cents: int, wanted: int, cap: int) -> None:
    """Change the budget, and how many answers each line should get."""
    pool = campaign.pool
    if (wanted, max(cap, wanted)) != (pool.wanted, pool.cap):
        if campaign.state not in (State.RUNNING, State.PAUSED):
            raise InputError("Only a running or paused campaign can ask for more answers.")
        pool.wanted, pool.cap = wanted, max(cap, wanted)
        pool.save(update_fields=["wanted", "cap"])
        trim_seats(campaign, campaign.hits.all())
        count_shortfalls(pool, pool.items.all())
    set_budget(campaign, budget_cents)  # Last, so that it can fall by what the seats freed.


def _move(campaign: Campaign, expected: list[State], state: State, **changes: Any) -> None:
    if not transition(campaign, expected, state, **AT_REST, **changes):
        campaign.refresh_from_db(fields=["state"])
        raise InputError(f"That cannot be done, because the campaign is {campaign.state}.")
    wake_listings(campaign)
