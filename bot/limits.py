"""Every cap on what a message or a member may ask for, by name."""

MESSAGE_CHARACTERS = 2_000
#: A longer message is answered only if it is sure, and follows nothing up.
GUESSED_CHARACTERS = 500
NUMBERS = 450
DATAPOINTS = 200
RANGES = 32
BRACKET_DEPTH = 20
LARGEST_MAGNITUDE = 1e100
SMALLEST_MAGNITUDE = 1e-100
TOO_EXTREME = "I only work with sizes from 10⁻¹⁰⁰ to 10¹⁰⁰."
QUESTIONS = 8
OUTCOMES = 200
DICE = 100
FACES = 1_000
LINE_CHARACTERS = 200
UNIT_CHARACTERS = 30
SUGGESTIONS = 3
SUGGESTION_CHARACTERS = 300

# One member may send this many messages, or ask for this many charts, in any FLOOD_SECONDS.
FLOOD_MESSAGES = 15
FLOOD_CHARTS = 5
FLOOD_SECONDS = 30
