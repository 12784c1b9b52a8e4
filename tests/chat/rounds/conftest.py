import pytest
import simcord.interactions

from tests.chat.rounds.playing import Game


@pytest.fixture(autouse=True)
def installed_on(monkeypatch):
    """simcord omits how the app is installed. Set `installed_on["server"] = False` for a user install."""
    how, plain = {"server": True}, simcord.interactions.base_payload

    def with_owners(backend, **fields):
        record, payload = plain(backend, **fields)
        on_server = how["server"] and fields["guild_id"]
        owners = {"0": str(fields["guild_id"])} if on_server else {"1": str(fields["user_id"])}
        return record, payload | {"authorizing_integration_owners": owners}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_owners)
    return how


@pytest.fixture
async def game(env, server, make_bot):
    game = Game(env, server, make_bot)
    await env.settle()
    return game
