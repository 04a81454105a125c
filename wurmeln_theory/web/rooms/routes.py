"""The routes of the rooms. Every POST may be repeated, and answers with the room as its sender may see it."""

from collections.abc import Callable

import segno
from flask import Blueprint, Flask, Response, current_app, jsonify, render_template, request
from werkzeug.exceptions import Forbidden, NotFound

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.writing import csv_bytes, log_text
from wurmeln_theory.rooms import commands
from wurmeln_theory.rooms.house import NoAccess, Visit
from wurmeln_theory.rooms.log import log_of
from wurmeln_theory.rooms.room import Room
from wurmeln_theory.rooms.store import Role, StorageError
from wurmeln_theory.rooms.throttle import TooOften
from wurmeln_theory.rooms.views import View, host_view, player_view, projector_view
from wurmeln_theory.rules import Option
from wurmeln_theory.text.language import _
from wurmeln_theory.web.addresses import is_loopback, name_in
from wurmeln_theory.web.reading import read
from wurmeln_theory.web.rooms import reading as asks
from wurmeln_theory.web.rooms.hosting import Hosting
from wurmeln_theory.web.rooms.reading import presented_key

STATUSES: dict[type[Exception], int] = {NoAccess: 403, TooOften: 429, StorageError: 503}

HOST_COMMANDS: dict[str, Callable[[Room], commands.Events]] = {
    "start": lambda room: commands.start_round(room, read(asks.RoundRequest).round),
    "end": lambda room: commands.end_round(room, read(asks.RoundRequest).round),
    "pause": lambda room: commands.pause(room, read(asks.SwitchRequest).on),
    "close-door": lambda room: commands.set_door(room, read(asks.SwitchRequest).on),
    "hurry": lambda room: commands.hurry(room, read(asks.HurryRequest).version),
    "remove": lambda room: commands.remove(room, read(asks.RemoveRequest).player),
    "finish": commands.finish,
}

routes = Blueprint(
    "rooms", __name__, static_folder="static", static_url_path="/rooms", template_folder="templates"
)


def add_rooms(app: Flask, hosting: Hosting) -> None:
    app.extensions["rooms"] = hosting
    app.register_blueprint(routes)


def _hosting() -> Hosting:
    return current_app.extensions["rooms"]


@routes.before_request
def keep_requests_small() -> None:
    request.max_content_length = asks.MAX_BYTES


@routes.after_request
def keep_private(response: Response) -> Response:
    response.headers["X-Frame-Options"] = "DENY"
    if request.path.startswith("/api/"):
        response.headers["Cache-Control"] = "no-store"
    return response


@routes.errorhandler(NoAccess)
@routes.errorhandler(TooOften)
@routes.errorhandler(StorageError)
def refused(error: WurmelnError) -> tuple[Response, int]:
    return jsonify(error=str(error)), STATUSES[type(error)]


@routes.get("/<any(join, host, projector):name>")
def page(name: str) -> str:
    return render_template(f"{name}.html", name=name)


# Every screen


def _view(visit: Visit) -> View:
    now = _hosting().house.clock()
    if visit.player:
        return player_view(visit.room, visit.player, now)
    return host_view(visit.room, now) if visit.role == Role.HOST else projector_view(visit.room, now)


def _view_for(key: str) -> View:
    with _hosting().house.visit(key, Role.PLAYER, Role.PROJECTOR, Role.HOST) as visit:
        return _view(visit)


@routes.get(asks.VIEW_PATH)
def view() -> View:
    """With `?since=VERSION`, the server holds the request back until there is news: see `web.serving`."""
    return _view_for(presented_key())


# The players


@routes.get("/api/rooms/invited")
def invited() -> View:
    """The code of the room that an invitation is for, so that a phone can tell whether it has a seat there."""
    return {"code": _hosting().house.code_of(presented_key(), request.remote_addr or "")}


@routes.post("/api/rooms/join")
def join() -> View:
    asked = read(asks.JoinRequest)
    _hosting().house.join(asked.code, asked.name, asked.key, request.remote_addr or "")
    return _view_for(asked.key)


@routes.post("/api/rooms/bid")
def bid() -> View:
    asked = read(asks.BidRequest)
    house = _hosting().house
    with house.visit(presented_key(), Role.PLAYER) as visit:
        assert visit.player
        events = commands.bid(visit.room, visit.player, asked.round, asked.turn, asked.face)
        house.carry_out(visit.room, events)
        return _view(visit)


@routes.post("/api/rooms/choose")
def choose() -> View:
    asked = read(asks.ChooseRequest)
    option = Option(asked.number, asked.shift)
    house = _hosting().house
    with house.visit(presented_key(), Role.PLAYER) as visit:
        assert visit.player
        events = commands.choose(visit.room, visit.player, asked.round, asked.turn, option)
        house.carry_out(visit.room, events)
        return _view(visit)


@routes.get("/api/rooms/review")
def review() -> View:
    with _hosting().house.visit(presented_key(), Role.PLAYER) as (room, role, player):
        if not room.finished or not player or player.removed:
            raise WurmelnError(_("The review comes when the host finishes the room."))
    return _hosting().review(room, player)  # the turns of a finished room do not change


# The host


def _may_open() -> bool:
    hosting = _hosting()
    is_here = hosting.addresses.is_this_computer(request.remote_addr or "", request.host)
    return is_here or hosting.is_owner(presented_key())


@routes.get("/api/rooms/hosting")
def hosting_rights() -> View:
    """Whether this browser may open a room. The server's owner is also given every room, with its host's key."""
    openings = _hosting().house.openings() if _hosting().is_owner(presented_key()) else []
    return {
        "may_open": _may_open(),
        "rooms": [{"code": each.code, "date": each.date, "key": each.host_key} for each in openings],
    }


@routes.post("/api/rooms/open")
def open_room() -> View:
    if not _may_open():
        raise Forbidden(_("To open a room, use the host's link that the server printed when it started."))
    asked = read(asks.OpenRequest)
    _hosting().house.open(_hosting().setup_for(asked), asked.key)
    return _view_for(asked.key)


@routes.post("/api/rooms/host/<name>")
def host_command(name: str) -> View:
    if name not in HOST_COMMANDS:
        raise NotFound(f"there is no such command: use {', '.join(HOST_COMMANDS)}")
    house = _hosting().house
    with house.visit(presented_key(), Role.HOST) as visit:
        house.carry_out(visit.room, HOST_COMMANDS[name](visit.room))
        return _view(visit)


@routes.post("/api/rooms/delete")
def delete() -> View:
    _hosting().house.delete(presented_key())
    return {}


@routes.get("/api/rooms/log")
def log() -> Response:
    with _hosting().house.visit(presented_key(), Role.HOST) as visit:
        frame = log_of(visit.room)
    return Response(csv_bytes(log_text(frame)), mimetype="text/csv")


@routes.get("/api/rooms/invitations")
def invitations() -> View:
    """A QR code, as rows of 0 and 1, for each address at which phones may find the room."""
    with _hosting().house.visit(presented_key(), Role.HOST, Role.PROJECTOR) as visit:
        invitation = visit.room.opened.invitation
    hosts = _hosting().addresses.for_phones()
    if not is_loopback(name_in(request.host)):
        hosts.insert(0, request.host)  # it works from this browser, at least
    found = []
    for host in dict.fromkeys(hosts or [request.host]):
        link = f"http://{host}/join#{invitation}"
        rows = ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
        found.append({"host": host, "link": link, "qr": rows})
    return {"reachable": bool(hosts), "invitations": found}
