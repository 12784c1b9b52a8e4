"""Discord's own limits, in characters unless named otherwise."""

CONTENT = 2_000
EMBED_DESCRIPTION = 4_096
EMBED_TOTAL = 6_000
BUTTON_LABEL = 80
CHOICE = 100
CHOICES_SHOWN = 25
ALT_TEXT = 1_024
