"""Publishing and moderating, and a document's lineage and part."""
