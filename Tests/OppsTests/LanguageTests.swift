import Bus
import Notation
import Opps
import TestSupport
import Testing

let somePlaces: Places? = try? [
    Place(name: "home", centre: Coordinate(lat: 48.4284, lon: -123.3656)),
    Place(name: "Mum's house", centre: Coordinate(lat: 1, lon: 2)),
    Place(name: "東京", centre: Coordinate(lat: 35.7, lon: 139.7)),
]

func parse(_ rule: String) throws -> Opp { try Opp(name: "x", rule: rule, places: somePlaces ?? []) }

struct LanguageTests {
    @Test(arguments: [
        ("every day at 8", "\"at 08:00\" is enough"), ("daily at 08:00", "\"at 08:00\" is enough"),
        ("tomorrow at 14:00", "; once"), ("in 10 minutes", "; once"), ("on the 1st", "day 1"),
        ("at 7:30 on weekdays", "put \"and\" before it"), ("when I leave work", "leaving work"),
        ("every 2 hours", "between 09:00 and 17:00; repeat"), ("every monday", "\"on monday\""),
    ])
    func everydayWordsGetAWayOn(typed: String, advice: String) {
        let mistake = #expect(throws: Mistake.self) { try Opp(name: "A", rule: typed, places: []) }
        #expect(mistake?.suggestion.contains(advice) == true, "\(String(describing: mistake))")
    }

    @Test(arguments: [
        ("DRY AND Near HOME", "dry and near home"), ("dry or (free and dark)", "dry or free and dark"),
        ("(dry or free) and dark", "(dry or free) and dark"),
        ("(not raining) for the last 1h", "not raining for the last 1h"),
        ("not (dry for the last 90s)", "not (dry for the last 1min30s)"), ("free for 45 minutes", "free for 45min"),
        ("free for the last 1h 30m", "free for the last 1h30min"), ("free for 1,5h", "free for 1h30min"),
        ("at 7:30pm or at 12am or at noon", "at 19:30 or at midnight or at 12:00"),
        ("before sunset-30min", "before sunset - 30min"),
        ("between 7am and dusk + 1h and dry", "between 07:00 and dusk + 1h and dry"),
        ("on Monday, wed..fri", "on mon, wed..fri"), ("on mon..fri", "on weekdays"),
        ("on day 1, 15", "on day 1, day 15"),
        ("on day 31", "on last day"), ("on last fri, mar 14, nov..feb", "on last fri, mar 14, nov..feb"),
        ("on 2027-03-01..2027-03-10", "on 2027-03-01..2027-03-10"),
        ("every 14 days from 2027-03-02", "every 2 weeks from 2027-03-02"),
        ("temperature above −2,5 °C", "temperature above -2.5°C"), ("temperature below 50f", "temperature below 50°F"),
        ("wind below 20 km/h and wind above 1", "wind below 20km/h and wind above 1m/s"),
        ("within 1mi of -16.8, 179.9", "within 1mi of -16.8,179.9"),
        ("near mum's house and near 東京", #"near "Mum's house" and near 東京"#),
        ("event “Fika” ends", #"event "Fika" ends"#), (#"during event "a \"b\"; c""#, #"during event "a \"b\"; c""#),
        ("not on a break", "not on a break"), ("free.Space above 3", "free.Space above 3"),
        (
            #"shop/a.com.in_stock is TRUE or "Living room".state is "On""#,
            #"shop/a.com.in_stock is true or "Living room".state is "On""#
        ),
    ])
    func spellingsHaveOneStandardForm(typed: String, standard: String) throws {
        #expect(try parse(typed).condition.description == standard)
        #expect(try parse(standard).condition == parse(typed).condition)
    }

    @Test(arguments: [
        ("dry and near hom", 14, "did you mean \"home\"?"), ("temprature above 3", 1, "did you mean \"temperature\"?"),
        ("rain", 1, "did you mean \"raining\"?"), ("dry an free", 5, "did you mean \"and\"?"),
        ("dry and", 8, "write one such as"),
        ("at 7", 4, "write 7am or 7pm"), ("at 25:00", 4, "write one such as"),
        ("at home", 4, "for a place, write \"near home\""),
        ("between 9:00 and 9am", 18, "for one time"), ("on feb 30", 8, "write one from 1 to 29"),
        ("on 2027-02-29", 4, "write year"),
        ("on tusday", 4, "did you mean \"tuesday\"?"), ("free for 45", 12, "use s, min"), ("(dry", 1, "add a )"),
        ("dry)", 4, "remove it"), ("dry once", 5, "put \";\""), ("dry; ugent", 6, "did you mean \"urgent\"?"),
        ("dry; once; once", 12, "keep one"), ("dry; repeat every 0s", 19, "write one"),
        ("near 91,0", 6, "write LAT,LON"),
        ("temperature > 3", 13, "did you mean \"above\"?"), ("door.state is open", 15, "put a text in quotes"),
        ("event \"x begins", 7, "end the text"), ("air.pm below 1,000", 14, "write 1000 or 1.000"),
        ("wind above 3x", 13, "use m/s"),
    ])
    func aMistakeHasAColumnAndASuggestion(rule: String, column: Int, suggestion: String) {
        let mistake = #expect(throws: Mistake.self) { try parse(rule) }
        #expect(mistake?.column == column)
        #expect(mistake?.suggestion.hasPrefix(suggestion) == true, "\(String(describing: mistake))")
    }

    @Test func everyMistakeInAFileIsShownInPlace() {
        let text = "# Notes\n散歩: dry and near hom\nplace home = 1, 2\nA: dry\nA: dark\nno colon\n"
        let mistakes = #expect(throws: Mistakes.self) { try OppsFile(parsing: text, file: "runs.opps") }
        #expect(
            mistakes?.description == """
                runs.opps:2:18: no place is called "hom"
                    散歩: dry and near hom
                                       ^ did you mean "home"?
                runs.opps:5:1: "A" is already on line 4
                    A: dark
                    ^ give one another name
                runs.opps:6:1: this line has no name
                    no colon
                    ^ write NAME: WHEN, or place NAME = LAT, LON
                """)
    }

    @Test func aFileReadsBackAsItWasWritten() throws {
        let names = [
            "Call Ana: birthday", "# not a comment", "place x = y", "Place an order", "\"quoted\" \\", "at 9:30", "مشي",
            "7",
        ]
        let opps = try names.map {
            try Opp(name: $0, rule: #"near 東京 and at 9:00; note "a;#\"" ; once"#, places: somePlaces ?? [])
        }
        let file = OppsFile(places: somePlaces ?? [], opps: opps)
        #expect(try OppsFile(parsing: file.text, file: "") == file)
    }

    @Test(arguments: ["48.5, -123.25", "48,5 -123,25", "48,5; -123,25", "48,5, -123,25", "48.5°N, 123.25°W"])
    func coordinatesReadAsPeopleWriteThem(text: String) throws {
        #expect(try Literal.coordinate(text) == Coordinate(lat: 48.5, lon: -123.25))
    }
}
