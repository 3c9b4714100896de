import re
import shutil
from pathlib import Path

from browser import Case, eventually
from playwright.sync_api import expect


class Opps(Case):
    def test_a_sunny_opp_is_made_fires_is_answered_and_removed(self):
        self.go("+ New Opp")
        self.field("What do you want to do?").fill("Sunny")
        self.press("+ Weather")
        self.page.get_by_role("radio", name="Sunny").check()
        expect(self.field("The same as text")).to_have_value("sunny")
        self.press("Save")
        self.publish("weather", {"sky": "cloudy", "precipitation": "rain"})
        self.see("waiting")
        self.assertEqual(self.objects("alerts"), [])

        self.opp("config", "set", "snooze", "2s")
        self.publish("weather", {"sky": "clear", "precipitation": "none"})
        self.press("Snooze")
        eventually(lambda: len(self.objects("alerts")) == 2)
        self.see("Earlier alerts")
        self.press("Accept")
        expect(self.page.get_by_role("article")).to_have_count(0)
        self.assertEqual([alert["answer"] for alert in self.objects("alerts")], ["snooze", "accept"])

        self.page.get_by_role("switch", name="Sunny").click()
        self.see("disabled")
        self.go("Sunny")
        self.press("Remove")
        self.see("No Opps yet")
        self.assertEqual(self.objects("list"), [])

    def test_with_no_network_it_still_follows_what_changes(self):
        self.page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
        self.page.reload()
        self.see("No Opps yet")
        self.opp("add", "Swim", "anytime; twice a week")
        self.see("Swim")
        self.assertEqual(self.page.locator("#trouble").inner_text(), "")

    def test_a_habit_is_made_done_and_undone(self):
        self.go("+ New Opp")
        self.field("What do you want to do?").fill("Swim")
        self.field("The same as text").fill("anytime")
        self.page.get_by_text("Options", exact=True).click()
        self.page.get_by_role("combobox", name="What it is").select_option("habit")
        self.field("So many times").fill("2")
        self.field("In the list").fill("Sport")
        self.see("It is a habit: 2 times a week.")
        self.look("habit")
        self.press("Save")
        self.see("0 of 2 this week.")
        self.assertEqual(self.opp("export"), 'Swim: anytime; twice a week; list "Sport"\n')
        self.press("Hide")
        self.press("Done: Swim")
        self.see("1 of 2 this week.")
        self.look("done")
        self.press("Undo: Swim")
        self.see("0 of 2 this week.")
        self.assertEqual(self.objects("log"), [])

    def test_saving_keeps_the_options_of_a_thing(self):
        rules = {
            "Tax": "anytime; by 2097-03-14 17:00; warn 10d before; from 2097-01-01",
            "Oil": "at 09:00; again 3 months after done; repeat every 10min up to 3 times; up to 45min late",
            "Rent": "at 09:00; each until done",
        }
        for name, rule in rules.items():
            self.opp("add", name, rule)
        before = self.opp("export")
        for name in rules:
            self.go(name)
            self.press("Save")
            self.see("+ New Opp")
        self.assertEqual(self.opp("export"), before)

    def test_the_pickers_and_the_text_stay_in_step(self):
        self.opp("place", "add", "my home", "48,0")
        self.opp("add", "Run", 'near my home and (dry or clear); note "a \\"b\\""; repeat every 7min')
        self.go("Run")
        text = self.field("The same as text")
        self.page.get_by_role("combobox", name="I am").select_option("within")
        self.page.get_by_role("spinbutton", name="Radius").fill("250")
        expect(text).to_have_value('within 250m of "my home" and (dry or clear)')
        text.fill("free for 1h30min and aftr sunset")
        self.see('did you mean "after"?')
        expect(self.page.locator("mark")).to_have_text("aftr")
        text.fill("free for 1h30min and after sunset and on sat..mon")
        expect(self.field("Minutes")).to_have_value("90")
        self.page.get_by_role("checkbox", name="Sun").uncheck()
        self.press("Remove: Availability")
        expect(text).to_have_value("after sunset and on mon, sat")
        self.press("Save")
        self.see("Next window")
        self.assertIn('Run: after sunset and on mon, sat; repeat every 7min; note "a \\"b\\""', self.opp("export"))

    def test_typed_options_are_kept_two_cards_can_be_alternatives_and_leaving_asks(self):
        self.go("+ New Opp")
        self.field("What do you want to do?").fill("Post")
        self.field("The same as text").fill("at 14:00; once")
        expect(self.page.locator('[data-slot="windows"] li')).to_have_count(1)
        self.press("+ Days")
        self.press("+ Weather")
        self.page.get_by_role("button", name="or the next").nth(1).click()
        expect(self.field("The same as text")).to_have_value(re.compile(r"at 14:00 and \(on .* or .*\)$"))
        self.look("alternatives")
        self.go("Week")
        self.see("Leave without saving?")
        self.press("Cancel")
        self.press("Save")
        self.see("+ New Opp")
        self.assertRegex(self.opp("export"), r"\); once\n")
        self.go("+ New Opp")
        self.field("What do you want to do?").fill("Post")
        self.field("The same as text").fill("dry")
        self.press("Save")
        self.see("There is already an Opp")
        self.look("taken-name")

    def test_saving_keeps_every_channel_and_a_day_of_hours_reopens_in_its_picker(self):
        self.opp("add", "Wash", "dry for the next 2h; via journal, stdout, pigeon")
        self.go("Wash")
        self.field("Hours").fill("24")
        expect(self.field("The same as text")).to_have_value("dry for the next 24h")
        self.look("editor")
        self.press("Save")
        self.see("Next window")
        self.assertEqual(self.opp("export"), "Wash: dry for the next 24h; via journal, stdout, pigeon\n")
        self.go("Wash")
        expect(self.field("Hours")).to_have_value("24")

    def test_a_users_plugin_has_its_settings_and_a_picker(self):
        shutil.copytree(Path(__file__).parents[5] / "examples/plugins/disk", self.home / "plugins/disk")
        self.go("Settings")
        self.page.get_by_text("Advanced").click()
        self.field("Disk: a folder on the disk to watch").fill("/")
        self.page.keyboard.press("Enter")
        self.see("Saved.")
        self.look("settings")
        self.go("Opps", "+ New Opp")
        self.field("What do you want to do?").fill("Tidy up")
        self.press("+ Disk")
        self.page.get_by_role("combobox", name="It is").select_option("below")
        self.field("Value").fill("101")
        expect(self.field("The same as text")).to_have_value("disk.used_pct below 101")
        self.press("Save")
        eventually(lambda: self.objects("alerts"))

    def test_a_time_that_has_passed_is_saved_only_after_a_question(self):
        self.go("+ New Opp")
        self.field("What do you want to do?").fill("Vote")
        self.field("The same as text").fill("on 2020-03-14 and at 09:00")
        self.press("Save")
        self.see("That time has passed.")
        self.assertEqual(self.objects("list"), [])
        self.press("Save")
        eventually(lambda: self.objects("list"))

    def test_a_resort_is_added_from_a_map_link(self):
        self.opp("config", "set", "snow.url", "http://127.0.0.1:9")
        self.go("Settings")
        self.page.get_by_text("Advanced").click()
        self.press("+ Resort")
        self.field("A short name").fill("whistler")
        self.field("Its town").fill("geo:50.06,-122.95")
        self.press("Add")
        self.see("50.06,-122.95")
        self.assertEqual(self.opp("config", "get", "snow.whistler"), "50.06,-122.95\n")

    def test_every_picker_starts_with_a_when_that_is_understood(self):
        self.opp("place", "add", "home", "48,0")
        self.go("+ New Opp")
        self.page.get_by_text("More conditions").click()
        adders = self.page.get_by_role("group", name=re.compile("condition")).get_by_role("button")
        expect(adders.first).to_be_visible()
        for count, adder in enumerate(adders.all(), 1):
            adder.click()
            expect(self.page.locator('[data-slot="understood"] li')).to_have_count(count)

    def test_a_first_visit_leads_through_home_location_calendar_and_an_example(self):
        self.go("Set up: Say where home is")
        self.field("A town, coordinates or a map link").fill("geo:48.4284,-123.3656")
        self.press("Add")
        self.see("48.4284, -123.3656")
        self.go("Opps", "Set up: Choose how you are located")
        self.field("How you are located").select_option("home")
        (self.home / "work.ics").write_text("BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        self.press("+ Add a calendar")
        self.field("Its link").fill(f"{self.home}/none.ics")
        self.press("Add")
        self.see("No such file")
        self.field("Its link").fill(f"{self.home}/work.ics")
        self.press("Add")
        self.see("events: 0")
        self.go("Places")
        self.field("Name").fill("desk")
        self.press("Use where I am")
        expect(self.field("A town")).to_have_value("48.4284, -123.3656")
        self.go("Opps")
        self.go(re.compile("Bins out"))
        self.press("Save")
        self.see("Next window")
        expect(self.page.get_by_text("Get started")).to_have_count(0)
        self.go("Week")
        expect(self.page.get_by_text("Calendar", exact=True)).to_have_count(7)

    def test_changes_elsewhere_appear_and_stay_text_even_with_the_pipeline_down(self):
        name = '<img src=x onerror="alert(1)">/%'
        self.see("No Opps yet")
        self.opp("add", name, 'door.state is "<b>"')
        self.go(f"Why? {name}")
        self.see("There is no reading of door.")
        self.publish("door", {"state": "<b>"})
        self.see('door.state is "<b>".')
        self.see("It already fired")
        self.go("Opps")
        self.pipeline.terminate()
        self.pipeline.wait()
        self.see("Opportunity is not running")
        self.opp("add", "While down", "at 09:00")
        self.see("While down")
        self.up()
        expect(self.page.get_by_text("Opportunity is not running")).to_have_count(0)
        expect(self.page.locator("main img, main b")).to_have_count(0)

    def test_an_idle_page_asks_for_nothing(self):
        self.opp("add", "A", "at 09:00")
        self.see("Next window")
        requests = []
        self.page.on("request", lambda request: requests.append(request.url))

        def is_quiet():
            requests.clear()
            self.page.wait_for_timeout(1500)
            return not requests

        eventually(is_quiet)

    def test_settings_are_checked_secrets_hidden_and_the_language_followed(self):
        self.go("Settings")
        self.field("Quiet hours: From").fill("22:00")
        self.field("Quiet hours: Until").fill("07:00")
        eventually(lambda: "22:00-07:00" in self.opp("config", "get", "quiet-hours"))
        expect(self.page.get_by_role("group", name="Alerts go to").get_by_role("checkbox")).to_have_count(1)
        nowhere = {"key": "notifier.to", "value": "ntfy"}
        self.assertIn(
            "nowhere", self.page.request.post(self.address.split("?")[0] + "api/setting", data=nowhere).text()
        )
        self.page.get_by_text("Advanced").click()
        self.field("Keep readings for").fill("long")
        self.page.keyboard.press("Enter")
        expect(self.field("Keep readings for")).to_have_attribute("aria-invalid", "true")
        self.field("Provider").select_option("openweathermap")
        self.field("API key").fill("hush")
        self.page.keyboard.press("Enter")
        eventually(lambda: (self.home / "secrets").exists())
        self.field("Language").select_option("sv")
        self.see("Inställningar")
        self.go("Oppar")
        self.assertNotIn("hush", self.page.request.get(self.address.split("?")[0] + "api/settings").text())


class Screens(Case):
    def test_each_fits_a_phone_and_names_its_controls(self):
        self.opp("add", "A very long name " * 5 + "x" * 60, "dry and (free or after 18:00)")
        self.opp("activity", "add", "y" * 80)
        page = self.page
        page.set_viewport_size({"width": 340, "height": 700})
        expect(page.locator("#tabs a:visible")).to_have_count(5)
        app = page.request.get(self.address.split("?")[0] + "api/app").json()
        for name in app["unused_tabs"]:
            expect(page.locator(f'#tabs a[href="#/{name}"]')).to_have_count(0)
        views = [f"pomodoro/{name}" for name in ("activities", "plan", "statistics", "settings")]
        for screen in [*views, "opps/new/x/dry%20and%20between%207am%20and%20sunset", *app["tabs"]]:
            script = "hash => { document.querySelector('main').replaceChildren(); location.hash = hash }"
            page.evaluate(script, f"#/{screen}")
            expect(page.locator("h1")).to_be_visible()
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), 340, screen)
            self.look("screen-" + "-".join(screen.split("/")[:2]))
            self.walk_by_keyboard(screen)
