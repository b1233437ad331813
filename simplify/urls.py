from simplify.editor import urls as editor
from simplify.runs import urls as runs

app_name = "simplify"
urlpatterns = [*editor.urlpatterns, *runs.urlpatterns]
