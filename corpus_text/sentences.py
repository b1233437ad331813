"""Where the sentences of one paragraph end."""

import re

from corpus_text.normalise import clean

_INNER_STOP = re.compile(r"""[.!?…]["'”’)\]]* """)


def split_sentences(text: str) -> list[str]:
    """Return the cleaned sentences of a paragraph."""
    text = clean(text)
    if not _INNER_STOP.search(text):
        return [text] if text else []
    import nupunkt

    return nupunkt.sentences(text)
