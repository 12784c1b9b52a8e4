"""Discord's gateway and REST API on loopback, for a real bot process to connect to."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import WSMsgType, web

from tests.process import payloads

TOKEN = "a-token-that-only-the-mock-accepts"
PATIENCE = 60
#: In place of a fault's status: the connection is cut with no reply.
DROPPED = 0


async def until(condition, seconds=PATIENCE):
    """The first true value of `condition()`."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


@dataclass
class Call:
    method: str
    path: str
    body: dict
    files: list[bytes]
    #: None while the request is held.
    status: int | None = None


@dataclass
class Fault:
    method: str
    path: str
    status: int | None
    code: int
    times: float
    applied: bool
    hits: int = 0


@dataclass
class Exchange:
    """One interaction and what the bot has made of it."""

    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    seconds_to_acknowledge: float | None = None
    #: The first response, as sent.
    callback: dict | None = None
    #: The original response, with later edits, then each follow-up.
    messages: list[dict] = field(default_factory=list)

    @property
    def modal(self):
        assert self.callback["type"] == 9, self.callback
        return self.callback["data"]

    async def reply(self):
        """The latest message, once there is more than "thinking…"."""
        shown = ("content", "embeds", "attachments")
        return (await until(lambda: [m for m in self.messages if any(m[part] for part in shown)]))[-1]


def _json(body, status=200, headers=None):
    # discord.py takes no "; charset" after the type.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers
    )


