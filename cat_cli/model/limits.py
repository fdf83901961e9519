"""Limits on input, set above real use. docs/limits.md lists them."""

MAX_QUESTIONS = 10_000
MAX_NODES = 1_000
MAX_CANDIDATES = 2_000_000
MAX_POINTS = 1_000  # For one question.
MAX_TABLE_CELLS = 1 << 20  # Over all of a network's tables, and over those that inference builds.
MAX_SIMULATED_ANSWERS = 100_000_000  # Candidates x questions.
MAX_NETWORK_CELLS = 1 << 23  # Over all of a network file's tables, with compact forms spelled out.
MAX_YAML_MEGABYTES = 32
MAX_YAML_VALUES = 1_000_000  # With aliases spelled out; long text counts as several.
MAX_YAML_DEPTH = 20
MAX_FAULTS = 1_000  # Listed for one file; the rest are counted.
MAX_SHEET_MEGABYTES = 1_000  # A CSV file, or an xlsx file once unpacked.
MAX_SHEET_COLUMNS = 4 * MAX_QUESTIONS  # Exports spend up to three columns on a question.
MAX_SHEET_ROWS = 25_000_000  # A long log spends a row on each answer.
MAX_SHEET_CELLS = 500_000_000
MAX_XLSX_CELLS = 25_000_000  # The rectangle in use, all of which is held in memory.
MAX_STUDIED_ANSWERS = 20_000_000  # Candidates x permutations x questions, in one comparison.
MAX_IMPORT_MEGABYTES = 200  # Another tool's bank or network, unpacked, with its pictures.
MAX_PICTURE_MEGABYTES = 400  # All of an imported bank's pictures.
ROW_TOLERANCE = 0.001  # A table's row as near to adding up to 1 as this is normalised.
MAX_XML_TAGS = 5_000_000
MAX_XML_DEPTH = 100
MAX_ANSWER_LENGTH = 1_000  # Characters in one typed answer.
MAX_RECORD_MEGABYTES = 200
MAX_MARK_CELLS = 1 << 30  # Those cells x half the total points, under a pass mark.
