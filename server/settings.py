"""What the server was started with."""

from collections.abc import Mapping
from dataclasses import dataclass, field

DEFAULT_PROXY = "127.0.0.1"
DEFAULT_RATE_LIMIT = 60


@dataclass(frozen=True)
class Settings:
    token: str | None = None  # with one, other machines are answered, and only those who have it
    public_url: str | None = None  # `https://host[:port]`, if it is hosted behind a proxy
    proxy: str = DEFAULT_PROXY  # the one address whose forwarded headers are believed
    rate_limit: int = DEFAULT_RATE_LIMIT  # posts a minute from each client, if it is hosted
    files: Mapping[str, str] = field(default_factory=dict)  # for the games' fields that name one

    def __post_init__(self) -> None:
        if self.public_url and not self.token:
            raise ValueError("A hosted server needs a token.")