class MockDiscord:
    """Use as `async with`. With `remember=False` it keeps nothing, for long runs."""

    def __init__(self, guilds=(payloads.GUILD,), remember=True):
        self.guilds = guilds
        self.remember = remember
        self.calls = []
        self.messages = {}
        self.commands = []
        #: Other paths that a GET finds, with their JSON.
        self.resources = {}
        #: Each IDENTIFY and RESUME, as sent.
        self.identifies, self.resumes = [], []
        self.close_codes = []
        self.logins_left = 1000
        self.gateway_up = True
        self.gateway_connections = self.gateway_refusals = 0
        self._sockets = {}
        self._shard_count = 1
        self._sequence = 0
        self._exchanges = {}
        self._nonces = {}
        self._faults = []

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 1024 * 1024)
        app.router.add_get("/ws", self._gateway)
        app.router.add_route("*", "/api/v10{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # What members do. `who` takes user=, guild=, permissions= and any field of an interaction.

    async def slash(self, name, options=None, **who):
        return await self.interact(2, payloads.command(name, options or {}), **who)

    async def click(self, message, label, **who):
        (button,) = (part for part in payloads.components_in(message) if part.get("label") == label)
        return await self.interact(
            3, {"component_type": 2, "custom_id": button["custom_id"]}, message=message, **who
        )

    async def submit(self, modal, *values, **who):
        return await self.interact(5, payloads.submission(modal, values), **who)

    async def interact(self, kind, data, *, wait=True, **who):
        """Returns the Exchange once the bot has acknowledged it, or at once with `wait=False`."""
        payload = payloads.interaction(kind, data, **who)
        self._exchanges[payload["token"]] = exchange = Exchange(payload)
        await self.dispatch("INTERACTION_CREATE", payload, int(payload["guild_id"]))
        if wait:
            async with asyncio.timeout(PATIENCE):
                await exchange.acknowledged.wait()
        return exchange

    async def mention(self, text, user=payloads.USER, guild=payloads.GUILD):
        bot = payloads.APPLICATION
        message = payloads.message(
            payloads.channel_of(guild), user, content=f"<@{bot}> {text}", mentions=[payloads.user(bot)]
        )
        message["guild_id"] = str(guild)
        await self.dispatch("MESSAGE_CREATE", message, guild)
        return message

    async def dm(self, text, user=payloads.USER):
        await self.dispatch("MESSAGE_CREATE", payloads.message(user + 1, user, content=text), guild=0)

    async def edit(self, message, content):
        edited = {**message, "content": content, "edited_timestamp": datetime.now(UTC).isoformat()}
        await self.dispatch("MESSAGE_UPDATE", edited, int(message["guild_id"]))

    async def dispatch(self, event, data, guild=payloads.GUILD):
        """Sends any event on the server's shard, once that shard is connected."""
        socket = await until(lambda: self._sockets.get((guild >> 22) % self._shard_count))
        await self._send(socket, event, data)

    # What goes wrong. `path` is a regular expression to search for.

    def fail(self, method, path, status, *, code=0, times=1, applied=False):
        """With `applied`, the request takes effect although it reports failure."""
        self._faults.append(Fault(method, path, status, code, times, applied))
        return self._faults[-1]

    def hold(self, method, path, *, applied=False):
        """Never answers the next such request. Wait for the fault's `hits`, then kill the bot."""
        return self.fail(method, path, None, applied=applied)

    async def drop_gateway(self, code=4000):
        sockets, self._sockets = self._sockets, {}
        for socket in sockets.values():
            await socket.close(code=code)

    # What happened.

    def requests(self, method, path):
        return [call for call in self.calls if call.method == method and re.search(path, call.path)]

    @property
    def connected_shards(self):
        return set(self._sockets)

    # The gateway.

    async def _send(self, socket, event, data):
        self._sequence += 1
        await socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        if not self.gateway_up:
            self.gateway_refusals += 1
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self.gateway_connections += 1
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                await self._on_frame(socket, **json.loads(frame.data))
            if frame.type is WSMsgType.CLOSE:
                self.close_codes.append(frame.data)
        finally:
            self._sockets = {shard: other for shard, other in self._sockets.items() if other is not socket}
        return socket

    async def _on_frame(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11})
        elif op == 2:
            self.identifies.append(d)
            shard, self._shard_count = d.get("shard", (0, 1))
            guilds = [guild for guild in self.guilds if (guild >> 22) % self._shard_count == shard]
            ready = {
                "user": payloads.user(payloads.APPLICATION),
                "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
                "session_id": str(shard),
                "resume_gateway_url": f"ws://{self.address}/ws",
                "shard": [shard, self._shard_count],
            }
            await self._send(socket, "READY", ready)
            for guild in guilds:
                await self._send(socket, "GUILD_CREATE", payloads.guild(guild))
            self._sockets[shard] = socket
        elif op == 6:
            self.resumes.append(d)
            await self._send(socket, "RESUMED", {})
            self._sockets[int(d["session_id"])] = socket

    # REST.

    async def _rest(self, request):
        call = Call(request.method, request.match_info["path"], {}, [])
        if request.content_type.startswith("multipart"):
            form = await request.post()
            call.body = json.loads(form["payload_json"])
            call.files = [part.file.read() for name, part in form.items() if name != "payload_json"]
        elif request.can_read_body:
            call.body = await request.json()
        if self.remember:
            self.calls.append(call)
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            response = _json({"message": "401: Unauthorized", "code": 0}, 401)
        else:
            response = await self._faulty_response(call, request) or self._route(call)
        call.status = response.status
        return response

    async def _faulty_response(self, call, request):
        for fault in self._faults:
            if fault.hits < fault.times and fault.method == call.method and re.search(fault.path, call.path):
                if fault.applied:
                    self._route(call)
                fault.hits += 1
                if fault.status == DROPPED:
                    request.transport.abort()
                if not fault.status:
                    await asyncio.Event().wait()
                body = {"message": "A fault set by the test", "code": fault.code, "retry_after": 0.2}
                return _json(body, fault.status, {"Via": "1.1 mock"})
        return None

    def _route(self, call):
        match call.method, call.path.strip("/").split("/"):
            case "POST", ["interactions", _, token, "callback"]:
                return self._acknowledge(token, call)
            case "POST", ["webhooks", _, token]:
                return self._follow_up(self._exchanges[token], call)
            case _, ["webhooks", _, token, "messages", "@original"]:
                return self._on_message(self._exchanges[token].messages[0]["id"], call)
            case _, ["webhooks", _, _, "messages", message_id] | ["channels", _, "messages", message_id]:
                return self._on_message(message_id, call)
            case "POST", ["channels", channel_id, "messages"]:
                nonce = call.body["nonce"] if call.body.get("enforce_nonce") else object()
                if nonce not in self._nonces:
                    self._nonces[nonce] = self._create(channel_id, call.body)
                return _json(self._nonces[nonce] if self.remember else self._nonces.pop(nonce))
            case "GET", ["channels", channel_id, "messages"]:
                here = (m for m in reversed(self.messages.values()) if m["channel_id"] == channel_id)
                return _json([message for message in here if not message["flags"] & 64])
            case "GET", _ if call.path in self.resources:
                return _json(self.resources[call.path])
            case "GET", ["users", "@me"]:
                return _json(payloads.user(payloads.APPLICATION))
            case "GET", ["oauth2", "applications", "@me"]:
                return _json(payloads.application())
            case "GET", ["gateway", "bot"]:
                limit = {
                    "total": 1000,
                    "remaining": self.logins_left,
                    "reset_after": 3_600_000,
                    "max_concurrency": 1,
                }
                return _json({"url": f"ws://{self.address}/ws", "shards": 1, "session_start_limit": limit})
            case "PUT", ["applications", application_id, "commands"]:
                self.commands = call.body
                return _json(
                    [{"id": "1", "application_id": application_id, "description": "", **c} for c in call.body]
                )
        return _json({"message": f"The mock has no {call.method} {call.path}", "code": 0}, 404)

    def _acknowledge(self, token, call):
        exchange = self._exchanges[token] if self.remember else self._exchanges.pop(token)
        if exchange.callback is not None:
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        exchange.seconds_to_acknowledge = time.perf_counter() - exchange.sent_at
        exchange.callback = call.body
        kind, data = call.body["type"], call.body.get("data") or {}
        result = {"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}}
        if kind in (4, 5, 6, 7):
            if kind in (4, 5):
                message = self._create(exchange.payload["channel_id"], data)
            else:
                message = _edit(self.messages[exchange.payload["message"]["id"]], data)
            exchange.messages.append(message)
            result["interaction"]["response_message_id"] = message["id"]
            result["resource"] = {"type": kind, "message": message} if kind in (4, 7) else {"type": kind}
        exchange.acknowledged.set()
        return _json(result)

    def _follow_up(self, exchange, call):
        exchange.messages.append(self._create(exchange.payload["channel_id"], call.body))
        return _json(exchange.messages[-1])

    def _create(self, channel_id, body):
        message = _edit(payloads.message(channel_id, flags=body.get("flags") or 0), body)
        if self.remember:
            self.messages[message["id"]] = message
        return message

    def _on_message(self, message_id, call):
        if message_id not in self.messages:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        if call.method == "DELETE":
            del self.messages[message_id]
            return web.Response(status=204)
        return _json(_edit(self.messages[message_id], call.body))


def _edit(message, body):
    message.update(
        {key: body[key] or message[key][:0] for key in ("content", "embeds", "components") if key in body}
    )
    if "message_reference" in body:
        message["message_reference"] = body["message_reference"]
    if "attachments" in body:
        message["attachments"] = [
            {"size": 1, "url": "", "proxy_url": "", "filename": "", **a} for a in body["attachments"]
        ]
    return message
