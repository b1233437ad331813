from simplify.editor import api_urls as editor
from simplify.runs import api_urls as runs

urlpatterns = [*editor.urlpatterns, *runs.urlpatterns]
