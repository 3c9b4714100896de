"""The bridge against Mosquitto."""

import glob
import json
import subprocess
import time

from machines import Cable, Case, Machine, eventually, free_port

CORE = ("evaluator", "notifier")


class Bridge(Case):
    def setUp(self):
        super().setUp()
        self.port = free_port()

    def machine(self, name, *programs, port=None, **settings):
        broker = f"mqtt://127.0.0.1:{port or self.port}"
        machine = Machine(self, name, *programs, "bridge-mqtt", mqtt_broker=broker, mqtt_prefix="opp/ana", **settings)
        machine.await_status("mqtt", "ok")
        return machine

    def send(self, topic, payload, *flags):
        text = payload if isinstance(payload, str) else json.dumps(payload)
        subprocess.run(
            ["mosquitto_pub", "-h", "127.0.0.1", "-p", str(self.port), "-q", "1", "-t", topic, "-m", text, *flags],
            check=True,
        )

    def stored(self, topic):
        command = ["mosquitto_sub", "-h", "127.0.0.1", "-p", str(self.port), "-t", topic, "-v", "-W", "1"]
        lines = subprocess.run(command, text=True, capture_output=True).stdout.splitlines()
        return {line.split(" ")[0]: json.loads(line.split(" ", 1)[1]) for line in lines}

    def test_no_alert_is_lost_or_doubled_whatever_breaks(self):
        broker = self.mosquitto(self.port)
        near, far = Cable(self, self.port), Cable(self, self.port)
        server = self.machine("server", *CORE, port=near.port, mqtt_receive="door")
        laptop = self.machine("laptop", port=far.port, mqtt_send="door")
        server.opp("import", "-", stdin="".join(f"n{n}: door.n is {n}; at most every 0s\n" for n in range(60)))
        numbers = iter(range(60))

        def stream():
            laptop.publish("door", *({"n": next(numbers)} for _ in range(6)))

        def settled(count):
            eventually(f"{count} alerts", lambda: len(server.shown()) >= count)

        stream()
        settled(6)
        for round, (cable, machine) in enumerate([(far, laptop), (near, server)]):
            cable.state = "deaf"
            stream()
            cable.state = "cut"
            machine.await_status("mqtt", "failing")
            stream()
            cable.state = "whole"
            settled(18 + 12 * round)
        # The broker acknowledges these, and then dies with them.
        near.state = "cut"
        server.await_status("mqtt", "failing")
        stream()
        eventually("the broker to have them", lambda: self.stored("opp/ana/door")["opp/ana/door"]["data"]["n"] == 35)
        broker.kill()
        broker.wait()
        stream()
        self.mosquitto(self.port)
        laptop.await_status("mqtt", "ok")
        stream()
        near.state = "whole"
        settled(48)
        server.running["bridge-mqtt"].kill()
        stream()
        server.restart("bridge-mqtt")
        stream()
        settled(60)
        self.assertEqual([alert["title"] for alert in server.shown()], [f"n{n}" for n in range(60)])

    def test_a_burst_that_overflows_the_broker_comes_whole(self):
        self.mosquitto(self.port, "allow_anonymous true", "max_queued_messages 20", "max_inflight_messages 5")
        server, laptop = (self.machine("server", mqtt_receive="meter"), self.machine("laptop", mqtt_send="meter"))
        server.start("opp", "bus", "tail", "meter")
        laptop.publish("meter", {"n": 0})

        def heard():
            return [json.loads(line)["data"]["n"] for line in (self.folder / "server.opp").read_text().split("\n")[:-1]]

        eventually("the first", heard)
        laptop.publish("meter", *({"n": n} for n in range(1, 300)))
        eventually("the last", lambda: 299 in heard())
        self.assertEqual(heard(), list(range(300)))

    def test_only_listed_topics_cross_and_nothing_loops(self):
        self.mosquitto(self.port)
        one, two = (self.machine(name, mqtt_send="both,out,bus/#", mqtt_receive="both") for name in ("one", "two"))
        for topic in ("secret", "out", "both"):
            one.publish(topic, {"n": 1})
        eventually("the reading", lambda: two.retained("both") == {"n": 1})
        two.publish("both", {"n": 2})
        eventually("the reading back", lambda: one.retained("both") == {"n": 2})
        self.assertEqual([two.retained("secret"), two.retained("out")], [None, None])
        stored = self.stored("opp/ana/+")
        self.assertEqual(sorted(stored), ["opp/ana/both", "opp/ana/out"])
        self.assertEqual((stored["opp/ana/both"]["via"], stored["opp/ana/both"]["serial"]["number"]), ("two", 1))
        two.publish("both", None)
        eventually("the withdrawal", lambda: one.retained("both") is None)
        one.await_status("machine/two", "ok")
        two.running["bridge-mqtt"].kill()
        one.await_status("machine/two", "failing", "lost")

    def test_a_notifier_on_another_machine_shows_confirms_and_answers(self):
        self.mosquitto(self.port)
        server = self.machine("server", "evaluator", mqtt_send="@alerts", mqtt_receive="@answers")
        server.opp("add", "Door", "door.open is true")
        server.publish("door", {"open": True})
        laptop = self.machine("laptop", mqtt_send="@answers", mqtt_receive="@alerts")
        laptop.start("notifier")
        [alert] = eventually("the alert", laptop.shown)
        laptop.start("opp", "bus", "tail", "reply/x")
        line = json.dumps({"topic": "do/answer", "id": "x", "data": {"alert": alert["id"], "action": "accept"}})

        def is_replied():
            laptop.opp("bus", "publish", stdin=line)
            return '"ok":true' in (self.folder / "laptop.opp").read_text()

        eventually("the reply", is_replied)
        self.assertEqual(server.objects("alerts", "--all")[0]["answer"], "accept")

    def test_a_wrong_setting_that_is_put_back_leaves_no_error(self):
        self.mosquitto(self.port)
        one = self.machine("one")
        one.opp("config", "set", "mqtt.password", "hush")
        one.await_status("mqtt", "failing", "mqtt.user")
        one.opp("config", "unset", "mqtt.password")
        one.await_status("mqtt", "ok")

    def test_a_wrong_password_and_an_untrusted_certificate_are_refused(self):
        certificate, key = self.certificate("broker")
        passwords = self.folder / "passwords"
        subprocess.run(["mosquitto_passwd", "-c", "-b", passwords, "ana", "right"], check=True)
        passwords.chmod(0o644)
        broker = self.mosquitto(self.port, f"certfile {certificate}", f"keyfile {key}", f"password_file {passwords}")
        url = f"mqtts://127.0.0.1:{self.port}"
        one = Machine(
            self, "one", "bridge-mqtt", mqtt_broker=url, mqtt_user="ana", mqtt_password="wrong!", mqtt_receive="big"
        )
        one.await_status("mqtt", "failing", "is not trusted")
        one.opp("config", "set", "mqtt.ca", str(certificate))
        one.await_status("mqtt", "failing", "refuses the user name or password")
        one.opp("config", "set", "mqtt.password", "right")
        one.await_status("mqtt", "ok", "under opportunity/ana")
        self.send(
            "opportunity/ana/big", {"text": "x" * 99_999}, "--cafile", str(certificate), "-u", "ana", "-P", "right"
        )
        eventually("a reading over TLS", lambda: one.retained("big"))
        broker.kill()
        broker.wait()
        certificate, key = self.certificate("other", "127.0.0.2")
        self.mosquitto(self.port, f"certfile {certificate}", f"keyfile {key}", f"password_file {passwords}")
        one.opp("config", "set", "mqtt.ca", str(certificate))
        one.await_status("mqtt", "failing", "is for another name")
        self.assertNotIn("wrong!", (self.folder / "one.bridge-mqtt").read_text())

    def test_a_phone_gives_the_location_and_the_best_recent_fix_wins(self):
        self.mosquitto(self.port)
        server = self.machine("server", *CORE, mqtt_owntracks="ana/phone", mqtt_map_mark="mark")
        server.opp("add", "Keys", "arriving at 48,2")
        now = int(time.time())

        def report(lat, age, **more):
            self.send("owntracks/ana/phone", {"_type": "location", "lat": lat, "lon": 2, "tst": now - age, **more})
            self.send("mark", str(age))
            eventually("the mark", lambda: server.retained("mark") == {"value": age})
            return server.retained("location")

        self.assertEqual(report(49, 90, acc=12, vel=36), {"lat": 49, "lon": 2, "accuracy_m": 12, "speed_mps": 10})
        self.assertEqual(report(48, 60, acc=0, vel=-1), {"lat": 48, "lon": 2})
        self.assertEqual(report(49, 80)["lat"], 48)
        self.assertEqual(report(999, 50)["lat"], 48)
        server.await_status("mqtt", "failing", "latitude 999")
        server.publish("location", {"lat": 48.0001, "lon": 2, "accuracy_m": 5})
        now = int(time.time())
        self.assertEqual(report(49, -1, acc=2000)["lat"], 48.0001)
        self.assertEqual(report(48.0002, -2, acc=4)["lat"], 48.0002)
        server.opp("config", "set", "location", "10,10")
        server.start("sensor-location")
        server.await_status("location", "ok")
        self.assertEqual(server.retained("location")["lat"], 48.0002)
        self.assertEqual([alert["title"] for alert in server.shown()], ["Keys"])

    def test_a_refused_subscription_is_named(self):
        [plugin] = glob.glob("/usr/lib/*/mosquitto_dynamic_security.so")
        rules = self.folder / "rules.json"
        allowed = {"publishClientSend": True, "publishClientReceive": True, "subscribe": False, "unsubscribe": True}
        rules.write_text(json.dumps({"defaultACLAccess": allowed}))
        self.mosquitto(self.port, "allow_anonymous true", f"plugin {plugin}", f"plugin_opt_config_file {rules}")
        broker = f"mqtt://127.0.0.1:{self.port}"
        server = Machine(self, "server", "bridge-mqtt", mqtt_broker=broker, mqtt_owntracks="ana/phone")
        server.await_status("mqtt", "failing", "does not let this user subscribe to")

    def test_a_still_phone_keeps_its_place_and_its_leaving_counts_at_the_edge(self):
        self.mosquitto(self.port)
        server = self.machine("server", *CORE, mqtt_owntracks="ana/phone")
        server.opp("add", "Home", "near 48,2")
        server.opp("add", "Out", "leaving 48,2")
        now = int(time.time())
        ping = {"_type": "location", "t": "p", "lat": 48, "lon": 2, "tst": now - 13 * 3600, "created_at": now - 9}
        self.send("owntracks/ana/phone", ping)
        eventually("the first alert", server.shown)
        leave = {"_type": "transition", "event": "leave", "lat": 48.001, "lon": 2, "acc": 20, "tst": now}
        self.send("owntracks/ana/phone/event", leave)
        eventually("both alerts", lambda: [alert["title"] for alert in server.shown()] == ["Home", "Out"])

    def test_other_programs_topics_become_readings(self):
        self.mosquitto(self.port)
        self.send("zigbee2mqtt/door", {"contact": False}, "-r")
        server = self.machine("server", *CORE, mqtt_map_zigbee="zigbee2mqtt/+", mqtt_map_oven="ha/sensor/oven/state")
        server.opp("add", "Both", "zigbee/door.contact is false and oven.value above 200")
        self.send("ha/sensor/oven/state", "220.5")
        eventually("the alert", server.shown)
        self.send("ha/sensor/oven/state", "unavailable")
        eventually("the withdrawal", lambda: server.retained("oven") is None)

    def test_home_assistant_is_told_of_opps_and_can_switch_them(self):
        self.mosquitto(self.port)
        server = self.machine("server", *CORE, **{"mqtt_home-assistant": "on"})
        server.opp("add", "Run {{ 1 }}", "door.open is true")
        [switch] = eventually("the switch", lambda: self.stored("homeassistant/switch/#")).values()
        self.assertEqual(switch["name"], "Run {{ 1 }} reminder")

        def state():
            return self.stored(switch["state_topic"])[switch["state_topic"]]

        server.publish("door", {"open": True})
        eventually("its state", lambda: state()["state"] == "ON")
        self.send(switch["command_topic"], {"topic": "do/opp/remove", "data": {"name": "Run {{ 1 }}"}})
        self.send(switch["command_topic"], switch["payload_off"])
        eventually("the switch to be off", lambda: state()["switch"] == "OFF")
        server.running["bridge-mqtt"].kill()
        server.opp("rm", "Run {{ 1 }}")
        server.restart("bridge-mqtt")
        eventually("it to go", lambda: not self.stored("homeassistant/switch/#"))
