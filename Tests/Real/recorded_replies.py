"""recorded_replies.py BIN_DIR REPLIES_DIR: holds the programs against replies that the real services once gave."""

import contextlib
import http.server
import json
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, Callable, Iterator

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


# The setting that names the server, the provider, what is looked up, the reply, and the first match's latitude.
PLACES: list[tuple[str, str, str, str, Any]] = [
    ("WEATHER", "open-meteo", "McMurdo", "open-meteo/geocode-missing-fields.json", -78.15856),
    ("WEATHER", "open-meteo", "Nowhere", "open-meteo/geocode-empty.json", None),
    ("WEATHER", "openweathermap", "Springfield", "openweathermap/geocode-direct.json", 39.7990175),
    ("GEOCODER", "off", "Palais Royal", "nominatim/search-several.json", 50.8419916),
    ("GEOCODER", "off", "90210", "nominatim/search-postcode.json", 34.09508267309781),
    ("GEOCODER", "off", "1 Nowhere Road", "nominatim/search-empty.json", None),
]


@contextlib.contextmanager
def serving(reply_for: Callable[[str], str]) -> Iterator[str]:
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            name = reply_for(self.path)
            code = next((int(part) for part in name.replace(".", "-").split("-") if part.isdigit()), 200)
            self.send_response(400 if "invalid-grant" in name else code)
            self.end_headers()
            self.wfile.write((Path(sys.argv[2]) / name).read_bytes())

        do_POST = do_GET

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run(program: str, *words: str, **settings: str) -> tuple[list[Any], str]:
    with tempfile.TemporaryDirectory() as home:
        env = {f"OPP_{key}": value for key, value in {"HOME": home, "WEATHER_KEY": "key1", **settings}.items()}
        result = subprocess.run([Path(sys.argv[1]) / program, *words], env=env, text=True, capture_output=True)
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def weather(name: str) -> tuple[Any, int]:
    with serving(lambda path: FORECAST if "2.5/forecast" in path else name) as url:
        lines, errors = run("sensor-weather", "--once", "--provider", name.split("/")[0], "--url", url, "--at", "1,2")
    data = {line["topic"]: line["data"] for line in lines}
    periods = len(data.get("forecast", {}).get("periods", []))
    if "weather" not in data:
        return errors, periods
    return tuple(data["weather"].get(key) for key in ("temperature_c", "sky", "precipitation", "wind_mps")), periods


def place(setting: str, provider: str, words: str, name: str) -> Any:
    with serving(lambda _: name) as url:
        settings = {f"{setting}_URL": url, "WEATHER_PROVIDER": provider}
        lines, _ = run("opp", "place", "add", "p", words, "--pick", "1", "--json", **settings)
    return lines[0]["lat"] if lines else None


def google(token: str, first_page: str) -> str:
    def reply_for(path: str) -> str:
        return f"google/{token if path == '/token' else 'events-last-page' if 'pageToken' in path else first_page}.json"

    span = ["--from", "2011-01-01T00:00:00Z", "--to", "2015-01-01T00:00:00Z"]
    with serving(reply_for) as url:
        settings = {"GOOGLE_URL": url, "GOOGLE_CLIENT_ID": "c"}
        lines, errors = run("sensor-calendar", "--once", *span, "google://:t@primary", **settings)
    return str([event["title"] for event in lines[0]["data"]["events"]]) if lines else errors


PLUGINS = [
    ("places", "overpass/way-with-center.json", '"places":[{"lat":41.8954998,"lon":12.5032265}]'),
    ("places", "overpass/timeout-remark.json", "gave up: runtime error"),
    ("events", "ticketmaster/events-first-page.json", "OSEA Membership Registration"),
    ("events", "ticketmaster/events-page.json", "Teatro Benito Ju"),
    ("events", "ticketmaster/error-404.json", "HTTP 404"),
    ("snow", "open-meteo/forecast-nulls.json", "garbled"),
]


def plugin(program: str, name: str) -> str:
    wanted = {"places": ["--at", "41.9,12.5", "florist"], "events": ["--at", "1,1", "events/find/a"], "snow": []}
    with serving(lambda _: name) as url, tempfile.TemporaryDirectory() as home:
        Path(home, "config").write_text(f"{program}.url = {url}\nevents.key = k\nsnow.hill = 1,1,1\n")
        command = [str(Path(sys.argv[1]) / f"sensor-{program}"), "--once", *wanted[program]]
        result = subprocess.run(command, env={"OPP_HOME": home}, capture_output=True, text=True)
    return result.stdout + result.stderr


def main() -> int:
    results: list[tuple[str, Any, bool]] = []
    for name, expected, periods in CASES:
        got = weather(name)
        is_right = expected in got[0] if isinstance(expected, str) else expected == got[0]
        results.append((name, got, is_right and got[1] == periods))
    for setting, provider, words, name, latitude in PLACES:
        found = place(setting, provider, words, name)
        results.append((name, found, found == latitude))
    for token, page, text in [
        ("token-refresh", "events-page", "'Skype Meeting', 'Sales Staff Meeting', 'Test Repeating Events']"),
        ("token-refresh", "events-empty", "[]"),
        ("token-refresh", "error-403-rate-limit", "rate limit"),
        ("token-invalid-grant", "events-page", "sign in again"),
    ]:
        said = google(token, page)
        results.append((f"{token}, {page}", said, text in said))
    for program, name, expected in PLUGINS:
        if not (Path(__file__).parents[2] / "Sources/Plugins" / program).exists():
            continue
        said = plugin(program, name)
        results.append((name, said[:300], expected in said))
    failures = [f"{name}: {got}" for name, got, is_right in results if not is_right]
    print(*failures, f"services: {len(results) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
