"""The most that one file may hold. Each is well above what a 300-page manual needs."""

MEGABYTE = 1024 * 1024

MAX_UPLOAD_BYTES = 100 * MEGABYTE  # Through a page or the API.
MAX_FILE_BYTES = 500 * MEGABYTE  # Through a command.
MAX_PAGES = 2_000
MAX_LINES = 2_000_000
MAX_LINE_CHARACTERS = 20_000
MAX_SHEET_CELLS = 20_000_000  # Counting the empty ones up to the last that is filled.
MAX_HTML_DEPTH = 250

# ZIP archives, and the DOCX files and workbooks that are ZIP archives inside.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ARCHIVE_ENTRIES = 5_000
MAX_ARCHIVE_DEPTH = 2

# A parser in its own process. A format without pages counts as one page.
MAX_PAGE_SECONDS = 180
MAX_FILE_SECONDS = 3_600
MAX_PARSER_MEMORY_BYTES = 2048 * MEGABYTE
