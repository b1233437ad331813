"""How every page writes a date: 2 Jan 2027."""

DATE_FORMAT = "j M Y"
DATETIME_FORMAT = "j M Y, H:i e"
