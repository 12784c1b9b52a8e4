"""The JSON that Discord sends, cut down to what discord.py reads."""

import itertools
import time

APPLICATION = 900_000_000_000_000_001
GUILD = 1 << 32  # on shard 0 of any count up to 1,024 that is a power of two; add 1 << 22 for each next shard
BOT_ROLE = APPLICATION + 1
USER = 700_000_000_000_000_001
MEMBER_PERMISSIONS = 274878024704
_DISCORD_EPOCH_MS = 1_420_070_400_000
_JOINED = "2020-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake():
    return ((int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22) + next(_serial) % (1 << 22)


def channel_of(guild):
    """Each server has one channel."""
    return guild + 1


def user(user_id):
    name = f"user{user_id % 100_000}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == APPLICATION,
    }


def member(user_id, permissions=MEMBER_PERMISSIONS):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _JOINED,
        "flags": 0,
        "permissions": str(permissions),
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "Ballpark",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(USER),
        "verify_key": "",
        "flags": 0,
    }


def channel(guild):
    return {
        "id": str(channel_of(guild)),
        "guild_id": str(guild),
        "type": 0,
        "name": "forecasts",
        "position": 0,
    }


def guild(guild_id):
    return {
        "id": str(guild_id),
        "name": "Forecasters",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 2,
        "roles": [
            {"id": str(guild_id), "name": "@everyone", "permissions": str(MEMBER_PERMISSIONS)},
            {"id": str(BOT_ROLE), "name": "Ballpark", "tags": {"bot_id": str(APPLICATION)}},
        ],
        "channels": [channel(guild_id)],
        "members": [member(APPLICATION)],
    }


def message(channel_id, author=APPLICATION, **fields):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": user(author),
        "type": 0,
        "content": "",
        "timestamp": _JOINED,
        "edited_timestamp": None,
        "flags": 0,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "components": [],
        **fields,
    }


def interaction(kind, data, *, user=USER, guild=GUILD, permissions=MEMBER_PERMISSIONS, **fields):
    """`fields` add to the payload or replace parts of it."""
    interaction_id = snowflake()
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "data": data,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "guild_id": str(guild),
        "channel_id": str(channel_of(guild)),
        "channel": channel(guild),
        "member": member(user, permissions),
        "app_permissions": str(MEMBER_PERMISSIONS),
        "authorizing_integration_owners": {"0": str(guild)},
        "context": 0,
        "attachment_size_limit": 10 * 1024 * 1024,
        **fields,
    }


def command(name, options):
    types = {str: 3, int: 4, bool: 5, float: 10}
    listed = [{"name": key, "type": types[type(value)], "value": value} for key, value in options.items()]
    return {"id": "1", "name": name, "type": 1, "options": listed}


def components_in(parent):
    """Every component of a message or a form, however nested, in order."""
    for child in [*parent.get("components", ()), *filter(None, [parent.get("component")])]:
        yield child
        yield from components_in(child)


def submission(modal, values):
    """A filled form: `values` go to its inputs in order, and the rest are left empty."""
    inputs = [part for part in components_in(modal) if "custom_id" in part]
    filled = [
        {"type": part["type"], "custom_id": part["custom_id"], "value": value, "values": [value]}
        for part, value in itertools.zip_longest(inputs, values, fillvalue="")
    ]
    return {
        "custom_id": modal["custom_id"],
        "components": [{"type": 18, "component": part} for part in filled],
    }
