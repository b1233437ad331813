"""Taking off sale the seats that a campaign no longer needs."""

from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet

from db.bulk import update_rows
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Hit, HitItem, Listing
from hits.models.campaigns import HAS_FREE_SEAT
from hits.money.reserves import release_unused
from jobs.models import due_in
from quality.models import Item, Pool
from quality.pools.items import count_shortfalls


@transaction.atomic
def trim_seats(campaign: Campaign, hits: QuerySet[Hit], *, keep_none: bool = False) -> None:
    """Leave each of these HITs only the free seats that all its lines still need."""
    hits = hits.filter(is_checking=False)  # Those follow the questions that wait.
    on_sale = hits.filter(HAS_FREE_SEAT)
    locked = on_sale.select_for_update(no_key=True).order_by("pk")
    free = {pk: seats - taken for pk, seats, taken in locked.values_list("pk", "seats", "taken")}
    pool, entries = Pool.objects.get(pk=campaign.pool_id), HitItem.objects.filter(hit__in=on_sale)
    needs, items = defaultdict(list), defaultdict(list)
    counts = entries.values_list("hit", "item", "item__quota", "item__judged", "item__accepted")
    for hit, item, quota, judged, accepted in counts.iterator():
        sold = quota - free.get(hit, 0)
        needs[hit].append(min(pool.wanted - accepted - max(sold - judged, 0), pool.cap - sold))
        items[hit].append(item)
    kept = {} if keep_none else {hit: max(min(need), 0) for hit, need in needs.items()}
    cuts = {hit: cut for hit, count in free.items() if (cut := count - kept.get(hit, 0)) > 0}
    if marketplace_of(campaign).lists_each_hit:
        # A listing's places cannot fall. It goes whole, and what is needed is listed anew.
        Listing.objects.filter(hit__in=hits if keep_none else list(cuts)).update(
            hit=None, **due_in()
        )
        unlisted = set(on_sale.filter(listing=None).values_list("pk", flat=True))
        cuts = {hit: count for hit, count in free.items() if hit in unlisted}
    if not cuts:
        return
    # Locked in the order that judges use, so that the two cannot deadlock.
    affected = Item.objects.filter(pk__in=HitItem.objects.filter(hit__in=hits).values("item"))
    list(affected.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    update_rows(Hit, ["seats"], [(-cut, hit) for hit, cut in cuts.items()], add=True)
    quotas = [(-cut, item) for hit, cut in cuts.items() for item in items[hit]]
    update_rows(Item, ["quota"], quotas, add=True)
    count_shortfalls(pool, affected)
    release_unused(campaign)
