"""A network camera's address, as people paste it, with its password kept apart."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from referee.errors import BadInput

PORTS = {"http": 80, "https": 443, "rtsp": 554}
EXAMPLES = "http://192.168.1.20:8080/video or rtsp://192.168.1.20/stream"

# People do not escape their passwords, so the sign-in runs to the last @ that has a host after it.
_ADDRESS = re.compile(
    r"(?P<scheme>[a-z]+)://(?:(?P<user>[^:/]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?(?P<path>[/?].*)?",
    re.IGNORECASE,
)
# Some cameras take the password in the query, or as /user=admin_password=secret in the path.
_MAYBE_SECRET = re.compile(r"[?;].*|(?<==).*")


def is_address(spec: str) -> bool:
    """Also true of one that lacks its scheme, so that it is never echoed as the name of a missing file."""
    return bool(re.search(r"://|^(https?|rtsp):|^[^/\\]+:(?![/\\]).*@|^[\w.-]+:[0-9]+([/?]|$)|\?.*=", spec))


@dataclass(frozen=True, slots=True)
class Address:
    scheme: str
    host: str
    port: int
    name: str  # The only form that may be shown or stored.
    path: str = field(repr=False)
    user: str | None = field(repr=False)
    password: str = field(repr=False)

    @classmethod
    def parse(cls, spec: str) -> "Address":
        parts = _ADDRESS.fullmatch(spec.strip())
        if not parts or parts["scheme"].lower() not in PORTS or int(parts["port"] or 0) > 65535:
            raise BadInput(f"That camera address cannot be used. Write it like {EXAMPLES}.")
        scheme, path = parts["scheme"].lower(), parts["path"] or ""
        place = parts["host"] + (f":{parts['port']}" if parts["port"] else "")
        return cls(
            scheme,
            parts["host"],
            int(parts["port"] or PORTS[scheme]),
            f"{scheme}://{place}{_MAYBE_SECRET.sub('', path)}",
            quote(path, safe="%/?&=;:@+,$!*'()[]"),
            parts["user"] and unquote(parts["user"]),
            unquote(parts["password"] or ""),
        )

    def url(self, signed_in: bool = False) -> str:
        sign_in = f"{quote(self.user, '')}:{quote(self.password, '')}@" if signed_in and self.user else ""
        return f"{self.scheme}://{sign_in}{self.host}:{self.port}{self.path}"
