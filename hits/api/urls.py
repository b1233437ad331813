from rest_framework.routers import SimpleRouter

from hits.api import campaigns, items, reader_studies, work

router = SimpleRouter(use_regex_path=False)
router.register("campaigns", campaigns.Campaigns, "campaign")
router.register("campaigns/<int:campaign_id>/items", items.Items, "campaign-item")
router.register("campaigns/<int:campaign_id>/workers", work.Workers, "campaign-worker")
router.register("campaigns/<int:campaign_id>/visits", work.Visits, "campaign-visit")
router.register("campaigns/<int:campaign_id>/payments", work.Payments, "campaign-payment")
router.register("campaigns/<int:campaign_id>/payouts", work.Payouts, "campaign-payout")
router.register("campaigns/<int:campaign_id>/listings", work.Listings, "campaign-listing")
router.register("reader-studies", reader_studies.ReaderStudies, "reader-study")
urlpatterns = router.urls
