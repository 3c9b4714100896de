"""What the real sensors see during the soak: a clock, a weather service, a gpsd and a calendar's file."""

import http.server
import json
import random
import socket
import socketserver
import time
from typing import Any

from month import stamp, weather
from rig import Rig, serve
from workload import CENTRE_LAT, CENTRE_LON


class World:
    def __init__(self, rig: Rig) -> None:
        # In the real future, or the kernel would take each of the programs' deadlines as past.
        self.start = self.now = (int(time.time()) // 86400 + 2) * 86400
        self.calendar = rig.home / "work.ics"
        self.receivers: list[socket.socket] = []
        self.clock = rig.take_clock()
        self.set(self.now)
        world = self

        class Weather(http.server.BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps(world.forecast(is_hourly="hourly" in self.path)).encode())

            def log_message(self, format: str, *args: Any) -> None:
                pass

        class Gpsd(socketserver.StreamRequestHandler):
            def handle(self) -> None:
                self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                world.receivers = [self.request]
                world.send_fix()
                self.rfile.read()

        rig.environment.update(
            OPP_WEATHER_URL=f"http://127.0.0.1:{serve(Weather)}",
            OPP_LOCATION="gpsd",
            OPP_LOCATION_GPSD=f"127.0.0.1:{serve(Gpsd)}",
            OPP_SENSING="always",
            OPP_NOTIFIER_TO="stdout",
        )
        self.write_calendar()

    def set(self, now: int) -> None:
        self.now = self.clock[0] = now

    def forecast(self, is_hourly: bool) -> Any:
        def values(hour: int) -> dict[str, float]:
            one = weather(hour)
            is_wet = one["precipitation"] == "rain"
            return {
                "time": hour * 3600,
                "temperature_2m": one["temperature_c"],
                "wind_speed_10m": one["wind_mps"],
                "weather_code": 61 if is_wet else 3,
                "precipitation": is_wet * 1,
            }

        hour = self.now // 3600
        hours = [values(one) for one in range(hour - 24, hour + 192) if is_hourly]
        # As at the real service, the present weather is that of the latest quarter of an hour.
        current = {**values(hour), "time": self.now // 900 * 900}
        return {"current": current, "hourly": {key: [one[key] for one in hours] for key in values(hour)}}

    def send_fix(self) -> None:
        """To work at 08:00 and home at 17:00. No two in a row are alike, so each is published."""
        second = self.now % 86400
        away = min(max(second - 8 * 3600, 0), max(18 * 3600 - second, 0), 3600)
        lat = CENTRE_LAT + away / 40_000 + (self.now + 150) // 300 % 2 / 5000
        for receiver in self.receivers:
            try:
                receiver.sendall(
                    json.dumps({"class": "TPV", "mode": 3, "lat": lat, "lon": CENTRE_LON, "eph": 8}).encode() + b"\n"
                )
            except OSError:
                pass

    def write_calendar(self) -> None:
        days = range(self.now // 86400 - 1, self.now // 86400 + 33)
        starts = [day * 86400 + hour * 3600 for day in days for hour in random.Random(day).sample(range(8, 18), 4)]
        compact = [stamp(start).replace("-", "").replace(":", "") for start in starts]
        events = "".join(f"BEGIN:VEVENT\nUID:{one}\nDTSTART:{one}\nDURATION:PT45M\nEND:VEVENT\n" for one in compact)
        draft = self.calendar.with_suffix(".new")
        draft.write_text(f"BEGIN:VCALENDAR\n{events}END:VCALENDAR\n")
        draft.rename(self.calendar)
