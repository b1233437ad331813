"""The parts of a Word file. Those that are not changed go back byte for byte."""

import re
from functools import cached_property
from io import BytesIO
from posixpath import basename
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from corpus_text.formats.docx_numbers import WORD_NAMESPACE, Element, W

_NUMBERING, _TYPES = "word/numbering.xml", "[Content_Types].xml"
_NUMBERING_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.numbering+xml"
_NUMBERING_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/numbering"
_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"
_BULLETS = f"""<w:numbering xmlns:w="{WORD_NAMESPACE}"><w:abstractNum w:abstractNumId="{{0}}">\
<w:multiLevelType w:val="singleLevel"/><w:lvl w:ilvl="0"><w:start w:val="1"/>\
<w:numFmt w:val="bullet"/><w:lvlText w:val="•"/><w:lvlJc w:val="left"/>\
<w:pPr><w:ind w:left="1080" w:hanging="360"/></w:pPr></w:lvl></w:abstractNum>\
<w:num w:numId="{{0}}"><w:abstractNumId w:val="{{0}}"/></w:num></w:numbering>"""


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(BytesIO(data))
        self._names = names = self._archive.namelist()
        self._main = next(name for name in names if re.fullmatch(r"word/document\d*\.xml", name))
        self._changed: dict[str, Element] = {}
        self.body = self._open(self._main)
        notes = ("word/footnotes.xml", "word/endnotes.xml")
        self.notes = [self._open(name) for name in notes if name in names]
        self.styles, self.numbering = self._read("word/styles.xml"), self._read(_NUMBERING)

    def _read(
        self, name: str, missing: str = f'<w:numbering xmlns:w="{WORD_NAMESPACE}"/>'
    ) -> Element:
        source = self._archive.read(name) if name in self._names else missing
        return etree.fromstring(source, etree.XMLParser(resolve_entities=False))

    def _open(self, name: str, missing: str = "") -> Element:
        self._changed[name] = self._read(name, missing)
        return self._changed[name]

    def next_id(self) -> int:
        """Revisions, bookmarks and comments share one series of ids."""
        roots = (self.body, *self.notes)
        return 1 + _highest([each for root in roots for each in root.iter("*")], "id")

    @cached_property
    def bullets(self) -> str:
        """The id of a bulleted list, which is added to the file."""
        root = self._changed[_NUMBERING] = self.numbering
        own = str(1 + max(_highest(root, "abstractNumId"), _highest(root, "numId")))
        definition, instance = etree.fromstring(_BULLETS.format(own))
        root.insert(
            len(root.findall(f"{W}numPicBullet") + root.findall(f"{W}abstractNum")), definition
        )
        root.insert(len(root) - len(root.findall(f"{W}numIdMacAtCleanup")), instance)
        if _NUMBERING not in self._names:
            types = self._open(_TYPES)
            override = f"{{{etree.QName(types).namespace}}}Override"
            etree.SubElement(
                types, override, PartName=f"/{_NUMBERING}", ContentType=_NUMBERING_TYPE
            )
            name = f"word/_rels/{basename(self._main)}.rels"
            links = self._open(name, f'<Relationships xmlns="{_LINKS}"/>')
            link = {"Id": "rIdBullets", "Type": _NUMBERING_LINK, "Target": "numbering.xml"}
            etree.SubElement(links, f"{{{_LINKS}}}Relationship", link)
        return own

    def saved(self) -> bytes:
        with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as copy:
            for name in dict.fromkeys([*self._names, *self._changed]):
                if name in self._changed:
                    root = self._changed[name]
                    part = etree.tostring(
                        root, encoding="UTF-8", xml_declaration=True, standalone=True
                    )
                else:
                    part = self._archive.read(name)
                copy.writestr(name, part)
        return file.getvalue()


def _highest(elements: Element, attribute: str) -> int:
    values = (element.get(W + attribute) or "" for element in elements)
    return max((int(value) for value in values if value.isdecimal()), default=0)
