"""How each rule has fared on public data, for "Why?". The method is in docs/accuracy.md."""

RECORDS: dict[str, str] = {
    "lindy": "The 90% interval held 41% of Roman reigns when they were very young and 68% of closed Google "
    "products when they were old: too gloomy for the new, too hopeful for things that age.",
    "sample": "From one datapoint, the 90% interval held the next draw 84% of the time over 26 populations.",
    "succession": "On 1 to 3 baseball at-bats its error was 0.21, against 0.29 for the raw frequency.",
    "rating": "For books with 3 ratings its error was 0.68 stars, worse than the raw mean's 0.55.",
    "rate": "It assumes a steady rate, which British coal-mine disasters did not keep.",
    "pool": "Groups of 10 forecasters scored a Brier of 0.176 this way, against 0.180 for their mean.",
}
