from browser import Case


class Import(Case):
    def test_a_file_is_shown_and_then_imported(self):
        self.go("Settings")
        text = "TYPE;CONTENT;DATE\r\ntask;Köp <b>mjölk</b>;\r\ntask;Hecke;jeden Montag\r\n"
        file = {"name": "Home.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
        self.page.get_by_label("Import a file of tasks").set_input_files(file)
        self.see("It would import 2 tasks.")
        self.see("jeden Montag")
        self.look("import")
        self.assertEqual(self.opp("export"), "")
        self.press("Import")
        self.see("Imported 2 tasks.")
        self.assertIn("Köp <b>mjölk</b>: anytime", self.opp("export"))
