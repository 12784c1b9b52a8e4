"""Discord's own limits, in characters unless named otherwise."""

CONTENT = 2_000
EMBED_DESCRIPTION = 4_096
EMBED_FOOTER = 2_048
EMBED_TOTAL = 6_000
#: Discord allows 80, and advises this so that a label shows whole on a phone.
BUTTON_LABEL_SHOWN = 38
CHOICE = 100
CHOICES_SHOWN = 25
ALT_TEXT = 1_024
