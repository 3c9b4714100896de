"""notification_server NAME: stands in for gnome-shell or mako, as far as the notifier can tell them from other servers.

It prints a line of JSON for each notification. The method Click of its own interface clicks on one.
"""

import json
import sys
from typing import Any

import dbus
import dbus.service
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib

INTERFACE = "org.freedesktop.Notifications"
KEPT_BY_GNOME = 3
EXPIRED = 1
CLOSED_BY_SENDER = 3


class Server(dbus.service.Object):
    name = sys.argv[1]
    shown: list[int] = []
    count = 0

    def remove(self, number: int, reason: int) -> None:
        if number in self.shown:
            self.shown.remove(number)
            self.NotificationClosed(number, reason)

    @dbus.service.method(INTERFACE, out_signature="as")
    def GetCapabilities(self) -> list[str]:
        return ["actions", "body", "sound"]

    @dbus.service.method(INTERFACE, out_signature="ssss")
    def GetServerInformation(self) -> tuple[str, str, str, str]:
        return self.name, "", "1", "1.2"

    @dbus.service.method(INTERFACE, in_signature="susssasa{sv}i", out_signature="u")
    def Notify(
        self, app: str, replaced: int, icon: str, title: str, body: str, actions: Any, hints: Any, timeout: int
    ) -> int:
        if self.name == "gnome-shell" and len(self.shown) == KEPT_BY_GNOME:
            self.remove(self.shown[0], EXPIRED)
        self.count += 1
        self.shown.append(self.count)
        note = {"number": self.count, "title": title, "body": body, "actions": actions, "hints": hints}
        print(json.dumps(note), flush=True)
        return self.count

    @dbus.service.method(INTERFACE, in_signature="u")
    def CloseNotification(self, number: int) -> None:
        self.remove(number, CLOSED_BY_SENDER)

    @dbus.service.method("test.Desktop", in_signature="u")
    def Click(self, number: int) -> None:
        self.ActionInvoked(number, "default")

    @dbus.service.signal(INTERFACE, signature="us")
    def ActionInvoked(self, number: int, key: str) -> None:
        pass

    @dbus.service.signal(INTERFACE, signature="uu")
    def NotificationClosed(self, number: int, reason: int) -> None:
        pass


DBusGMainLoop(set_as_default=True)
owner = dbus.service.BusName(INTERFACE, dbus.SessionBus())
server = Server(owner, "/org/freedesktop/Notifications")
GLib.MainLoop().run()
