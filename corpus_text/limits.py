"""The most that one file may hold. Each is well above what a 300-page manual needs."""

MEGABYTE = 1024 * 1024

MAX_UPLOAD_BYTES = 100 * MEGABYTE  # Through a page or the API.
MAX_FILE_BYTES = 500 * MEGABYTE  # Through a command.
MAX_PAGES = 2_000
MAX_LINES = 2_000_000
MAX_LINE_CHARACTERS = 20_000
MAX_TABLE_CELLS = 10_000_000  # Rows times columns, so empty cells count.
MAX_TABLE_COLUMNS = 16_384  # As in Excel.
MAX_HTML_DEPTH = 250
MIN_TEXT_POINTS = 2.5  # Nobody reads smaller text, so it is left out.

# ZIP archives, and the DOCX files and workbooks that are ZIP archives inside.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ARCHIVE_ENTRIES = 5_000
MAX_ARCHIVE_DEPTH = 2

# A document's parser in a job. A format without pages counts as one page.
MAX_PAGE_SECONDS = 180
MAX_FILE_SECONDS = 3_600
MAX_PARSER_MEMORY_BYTES = 2048 * MEGABYTE

# A workbook's parser, which a request waits for.
MAX_WORKBOOK_SECONDS = 30
MAX_WORKBOOK_MEMORY_BYTES = 1024 * MEGABYTE
MAX_WORKBOOK_CHARACTERS = 100_000_000
