from django.urls import include, path

from hits.organiser import (
    approval_views,
    campaign_views,
    line_views,
    material_views,
    money_views,
    result_views,
    worker_views,
)
from hits.reader_studies import views as study_views

one_campaign = [
    path("", campaign_views.overview, name="campaign"),
    path("act/", campaign_views.act, name="act"),
    path("results/", result_views.result_tables, name="results"),
    path("report/", result_views.report, name="report"),
    path("lines/", line_views.lines, name="lines"),
    path("passages/", study_views.passages, name="passages"),
    path("passages/<int:passage_id>/", study_views.passage, name="passage"),
    path("passages/from/<slug:name>/", study_views.choose, name="choose_passages"),
    path("material/", material_views.material, name="material"),
    path("preview/<slug:step>/", material_views.preview, name="preview"),
    path("workers/", worker_views.workers, name="workers"),
    path("workers/<int:enrolment_id>/block/", worker_views.block, name="block"),
    path("work/", approval_views.work, name="work"),
    path("work/<int:visit_id>/", approval_views.visit_detail, name="visit"),
    path("money/", money_views.money, name="money"),
    path("money/payments/<int:payment_id>/", money_views.settle_payment, name="settle"),
    path("money/payouts/<int:payout_id>/", money_views.payout, name="payout"),
]

app_name = "hits"
urlpatterns = [
    path("campaigns/", campaign_views.campaign_list, name="campaigns"),
    path("campaigns/new/", campaign_views.new_campaign, name="new"),
    path("campaigns/new/reader-study/", study_views.new_study, name="new_study"),
    path("campaigns/<int:campaign_id>/", include(one_campaign)),
]
