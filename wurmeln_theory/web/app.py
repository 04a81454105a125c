"""The Flask application: the page's files, the questions that it may ask, the rooms, and errors as JSON."""

import mimetypes

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import BadRequest, HTTPException, NotFound, RequestEntityTooLarge

from wurmeln_theory.advice.limits import furthest
from wurmeln_theory.charts.style import ink_on
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rooms.limits import LONGEST_NAME
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.text.figures import number
from wurmeln_theory.text.language import _
from wurmeln_theory.web import hints, play, review
from wurmeln_theory.web.addresses import Addresses
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.languages import add_languages
from wurmeln_theory.web.reading import MAX_BYTES
from wurmeln_theory.web.rooms.hosting import Hosting
from wurmeln_theory.web.rooms.routes import add_rooms

QUESTIONS = {"advice": hints.advice, "turn": hints.turn, "race": play.race, "review": review.review}
HEADERS = {"Content-Security-Policy": "default-src 'self'", "X-Content-Type-Options": "nosniff"}
LONGEST_ERROR = 300  # characters; a message may quote what was sent

# Windows may call JavaScript plain text, which no browser runs as a module.
mimetypes.add_type("text/javascript", ".js")


def create_app(advisers: Advisers, hosting: Hosting | None = None) -> Flask:
    """The application. Until the `advisers` are prepared, it answers that it is getting ready.

    Without `hosting` it has no rooms, and answers only to this computer's own names.
    """
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    add_languages(app)
    addresses = hosting.addresses if hosting else Addresses()
    if hosting:
        add_rooms(app, hosting)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/api/setup", "setup", lambda: _setup(advisers))

    @app.before_request
    def refuse_unknown_names() -> None:
        if not addresses.knows(request.headers.get("Host", "")):
            raise BadRequest(
                _("this server does not go by that name: use its IP address, or start it with --allow-host")
            )

    @app.post("/api/<question>")
    def ask(question: str) -> dict[str, object]:
        if question not in QUESTIONS:
            raise NotFound(f"there is no such question: ask for {', '.join(QUESTIONS)}")
        return QUESTIONS[question](advisers)

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(WurmelnError)
    def bad_input(error: WurmelnError) -> tuple[Response, int]:
        return jsonify(error=str(error)[:LONGEST_ERROR]), 400

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(error: RequestEntityTooLarge) -> tuple[Response, int]:
        limit = number(request.max_content_length or MAX_BYTES)
        return jsonify(error=_("a request has at most {limit} bytes").format(limit=limit)), 413

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Response, int, list[tuple[str, str]]]:
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
        return jsonify(error=error.description), error.code or 500, headers

    return app


def _setup(advisers: Advisers) -> dict[str, object]:
    """What the page needs to know before it can draw anything."""
    rules = next(iter(advisers.rules.values()))
    return {
        "rules": advisers.shared_rules,
        "players": sorted(advisers.rules),
        "faces": FACES,
        "legal": _legal_by_lock(rules),
        "bots": list(play.offered().items()),
        "furthest": furthest(rules),
        "longest_name": LONGEST_NAME,
        "face_colours": {face: [colour, ink_on(colour)] for face, colour in FACE_COLOURS.items()},
        "seat_colours": SEAT_COLOURS,
    }


def _legal_by_lock(rules: Rules) -> dict[str, list[str]]:
    """The faces that may be bid with no lock (""), and with each lock that there can be."""
    legal = {"": rules.faces} | {FACES[lock]: rules.legal_faces(lock) for lock in rules.locking_faces}
    return {lock: [FACES[face] for face in faces] for lock, faces in legal.items()}
