import tempfile
from pathlib import Path

from browser import Case


class TaskSettings(Case):
    def test_a_folder_is_connected_and_an_empty_one_asks(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "a.ics").write_text("BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:a\nSUMMARY:Call\nEND:VTODO\nEND:VCALENDAR\n")
        self.go("Settings")
        self.press("+ Connect task lists")
        self.field("A short name").fill("phone")
        self.field("A CalDAV server, or a folder's path").fill(str(folder))
        self.look("connect-tasks")
        self.press("Add")
        self.see("Sent: 0. Received: 1.")
        (folder / "a.ics").unlink()
        self.press("Sync now: phone")
        self.see("1 task is gone on one side")
        self.press("Save")
        self.see("Sent: 1.")
        self.look("task-lists")
        self.assertTrue((folder / "a.ics").exists())
