"""Learned rules, with as much of their evidence as a visitor may read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.http import Http404

from accounts.licence import has_accepted_licence
from accounts.models import Role
from accounts.roles import Visitor, has_role
from documents.models import Document, Rewrite, is_withdrawn
from simplify.runs.stored import current_model
from simplify.systems.catalogue import LLM, SYSTEMS

if TYPE_CHECKING:
    from simplify.systems.learned import Rule

KINDS = {
    "word": "Replace a word",
    "phrase": "Reword a phrase",
    "pattern": "Delete a phrase",
    "reword": "Reword a subtree",
    "drop": "Drop a subtree",
    "move": "Move a subtree",
}


def find_rules(system: str, visitor: Visitor, search: str = "", kind: str = "") -> list["Rule"]:
    """Return the best supported first.

    A rule quotes a few words, so one seen only in restricted lines needs the data licence.
    """
    from simplify.systems.saved import load_model  # Slow to import.

    model = current_model(system) if system in SYSTEMS and system != LLM else None
    if model is None:
        raise Http404(f"No simplifier named {system} has learned any rules.")
    search = search.strip().lower()
    has_licence = has_accepted_licence(visitor)
    found = [
        rule
        for rule in load_model(model).rules
        if kind in ("", rule.kind) and (search in rule.source.lower() or search in rule.target)
        if has_licence or not all(example.is_restricted for example in rule.evidence)
    ]
    return sorted(found, key=lambda rule: -rule.probability * rule.originals)


def with_evidence(rules: Sequence["Rule"], visitor: Visitor) -> list[dict[str, Any]]:
    """Evidence from parallel files has no known licence, so only administrators see it."""
    names = {example.document for rule in rules for example in rule.evidence}
    documents = Document.objects.open_to(visitor).filter(name__in=names)
    readable = set(documents.values_list("name", flat=True))
    if has_role(visitor, Role.ADMINISTRATOR):
        readable.add("")
    has_licence = has_accepted_licence(visitor)
    # A model outlives a withdrawal for as long as the release that it was trained on does.
    withdrawn = Rewrite.objects.filter(is_withdrawn("version"), version__document__in=documents)
    gone = set(withdrawn.values_list("text", flat=True))
    shown = []
    for rule in rules:
        evidence = [
            example._asdict()
            for example in rule.evidence
            if example.document in readable and (has_licence or not example.is_restricted)
            if example.simplified not in gone
        ]
        hidden = len(rule.evidence) - len(evidence)
        shown.append(rule._asdict() | {"evidence": evidence, "hidden_evidence": hidden})
    return shown
