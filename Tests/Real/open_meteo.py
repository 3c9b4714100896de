"""A stand-in for Open-Meteo, which needs no key. It knows one town, where it is always mild and dry."""

import http.server
import json
import time
from typing import Any
from urllib.parse import parse_qs, urlsplit

TOWN = {"name": "Leeds", "admin1": "England", "country": "United Kingdom", "latitude": 53.8, "longitude": -1.55}
WEATHER = {"temperature_2m": 12, "weather_code": 1, "wind_speed_10m": 3, "is_day": 1, "precipitation": 0}


def forecast() -> dict[str, Any]:
    now = int(time.time())
    hours = [(now // 3600 + ahead) * 3600 for ahead in range(-72, 192)]
    hourly = {name: [value] * len(hours) for name, value in WEATHER.items()}
    return {"current": {"time": now, **WEATHER}, "hourly": {"time": hours, **hourly}}


class OpenMeteo(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if url.path == "/v1/search":
            is_known = parse_qs(url.query)["name"][0].lower().startswith("leeds")
            reply: dict[str, Any] = {"results": [TOWN] if is_known else []}
        else:
            reply = forecast()
        body = json.dumps(reply).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
