from browser import Case
from playwright.sync_api import expect


class QuickAdd(Case):
    def sentence(self):
        return self.page.get_by_role("textbox", name="What to be reminded of, and when")

    def test_a_sentence_is_marked_added_and_undone(self):
        self.sentence().fill("take out the <b>bins</b> every tuesday at 7pm")
        expect(self.page.locator(".quick-add mark")).to_have_text(["every tuesday at 7pm"])
        self.see("Every Tuesday at 19:00")
        self.see("Next: ")
        self.look("quick-add")
        self.sentence().press("Enter")
        self.see("Added “Take out the <b>bins</b>”.")
        self.assertEqual(self.opp("export"), "Take out the <b>bins</b>: on tue and at 19:00; each until done\n")
        self.press("Undo")
        self.see("No Opps yet")
        expect(self.sentence()).to_have_value("take out the <b>bins</b> every tuesday at 7pm")

    def test_two_readings_are_asked_about_before_anything_is_added(self):
        self.sentence().fill("vote tomorrow at 8")
        self.sentence().press("Enter")
        self.see("Do you mean 08:00 or 20:00?")
        self.look("quick-add-question")
        self.assertEqual(self.opp("export"), "")
        self.press("20:00")
        self.see("Tomorrow at 20:00")
        self.press("Remind me")
        self.see("Added “Vote”.")

    def test_a_new_place_is_offered_for_saving(self):
        self.sentence().fill("floss when I get to the dentist")
        self.press("Save this place")
        self.field("A town, coordinates or a map link").fill("1,2")
        self.press("Save")
        self.see("When you arrive")
        self.press("Remind me")
        self.see("Added “Floss”.")

    def test_the_editor_offers_a_refused_text_as_a_sentence(self):
        self.go("+ New Opp")
        self.field("The same as text").fill("every friday at noon")
        self.press("Read it as a sentence: on fri and at 12:00; each until done")
        expect(self.field("The same as text")).to_have_value("on fri and at 12:00")
