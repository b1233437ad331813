from rest_framework.routers import SimpleRouter

from documents.measures.api import Measures

router = SimpleRouter(use_regex_path=False)
router.register("measures", Measures, "measure")
urlpatterns = router.urls
