import re
from datetime import UTC, datetime, timedelta

from browser import Case, eventually
from playwright.sync_api import expect


class Today(Case):
    first_page = "today"

    def setUp(self):
        super().setUp()
        self.today = self.make_it_noon()
        start = datetime.now(UTC).replace(minute=0, second=0) + timedelta(hours=2)
        times = [f"{time:%Y%m%dT%H%M%SZ}" for time in (start, start + timedelta(hours=1))]
        event = f"BEGIN:VEVENT\nUID:a\nSUMMARY:Budget meeting\nDTSTART:{times[0]}\nDTEND:{times[1]}\nEND:VEVENT\n"
        (self.home / "work.ics").write_text(f"BEGIN:VCALENDAR\n{event}END:VCALENDAR\n")
        self.opp("calendar", "add", "work", str(self.home / "work.ics"))
        rules = f"""Renew the passport: anytime; by {self.today - timedelta(days=2)}; list "Errands"
            Call mum: on {self.today} and at 17:00; until done
            Stretch: at 07:00; 5 times a week; list "Health"
            Mow the lawn: between 15:00 and 20:00; takes 45min; by {self.today} 20:00
            Buy stamps: anytime; until done; list "Errands"
            """
        self.opp("import", "-", stdin=rules)
        self.see("Mow the lawn")

    def section(self, name):
        return self.page.get_by_role("region", name=name)

    def undo(self):
        self.page.locator("#toast").get_by_role("button", name="Undo").click()
        self.see("Undone")

    def test_the_day_is_laid_out_and_each_tap_can_be_undone(self):
        expect(self.section("Overdue")).to_contain_text("Renew the passport")
        expect(self.section("Your day")).to_contain_text(re.compile("Budget meeting.*Mow the lawn.*Call mum", re.S))
        expect(self.section("Habits")).to_contain_text("0 of 5 this week")
        self.press("Hide")
        self.look("today")
        self.walk_by_keyboard("today")
        before = self.objects("today")
        for label, told in (
            ("Done: Stretch", "is done"),
            ("Later: Call mum", "no alert until 18:00"),
            ("Skip: Mow the lawn", "skipped"),
        ):
            self.press(label)
            expect(self.page.locator("#toast")).to_contain_text(told)
            self.assertNotEqual(self.objects("today"), before)
            self.undo()
            self.assertEqual(
                [(row["opp"], row["state"]) for row in self.objects("today")],
                [(row["opp"], row["state"]) for row in before],
            )

    def test_a_slot_is_moved_and_later_can_be_another_time(self):
        self.press("Move: Mow the lawn")
        self.field("Time").fill("18:30")
        self.press("Move")
        expect(self.section("Your day")).to_contain_text(re.compile("Call mum.*18:30.*Mow the lawn", re.S))
        self.press("Move: Mow the lawn")
        self.field("Time").fill("19:45")
        self.press("Move")
        self.see("Its deadline stays")
        self.press("Later: Call mum")
        self.press("Another time")
        self.page.get_by_role("radio", name="Tomorrow").check()
        self.press("Save")
        expect(self.section("Your day")).not_to_contain_text("Call mum")

    def test_a_double_tap_counts_once_and_a_reminder_without_a_time_is_offered_one(self):
        self.page.get_by_role("button", name="Done: Stretch").dblclick()
        self.field("What to be reminded of").fill("buy milk")
        self.press("Tomorrow")
        expect(self.field("What to be reminded of")).to_have_value("buy milk tomorrow")
        self.press("Remind me")
        self.see("Added “Buy milk”.")
        self.assertEqual(len(self.objects("log")), 1)

    def test_it_all_works_by_keyboard(self):
        done = self.page.get_by_role("button", name="Done: Renew the passport")
        for _ in range(40):
            if done.evaluate("button => button === document.activeElement"):
                break
            self.page.keyboard.press("Tab")
        self.page.keyboard.press("Enter")
        expect(self.section("Done today")).to_contain_text("Renew the passport")
        expect(self.page.locator("#toast button")).to_be_focused()
        self.page.keyboard.press("Enter")
        expect(self.section("Overdue")).to_contain_text("Renew the passport")

    def test_opps_are_searched_sorted_and_grouped_and_a_habit_has_its_calendar(self):
        self.go("Opps")
        names = self.page.locator(".opp .name")
        self.field("Sort by").select_option("name")
        expect(names).to_have_text(["Call mum", "Mow the lawn", "Buy stamps", "Renew the passport", "Stretch"])
        self.look("opps")
        self.walk_by_keyboard("opps")
        self.field("Group by list").uncheck()
        expect(names.first).to_have_text("Buy stamps")
        self.field("Search").fill("errands STAMP")
        expect(names).to_have_text(["Buy stamps"])
        self.opp("add", "Floss", "at 07:00; once a day")
        for days in (2, 1):
            self.opp("done", "Floss", "--on", str(self.today - timedelta(days=days)))
        self.go("Week")
        self.see("Budget meeting")
        self.look("week")
        self.go(re.compile("^Floss"))
        self.see("Streak: 2 days.")
        expect(self.page.locator(".habit-days .kept")).to_have_count(2)
        self.look("habit-calendar")

    def test_an_alert_and_the_countdown_show_from_any_tab(self):
        self.go("Week")
        self.opp("pomodoro", "start", "Write")
        expect(self.page.locator("#glance")).to_contain_text(re.compile(r"2\d:\d\d"))
        expect(self.page).to_have_title(re.compile(r"2\d:\d\d Week"))
        self.opp("pomodoro", "abort")
        self.opp("config", "set", "pomodoro.length", "1s")
        self.opp("config", "set", "pomodoro.short-break", "5s")
        self.opp("pomodoro", "start", "Write")
        self.see("Answer: Break over")
        self.page.keyboard.press("Escape")
        self.look("glance")
        self.go("Pomodoro")
        self.press("“Write” is finished")
        eventually(lambda: "Write" in self.opp("log"))
