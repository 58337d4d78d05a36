"""Getting a screenshot from the phone's share sheet: as an installed app on Android, and by a Shortcut on iOS."""

from flask import Blueprint, Response, current_app, jsonify, render_template, request, url_for

blueprint = Blueprint("install", __name__)

_PAGE_COLOUR = "#f6f5f1"


@blueprint.get("/phone")
def steps() -> str:
    settings = current_app.extensions["settings"]
    root = settings.public_url or request.host_url.rstrip("/")
    return render_template("phone.html", address=root + url_for("api.solve", format="png", token=settings.token))


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icon = {"src": url_for("static", filename="icon.png"), "sizes": "512x512", "type": "image/png"}
    response = jsonify(
        name="solve-shot",
        short_name="solve-shot",
        description="Your word game, with the answer on it",
        start_url=url_for("home.show"),
        display="standalone",
        background_color=_PAGE_COLOUR,
        theme_color=_PAGE_COLOUR,
        icons=[icon | {"purpose": purpose} for purpose in ("any", "maskable")],
        share_target={
            "action": url_for("home.share"),
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"files": [{"name": "image", "accept": ["image/*"]}]},
        },
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """A worker serves only the addresses under its own."""
    return current_app.send_static_file("service-worker.js")


@blueprint.get("/offline")
def offline() -> str:
    """The service worker keeps this page, for when the server cannot be reached."""
    return render_template("offline.html")
