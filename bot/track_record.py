"""How each rule has fared on public data, for "Why?". The method is in docs/accuracy.md."""

_CLASS = (
    "Fitted before {} and tested on later cases, its Brier score for ending within a year was {}, against "
    "{} for Lindy's rule (lower is better). It said {} on average, and {} ended."
)

RECORDS: dict[str, str] = {
    "lindy": (
        "Its 90% interval held 100% of Roman reigns from a middling age, but only 41% of very young reigns "
        "and 68% of old Google products that later closed. It is too gloomy for the very young and too "
        "hopeful for things that age."
    ),
    "sample": (
        "Over 26 real populations, the 90% interval from one datapoint held the next draw 84% of the time: "
        "100% for penguin masses, 38% for mammal masses. From 5 datapoints it held 88%, and with an age "
        "too, 88% (Lindy's rule: 81%), but only 81% for the lengths of eruptions."
    ),
    "succession": (
        "Predicting baseball batting averages from 1 to 3 at-bats, its RMS error was 0.206 against 0.294 for "
        "the raw frequency. Just guessing the average player did far better (0.075), so use a base rate if "
        "you have one."
    ),
    "rating": (
        "For books with 3 ratings its RMS error was 0.68 stars, worse than the raw mean's 0.55, because "
        "books are typically rated near 4, not 3. Adding “typical 4” cut it to 0.26."
    ),
    "rate": (
        "Over five sets of yearly counts, its 90% interval held 91% (textbook: 88%). After no events it "
        "said 19% for another, the textbook 43%, and 22% happened. It still fails when a rate has changed "
        "for good: a falling one's next decade was in the interval 60% of the time."
    ),
    "walk": (
        "Over four sets of prices, its 90% interval held 88% (textbook: 84%). A level 3σ away was touched "
        "2.6% of the time; it said 2.3% and the textbook 0.27%. It is still too narrow for exchange rates "
        "(82%)."
    ),
    "trend": (
        "From 5 values in six sets of real series, its 90% interval held 90% (textbook: 85%), with 0.83 "
        "times the textbook's loss. For technologies, whose trends last, it did no better."
    ),
    "pool": (
        "In a 2023 forecasting contest, groups of 10 pooled this way had a Brier score of 0.175, against "
        "0.180 for their plain mean and 0.227 for one person (lower is better). In groups of 3 the plain "
        "mean was slightly better. Experts' own 90% ranges held the truth 46% of the time; pools of 3 held "
        "77%, and pools of 10 held 91%."
    ),
    "fermi": (
        "People's own 90% ranges are too narrow: experts' held the truth 46% of the time. Widen yours, or "
        "pool several people's."
    ),
    "prime_minister": _CLASS.format(1995, "0.196", "0.251", "27%", "27%"),
    "cabinet": _CLASS.format(2001, "0.159", "0.292", "19%", "22%"),
    "civil_war": _CLASS.format(1995, "0.132", "0.174", "16%", "16%"),
    "peace": _CLASS.format(1995, "0.068", "0.119", "5%", "8%"),
}
