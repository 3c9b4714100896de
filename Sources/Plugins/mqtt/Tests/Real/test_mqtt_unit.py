"""The bridge under a real systemd."""
# rigs: rigs/with-systemd-user rigs/with-desktop rigs/with-gpsd

from harness import (
    HOME,
    Installed,
    eventually,
    objects,
    run,
    status,
)
from machines import free_port


class BridgeUnit(Installed):
    def test_the_bridge_starts_once_it_is_set_up(self):
        port = free_port()
        (HOME / "mosquitto.conf").write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\n")
        self.spawn("mosquitto", "-c", str(HOME / "mosquitto.conf"))
        self.start()
        run("opp", "config", "set", "mqtt.home-assistant", "on")
        run("opp", "config", "set", "mqtt.broker", f"mqtt://127.0.0.1:{port}")
        eventually("the bridge", lambda: status("mqtt").get("state") == "ok")
        listen = ["mosquitto_sub", "-h", "127.0.0.1", "-p", str(port), "-C", "1", "-t", "homeassistant/sensor/#"]
        self.assertEqual(objects(run(*listen))[0]["name"], "Pomodoro")
