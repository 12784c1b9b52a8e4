"""Runs the core on public data: `python -m tests.backtest DATA_FOLDER`. See docs/accuracy.md."""
