"""Every cap on a round, by name."""

from datetime import timedelta

QUESTION_CHARACTERS = 300
REASON_CHARACTERS = 500
MOMENT_CHARACTERS = 100
ANSWERS_PER_ROUND = 2_000
VERSIONS_PER_ANSWER = 50
#: Rounds that still take answers. A member's are counted in each server.
OPEN_PER_MEMBER = 200
OPEN_PER_SERVER = 5_000
LEAST_CHANCE = 0.001
GREATEST_CHANCE = 0.999

#: A post that keeps failing is dropped after this many tries, which take about half a day.
POST_ATTEMPTS = 20
#: How long a server's rounds outlast the bot's removal, in case that was a mistake.
KEPT_AFTER_LEAVING = timedelta(days=30)
