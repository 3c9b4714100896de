"""mms_stand_in.py FOLDER: mmsd-tng as it is after a transfer. Each line of JSON on standard input is an event."""

import json
import sys
from pathlib import Path
from typing import Any

import dbus  # type: ignore[import-not-found]
import dbus.lowlevel  # type: ignore[import-not-found]
from dbus.mainloop.glib import DBusGMainLoop  # type: ignore[import-not-found]
from gi.repository import GLib  # type: ignore[import-not-found]

NAME, SERVICE = "org.ofono.mms", "/org/ofono/mms/modemmanager"
DBusGMainLoop(set_as_default=True)
bus, folder = dbus.SessionBus(), Path(sys.argv[1])
messages: dict[str, Any] = {}
paths = (f"{SERVICE}/m{number}" for number in range(1, 1000))


def answer(_: Any, call: Any) -> Any:
    if not isinstance(call, dbus.lowlevel.MethodCallMessage):
        return dbus.lowlevel.HANDLER_RESULT_NOT_YET_HANDLED
    reply, member = dbus.lowlevel.MethodReturnMessage(call), call.get_member()
    if member == "GetMessages":
        reply.append(list(messages.items()), signature="a(oa{sv})")
    elif member == "GetProperties":
        reply.append({"TotalMaxAttachmentSize": 5000}, signature="a{sv}")
    elif member == "SendMessage":
        messages[path := next(paths)] = {"Status": "draft", "Delivery Report": True}
        reply.append(path, signature="o")
    elif member == "Delete":
        del messages[call.get_path()]
    print(member, flush=True)
    bus.send_message(reply)
    return dbus.lowlevel.HANDLER_RESULT_HANDLED


def happen(*_: Any) -> bool:
    event = json.loads(sys.stdin.readline())
    fields = event.get("fields", {})
    if "parts" in event:
        file, offset, fields["Attachments"] = (folder / "pdu", 0, dbus.Array(signature="(ssstt)"))
        file.write_text("".join(text for _, _, text in event["parts"]))
        for name, kind, text in event["parts"]:
            fields["Attachments"].append((name, kind, str(file), offset, size := len(text.encode())))
            offset += size
        messages[next(paths)] = fields
    elif messages:
        messages[list(messages)[-1]].update(fields)
    bus.send_message(dbus.lowlevel.SignalMessage(SERVICE, f"{NAME}.Service", event["signal"]))
    return True


bus.add_message_filter(answer)
bus.request_name(NAME)
GLib.io_add_watch(sys.stdin, GLib.IO_IN, happen)
GLib.MainLoop().run()
