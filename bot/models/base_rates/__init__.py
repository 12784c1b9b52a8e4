"""The built-in base rates: stored evidence for the other models."""

from bot.models.base_rates import events, lives, people, trials

MODELS = (people.MODEL, *lives.MODELS, *events.MODELS, *trials.MODELS)
