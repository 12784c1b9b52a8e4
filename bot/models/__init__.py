"""One file for each model: the evidence that it takes, its call on the core, its line and its examples."""
