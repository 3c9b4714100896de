"""app.py PROGRAMS: how soon Today can be used with 1,000 Opps, in a Chromium whose processor is four times slower."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from commands import add_things
from playwright.sync_api import Browser, sync_playwright
from rig import Rig

OPPS = 1000
# Playwright's own ways to wait would compile a large script in the slowed page while it loads.
WATCHER = """new MutationObserver((_, observer) => {
    if (!document.querySelector("main button.done")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.info(performance.now())));
}).observe(document, { childList: true, subtree: true })"""


def seconds_to_today(browser: Browser, address: str) -> float:
    """From a browser that has nothing cached to the first painted Done that can be tapped."""
    page = browser.new_page(viewport={"width": 390, "height": 780}, has_touch=True)
    # A new window first loads the browser's own interface, which takes both cores.
    time.sleep(3)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(WATCHER)
    with page.expect_console_message(lambda message: message.type == "info") as told:
        page.goto(address, wait_until="commit")
    milliseconds = told.value.text
    page.close()
    return float(milliseconds) / 1000


def main(programs: Path) -> None:
    with Rig(programs) as rig, sync_playwright() as playwright:
        add_things(rig, OPPS)
        rig.start_evaluator()
        output = rig.start("web", "--port", "0", stdout=subprocess.PIPE).stdout
        assert output
        address = output.readline().decode().strip()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = [seconds_to_today(browser, address) for _ in range(9)]
        print(f"Today with {OPPS:,} Opps, at a fourfold slowdown: {statistics.median(times):.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
