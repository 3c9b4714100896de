"""The built programs and a real Chromium. scripts/test-browser runs the tests that use it."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any, Callable

import children
from axe_playwright_python.sync_playwright import Axe  # type: ignore[import-untyped]
from playwright.sync_api import Locator, Page, expect, sync_playwright

PROGRAMS = Path(os.environ["BIN"]).resolve()
expect.set_options(timeout=30_000)


def eventually(probe: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + 60
    while not (value := probe()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return value


class Case(unittest.TestCase):
    """Each test has a pipeline and a page of its own, and fails if the page logs an error."""

    system_bus = ""
    first_page = "opps"

    def setUp(self) -> None:
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.environment = {
            "PATH": f"{PROGRAMS}:/usr/bin:/bin",
            "HOME": str(self.home),
            "OPP_HOME": str(self.home),
            "TZ": "UTC",
            "OPP_WEATHER_URL": "http://127.0.0.1:9",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.home}/none",
            "DBUS_SYSTEM_BUS_ADDRESS": self.system_bus or f"unix:path={self.home}/none",
        }
        self.opp("config", "set", "notifier.to", "stdout")
        self.up()
        output = self.start("web", "--port", "0", "--no-open", stdout=subprocess.PIPE).stdout
        assert output
        self.address = output.readline().strip()
        output.close()
        self.playwright = sync_playwright().start()
        self.addCleanup(self.playwright.stop)
        self.browser = self.playwright.chromium.launch(executable_path=shutil.which("chromium"))
        self.addCleanup(self.browser.close)
        self.errors: list[str] = []
        self.page = self.open_page()

    def tearDown(self) -> None:
        self.assertEqual(self.errors, [])

    def open_page(self, **options: Any) -> Page:
        page = self.browser.new_page(**options)
        page.on("console", lambda message: self.errors.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(f"{self.address}#/{self.first_page}")
        return page

    def start(self, *words: str, stdout: int = subprocess.DEVNULL) -> "subprocess.Popen[str]":
        options = {"env": self.environment, "stdout": stdout, "stderr": subprocess.DEVNULL, "text": True}
        return children.start(self, ["opp", *words], signal.SIGTERM, **options)

    def up(self) -> None:
        self.pipeline = self.start("up")
        eventually(lambda: '"stopped"' not in self.opp("status", "--json"))

    def opp(self, *words: str, stdin: str = "") -> str:
        result = subprocess.run(["opp", *words], env=self.environment, input=stdin, text=True, capture_output=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def make_it_noon(self) -> date:
        """Things to do keep to the waking hours, so this picks a zone in which it is now noon. Gives the day."""
        now = datetime.now(UTC)
        offset = 12 - now.hour
        self.opp("config", "set", "timezone", f"Etc/GMT{-offset:+d}")
        self.opp("config", "set", "briefing", "off")
        return (now + timedelta(hours=offset)).date()

    def objects(self, *words: str) -> list[Any]:
        return [json.loads(line) for line in self.opp(*words, "--json").splitlines()]

    def publish(self, topic: str, data: Any) -> None:
        self.opp("bus", "publish", stdin=json.dumps({"topic": topic, "data": data}))

    def go(self, *links: str | re.Pattern[str]) -> None:
        """The old screen stays until the new one has loaded, and must not be taken for it."""
        for name in links:
            link = self.page.get_by_role("link", name=name, exact=True).first
            leaves = link.evaluate("link => link.hash.startsWith('#/') && link.href !== location.href")
            screen = self.page.locator("#main > *")
            screen.evaluate("(screen, leaves) => screen.toggleAttribute('data-leaving', leaves)", leaves)
            link.click()
            # A screen with something unsaved stays, and asks.
            expect(self.page.locator("#main > :not([data-leaving]), dialog[open]").first).to_be_attached()

    def press(self, name: str) -> None:
        dialog = self.page.get_by_role("dialog")
        (dialog if dialog.count() else self.page).get_by_role("button", name=name, exact=True).click()

    def field(self, label: str) -> Locator:
        return self.page.get_by_label(label).last

    def see(self, text: str) -> None:
        expect(self.page.get_by_text(text).first).to_be_visible()

    def show_at(self, width: int, scheme: str) -> None:
        self.page.set_viewport_size({"width": width, "height": 780})
        self.page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")

    def walk_by_keyboard(self, name: str) -> None:
        """The Tab key must reach every control that shows, and one of each group of radio buttons."""
        self.page.evaluate("""() => {
            window.reached = new Set([document.activeElement]);
            document.onkeyup = () => reached.add(document.activeElement);
        }""")
        unreached = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
            .filter((one) => one.checkVisibility() && !one.disabled && !one.closest("[inert]"))
            .filter((one) => !one.closest("details:not([open]) > :not(summary)"))
            .filter((one) => one.closest("dialog") === document.querySelector("dialog"))
            .filter((one) => !reached.has(one))
            .filter((one) => one.type !== "radio" || ![...reached].some((other) => other.name === one.name))
            .map((one) => one.outerHTML)"""
        # A date or a time takes several presses.
        for _ in range(30):
            if not self.page.evaluate(unreached):
                break
            for _ in range(10):
                self.page.keyboard.press("Tab")
        self.assertEqual(self.page.evaluate(unreached), [], name)

    def look(self, name: str) -> None:
        """At either width and in either theme, nothing may stick out, be hard to use, or speak of the terminal.

        SCREENSHOTS names a folder for pictures of all four.
        """
        size = self.page.viewport_size
        assert size
        for width, scheme in ((390, "dark"), (1280, "light")):
            self.show_at(width, scheme)
            self.assertLessEqual(self.page.evaluate("document.documentElement.scrollWidth"), width, name)
            violations = Axe().run(self.page).response["violations"]
            serious = [one for one in violations if one["impact"] in ("serious", "critical")]
            self.assertEqual([(one["id"], one["nodes"][0]["html"]) for one in serious], [], name)
        if folder := os.environ.get("SCREENSHOTS"):
            for width, scheme in itertools.product((390, 1280), ("dark", "light")):
                self.show_at(width, scheme)
                self.page.evaluate("scrollTo(0, 0)")
                self.page.screenshot(path=f"{folder}/{name}-{width}-{scheme}.png")
        self.page.set_viewport_size(size)
        if self.page.locator("#tabs").count():
            self.assertNotRegex(self.page.inner_text("body"), r"\bopp [a-z]| --[a-z]|systemctl", name)
