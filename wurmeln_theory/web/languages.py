"""Each request is answered in its own language, and the pages can fetch the translations."""

from contextlib import ExitStack

from flask import Flask, Response, g, request

from wurmeln_theory.errors import one_of
from wurmeln_theory.text.language import ENGLISH, LANGUAGES, language, speaking, translations


def add_languages(app: Flask) -> None:
    @app.before_request
    def start_speaking() -> None:
        g.speech = ExitStack()
        g.speech.enter_context(speaking(_asked_for()))

    @app.after_request
    def name_language(response: Response) -> Response:
        if response.is_json:
            response.headers["Content-Language"] = language()
            response.headers["Vary"] = "Accept-Language"
        return response

    @app.teardown_request
    def stop_speaking(error: BaseException | None) -> None:
        g.pop("speech", ExitStack()).close()

    @app.get("/api/messages/<code>")
    def messages(code: str) -> dict[str, tuple[str, ...]]:
        one_of("the language", code, LANGUAGES)
        return translations(code)


def _asked_for() -> str:
    """The language of `?lang=`, or else the browser's favourite among ours. A region, as in fr-CH, plays no part."""
    accepted = [code for code, quality in request.accept_languages if quality > 0]
    wishes = [code.split("-")[0].lower() for code in [request.args.get("lang", ""), *accepted]]
    return next((code for code in wishes if code in LANGUAGES), ENGLISH)
