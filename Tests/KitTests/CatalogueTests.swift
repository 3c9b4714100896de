import Testing
import Text

struct CatalogueTests {
    private func counts(_ numbers: [Int], byRule rule: String) -> [String] {
        let catalogue = Catalogue(
            po: """
                msgid ""
                msgstr "Plural-Forms: nplurals=3; "
                "plural=\(rule);\\n"

                msgid "{0} day"
                msgid_plural "{0} days"
                msgstr[0] "{0} a"
                msgstr[1] "{0} b"
                msgstr[2] "{0} c"
                """)
        return Catalogue.$current.withValue(catalogue) {
            numbers.map { tr(one: "\($0) day", many: "\($0) days", for: $0) }
        }
    }

    @Test func aCountTakesTheFormThatThePolishRuleGives() {
        let rule = "(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)"
        #expect(
            counts([0, 1, 2, 5, 12, 22, 112], byRule: rule) == ["0 c", "1 a", "2 b", "5 c", "12 c", "22 b", "112 c"])
    }

    @Test(arguments: ["", "n ==", "(n", "x", String(repeating: "(", count: 100_000)])
    func aRuleThatCannotBeReadIsTheEnglishOne(rule: String) {
        #expect(counts([1, 2], byRule: rule) == ["1 a", "2 b"])
    }

    @Test func aRuleCannotLeadOutsideTheForms() {
        #expect(counts([0, 9], byRule: "n - 1 + 1 / 0") == ["0 a", "9 c"])
    }

    @Test func contextsAreKeptApartAndFuzzyEntriesLeftOut() {
        let catalogue = Catalogue(
            po: """
                msgid "open"
                msgstr "öppen"
                msgctxt "shop"
                msgid "open"
                msgstr "öppet"
                #, c-format, fuzzy
                msgid "closed"
                msgstr "kanske"
                #~ msgid "gone"
                #~ msgstr "borta"
                """)
        Catalogue.$current.withValue(catalogue) {
            #expect(
                [tr("open"), tr(about: "shop", "open"), tr("closed"), tr("gone")] == [
                    "öppen", "öppet", "closed", "gone",
                ])
        }
    }
}
