"""The member's own word for a subject, in a sentence."""


def is_plural(label: str) -> bool:
    return label.endswith("s") and not label.endswith(("ss", "us", "is"))


def the(label: str) -> str:
    """`the strike` and `the PM`, but `Bitcoin`."""
    return label if label.istitle() else f"the {label}"
