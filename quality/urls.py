from django.urls import include, path

from quality.views import appraisals, audits, authors, briefs, pools, queue, studies, thresholds

one_pool = [
    path("", pools.overview, name="pool"),
    path("queue/", queue.queue, name="queue"),
    path("decide/", queue.decide, name="decide"),
    path("sample/", appraisals.sample, name="sample"),
    path("audit/", audits.audit, name="audit"),
    path("answers/<int:answer_id>/", appraisals.appraisal, name="appraisal"),
    path("answers.csv", pools.answers_csv, name="answers_csv"),
    path("workers/", authors.author_list, name="authors"),
    path("workers/<slug:pseudonym>/", authors.pause, name="pause"),
    path("thresholds/", thresholds.thresholds, name="thresholds"),
    path("ask-again/", pools.ask_for_more, name="ask_again"),
    path("report/", pools.report, name="report"),
]

app_name = "quality"
urlpatterns = [
    path("documents/<slug:name>/brief/", briefs.brief, name="brief"),
    path("review/", pools.pool_list, name="pools"),
    path("review/studies/new/", studies.new_study, name="new_study"),
    path("review/studies/<int:study_id>/", studies.study_progress, name="study"),
    path("review/<int:pool_id>/", include(one_pool)),
]
