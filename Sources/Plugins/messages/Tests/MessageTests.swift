import Bus
import TestSupport
import Testing

struct MessageTests {
    let box: Sandbox

    init() throws {
        box = try Sandbox()
        box.environment["OPP_MESSAGES"] = "on"
        box.environment["OPP_MESSAGES_COUNTRY"] = "SE"
    }

    @Test(arguments: [
        ("", 1, 160), ("a160", 1, 0), ("a161", 2, 145), ("a306", 2, 0), ("a307", 3, 152), ("€80", 1, 0),
        ("€81", 2, 143), ("a152 €1 a152", 3, 152),
        ("ê70", 1, 0), ("ê71", 2, 63), ("😀35", 1, 0), ("😀67", 3, 65), ("`1", 1, 69),
    ])
    func partsAreCounted(runs: String, parts: Int, left: Int) throws {
        let text = runs.split(separator: " ").map {
            String(repeating: String($0.prefix(1)), count: Int($0.dropFirst()) ?? 0)
        }.joined()
        let count = try box.opp("sms", "count", text, "--json").jsonObjects[0]
        #expect([count["parts"], count["left"]] == [parts.json, left.json])
    }

    @Test func theSpellingsOfANumberAreOneThread() throws {
        for number in ["070-174 06 05", "+46 (0)70 1740605", "0046701740605", "72500"] {
            try box.opp("sms", "send", number, "x")
        }
        #expect(try box.opp("sms", "--json").jsonObjects.map { $0["numbers"] } == [["72500"], ["+46701740605"]])
        #expect(
            try box.run("opp", "sms", "send", "72500", String(repeating: "a", count: 1531)).errors.contains(
                "longer than 10 parts"))
    }

    @Test func aPersonWhoIsThereTwiceIsOneAndNamesakesAreToldApart() throws {
        let cards = [("Bo", 5), ("Bo", 5), ("Li", 6), ("Li", 7)].map {
            "BEGIN:VCARD\nFN:\($0)\nTEL:070174060\($1)\nEND:VCARD\n"
        }
        try box.write(".contacts/a.vcf", cards.joined())
        try box.opp("sms", "send", "Bo", "x")
        #expect(try box.run("opp", "sms", "send", "Li", "x").errors.contains("Li (+46701740606) or Li (+46701740607)"))
    }

    @Test func cardsAreReadAsTheyComeAndAnEditKeepsTheRest() throws {
        let old =
            "BEGIN:VCARD\r\nVERSION:2.1\r\nN;ENCODING=QUOTED-PRINTABLE:=C3=85s;B=\r\no\r\nTEL;CELL:070 1740605\r\nEND:VCARD\r\n"
        let new =
            "begin:vcard\r\nFN:Lee\\, S\r\n am\r\nX-ODD;a=\"b:c\":d\r\nitem1.TEL;VALUE=uri;TYPE=\"home,voice\":tel:+46-8-465004-00;ext=1\r\n"
        try box.write(".contacts/book/a.vcf", old + new + "end:vcard\r\n")
        #expect(
            try box.opp("sms", "contacts").lines.dropFirst() == [
                "Bo Ås     +46701740605", "Lee, Sam  +46846500400", "",
            ])
        func ask(_ request: JSONObject) throws -> JSONObject {
            try box.opp("sms", "--web", input: request.json.description).jsonObjects[0]
        }
        let id = try ask(["action": "contacts"]).required("contacts", as: [JSONObject].self)[1]["id"] ?? .null
        let numbers: JSON = ["+46846500400", "0701740606"]
        #expect(try ask(["action": "save-contact", "id": id, "name": "Lee, Sam", "addresses": numbers]) == [:])
        #expect(box.read(".contacts/book/a.vcf") == old + new + "TEL;TYPE=CELL:+46701740606\r\nend:vcard\r\n")
        #expect(try ask(["action": "save-contact", "name": "X", "addresses": ["a@b\nTEL:1"]])["error"] != nil)
    }
}
