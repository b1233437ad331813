from simplify.models.editor import *  # noqa: F403
from simplify.models.runs import *  # noqa: F403
