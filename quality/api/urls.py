from django.urls import path
from rest_framework.routers import SimpleRouter

from quality.api import views
from quality.api.briefs import DocumentBrief

router = SimpleRouter(use_regex_path=False)
router.register("pools", views.Pools, "pool")
router.register("pools/<int:pool_id>/answers", views.Answers, "pool-answer")
router.register("pools/<int:pool_id>/authors", views.Authors, "pool-author")
router.register("studies", views.Studies, "study")
urlpatterns = [
    path("documents/<slug:name>/brief/", DocumentBrief.as_view(), name="brief"),
    *router.urls,
]
