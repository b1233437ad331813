"""Reading a form as a browser would."""

from selectolax.lexbor import LexborHTMLParser


def defaults_of(response):
    """What a browser would send if nothing on the page's main form were changed."""
    data = {}
    for field in LexborHTMLParser(response.text).css("main :is(input, textarea, option[selected])"):
        attributes = field.attributes
        if field.tag == "option":
            data[field.parent.attributes["name"]] = attributes["value"]
        elif field.tag == "textarea":
            data[attributes["name"]] = field.text()
        elif attributes["type"] not in ("checkbox", "radio") or "checked" in attributes:
            data[attributes["name"]] = attributes.get("value", "on" * ("checked" in attributes))
    return data
