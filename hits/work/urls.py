from django.urls import path

from hits.work import background_views, entry_views, hit_views, training_views, visit_views

app_name = "work"
urlpatterns = [
    path("work/<slug:token>/hits/<int:assignment_id>/", hit_views.hit, name="hit"),
    path("work/<slug:token>/hits/<int:assignment_id>/check/", hit_views.check, name="check"),
    path("work/<slug:token>/hits/<int:assignment_id>/section/", hit_views.section, name="section"),
    path("work/<slug:token>/", visit_views.home, name="home"),
    path("work/<slug:token>/take/", visit_views.take, name="take"),
    path("work/<slug:token>/earnings/", visit_views.earnings, name="earnings"),
    path("work/<slug:token>/about/", background_views.about, name="about"),
    path("work/<slug:token>/consent/", training_views.consent, name="consent"),
    path("work/<slug:token>/lessons/", training_views.lessons, name="lessons"),
    path("work/<slug:token>/test/", training_views.test, name="test"),
    path("join/<slug:token>/", entry_views.join, name="join"),
    path("enter/<slug:token>/", entry_views.enter, name="enter"),
]
