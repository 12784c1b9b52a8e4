"""Every cap on a round, by name."""

from datetime import timedelta

QUESTION_CHARACTERS = 300
REASON_CHARACTERS = 500
CRITERIA_CHARACTERS = 500
MOMENT_CHARACTERS = 100
OPTIONS = 10
OPTION_CHARACTERS = 50
#: All the options as they are typed, with what separates them.
OPTIONS_CHARACTERS = OPTIONS * (OPTION_CHARACTERS + 2)
NAME_CHARACTERS = 60
ANSWERS_PER_ROUND = 2_000
VERSIONS_PER_ANSWER = 50
#: Rounds that still take answers. A member's are counted in each server.
OPEN_PER_MEMBER = 200
OPEN_PER_SERVER = 5_000
ASKINGS = 5
ROUNDS_PER_TOURNAMENT = 500
TOURNAMENTS_PER_SERVER = 500
LEAST_CHANCE = 0.001
GREATEST_CHANCE = 0.999
#: So many answers put a round in the server's table without a moderator.
QUORUM = 5

#: A round open for longer than the first gets a last call, so long before it closes.
LONG_ROUND = timedelta(days=2)
LAST_CALL = timedelta(hours=3)

#: A post that keeps failing is dropped after this many tries, which take about half a day.
POST_ATTEMPTS = 20
#: How long a server's rounds outlast the bot's removal, in case that was a mistake.
KEPT_AFTER_LEAVING = timedelta(days=30)
