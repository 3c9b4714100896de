"""recorded_replies.py BIN_DIR REPLIES_DIR: holds sensor-weather against replies that the real services once gave."""

import http.server
import json
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

FORECAST = "openweathermap/forecast-5day-kelvin.json"
# The reply, then the weather that it holds and its number of periods, or else the error that it must give.
CASES: list[tuple[str, Any, int]] = [
    ("openweathermap/current-clouds-metric.json", (22.55, "cloudy", "none", 4.47), 40),
    ("openweathermap/current-rain-metric.json", (29.5, "cloudy", "rain", 1.98), 40),
    ("openweathermap/current-rain-kelvin.json", (8.93, "cloudy", "rain", 5.7), 40),
    ("openweathermap/current-snow-metric.json", (-1.44, "cloudy", "snow", 4.33), 40),
    ("openweathermap/error-401.json", "refused the API key", 0),
    ("openweathermap/error-400-latitude.json", "wrong latitude", 0),
    ("open-meteo/forecast-current-hourly-daily.json", (-1.4, "cloudy", "none", 1.33), 168),
    ("open-meteo/forecast-legacy-unixtime.json", (8.5, "cloudy", "none", 1.31), 168),
    ("open-meteo/forecast-nulls.json", "garbled", 0),
]


def outcome(sensor: Path, replies: Path, name: str) -> tuple[Any, int]:
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = (replies / (FORECAST if "2.5/forecast" in self.path else name)).read_bytes()
            self.send_response(int(json.loads(body).get("cod", 200)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server, tempfile.TemporaryDirectory() as home:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        words = [str(sensor), "--once", "--provider", name.split("/")[0], "--url", url, "--at", "1,2"]
        run = subprocess.run(words, env={"OPP_HOME": home, "OPP_WEATHER_KEY": "key1"}, text=True, capture_output=True)
        server.shutdown()
    data = {line["topic"]: line["data"] for line in map(json.loads, run.stdout.splitlines())}
    periods = len(data.get("forecast", {}).get("periods", []))
    if "weather" not in data:
        return run.stderr, periods
    return tuple(data["weather"].get(key) for key in ("temperature_c", "sky", "precipitation", "wind_mps")), periods


def main() -> int:
    failed = 0
    for name, expected, periods in CASES:
        got = outcome(Path(sys.argv[1]) / "sensor-weather", Path(sys.argv[2]), name)
        if got[1] != periods or not (expected in got[0] if isinstance(expected, str) else expected == got[0]):
            print(f"{name}: {got}, not {expected, periods}")
            failed += 1
    print(f"weather: {len(CASES) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
