"""How each rule has fared on public data, for "Why?". The method is in docs/accuracy.md."""

RECORDS: dict[str, str] = {
    "lindy": (
        "Its 90% interval held 100% of Roman reigns from a middling age, but only 41% of very young reigns "
        "and 68% of old Google products that later closed. It is too gloomy for the very young and too "
        "hopeful for things that age."
    ),
    "sample": (
        "Over 26 real populations, the 90% interval from one datapoint held the next draw 84% of the time: "
        "100% for penguin masses, 38% for mammal masses. From 5 datapoints it held 88%."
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
        "From the last 10 years of British coal-mine disasters, the 90% interval held the wait for the next "
        "one 87% of the time, but the next decade's count only 63% of the time, because the rate was falling."
    ),
    "walk": "",
    "trend": "",
    "pool": (
        "In a 2023 forecasting contest, groups of 10 pooled this way had a Brier score of 0.175, against "
        "0.180 for their plain mean and 0.227 for one person (lower is better). In groups of 3 the plain "
        "mean was slightly better."
    ),
}
