"""The token that lets a phone in, and the file that keeps it."""

import os
import re
import secrets
import tempfile
from pathlib import Path

import platformdirs


def token_path() -> Path:
    return Path(os.environ.get("SOLVE_SHOT_TOKEN_FILE") or platformdirs.user_config_path("solve-shot") / "token")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def saved_token(path: Path) -> str | None:
    """None if there is none, or it is damaged, or others could have read it."""
    try:
        token, exposed = path.read_text("ascii").strip(), os.name == "posix" and path.stat().st_mode & 0o077
    except (OSError, ValueError):
        return None
    return token if re.fullmatch(r"[\w-]{22,}", token) and not exposed else None


def save_token(path: Path, token: str) -> None:
    """Written whole, to a file that only its owner can ever read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(token + "\n")
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
