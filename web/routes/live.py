"""The game at the table now."""

from flask import Blueprint, Response, request

from web.exports import attachment
from web.guards import Guards
from web.protocol import Backend, Json
from web.requests import Rejected, found, json_body, language
from web.streams import Streams


def blueprint(backend: Backend, streams: Streams, guards: Guards) -> Blueprint:
    routes = Blueprint("live", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Json:
        return backend.state(language())

    @routes.get("/events")
    def events() -> Response:
        is_permitted, has_left = guards.permit(), request.environ.get("waitress.client_disconnected", bool)
        last_call = request.headers.get("Last-Event-ID", "")
        stream = streams.follow(language(), last_call, lambda: not has_left() and is_permitted())
        return Response(stream, mimetype="text/event-stream")

    @routes.post("/commands")
    def command() -> Json:
        backend.command(json_body())
        return state()

    @routes.post("/play-again")
    def play_again() -> Json:
        game = json_body().get("game")
        if type(game) is not int:
            raise Rejected("bad-request")
        backend.play_again(game)
        return state()

    @routes.get("/camera.jpg")
    def camera() -> Response:
        return Response(found(backend.camera()), mimetype="image/jpeg")

    @routes.get("/report.zip")
    def report() -> Response:
        return attachment(backend.report(), "wrong-call.zip", "application/zip")

    @routes.get("/legend")
    def legend() -> Json:
        return {"signals": backend.legend(language())}

    return routes
