"""A bundled sensor under a real systemd."""
# rigs: rigs/with-systemd-user rigs/with-desktop rigs/with-gpsd

from harness import (
    HOME,
    Installed,
    eventually,
    journal,
    run,
    systemctl,
)


class HTTPUnit(Installed):
    def test_a_plugin_starts_when_it_is_set_up(self):
        self.start()
        self.assertEqual(systemctl("show", "--value", "-p", "ActiveState", "opportunity-http"), "inactive")
        run("opp", "config", "set", "http.out.degrees", "/main/temp")
        run("opp", "config", "set", "http.out.url", f"{self.weather_url}/?appid=hush")
        run("opp", "add", "Mild", "http/out.degrees above 10")
        eventually("the alert", lambda: journal("Mild"))
        self.assertTrue(list((HOME / ".local/share/opportunity/http").iterdir()))
        self.assertEqual(systemctl("show", "--value", "-p", "ActiveState", "opportunity-shop"), "inactive")
