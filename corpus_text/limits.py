"""The most that one file may hold. Each is well above what a 300-page manual needs."""

MEGABYTE = 1024 * 1024

MAX_UPLOAD_BYTES = 100 * MEGABYTE  # Through a page or the API.
MAX_FILE_BYTES = 500 * MEGABYTE  # Through a command.
MAX_PAGES = 2_000
MAX_LINES = 2_000_000
MAX_LINE_CHARACTERS = 20_000
MAX_TABLE_COLUMNS = 2_000
MAX_HTML_DEPTH = 400

# ZIP archives, and the DOCX files and workbooks that are ZIP archives inside.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ARCHIVE_ENTRIES = 5_000
MAX_ARCHIVE_DEPTH = 2

# A parser in its own process. The time counts from the last page that it finished.
MAX_PARSER_SECONDS = 180
MAX_PARSER_MEMORY_BYTES = 2048 * MEGABYTE
