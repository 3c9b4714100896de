import Bus
import Notation
import Opps
import Testing

/// The dentist is 5 km north of home, which is 16 min by car.
struct LeavingTests {
    private let opps = "place home = 50, 0\nplace dentist = 50.0449, 0\nGo: time to leave"

    private func calendar(at clock: String = "07:00", _ events: JSONObject...) throws -> String {
        let usual = try JSONObject(["title": "Teeth", "start": time("10:00"), "end": time("11:00")])
        let all = events.map { own in own.members.reduce(usual) { $0.setting($1.key, to: $1.value) } }
        let span = try Interval(from: time("00:00"), to: time("03-20T00:00"))
        return "\(clock) calendar/a \((span.data + JSONObject(["events": all])).json)"
    }

    private func fix(_ clock: String, _ lat: Double) -> String { #"\#(clock) location {"lat":\#(lat),"lon":0}"# }

    @Test(arguments: [["lat": 50.0449, "lon": 0], ["location": "Dentist, room 4"]] as [JSONObject])
    func itComesTheTripAndFiveMinutesBeforeAndSaysThatItIsAnEstimate(place: JSONObject) throws {
        let fired = try alerts(opps, fix("07:00", 50), calendar(place), "12:00 tick")
        #expect(fired.brief == ["09:39 Go"])
        #expect(fired.first?.alert.body.contains("estimate") == true)
    }

    @Test(arguments: [[:], ["location": "https://zoom.example/j/1"], ["location": "Room 4"]] as [JSONObject])
    func anEventThatIsNowhereHasNone(place: JSONObject) throws {
        #expect(try alerts(opps, fix("07:00", 50), calendar(place), "12:00 tick").isEmpty)
    }

    @Test func oneWhoIsThereIsLeftInPeace() throws {
        let event = try calendar(["location": "dentist"])
        #expect(try alerts(opps, fix("07:00", 50), event, fix("09:00", 50.0449), "12:00 tick").isEmpty)
    }

    @Test func itComesOnceHoweverTheUserMoves() throws {
        let event = try calendar(["location": "dentist"])
        let fired = try alerts(opps, fix("07:00", 50), event, fix("09:42", 50.03), fix("09:50", 50), "12:00 tick")
        #expect(fired.brief == ["09:39 Go"])
    }

    @Test func itComesAtOnceWhenItIsAlreadyLate() throws {
        let event = try calendar(["location": "dentist"])
        #expect(try alerts(opps, fix("07:00", 50), event, fix("09:30", 49.7), "12:00 tick").brief == ["09:30 Go"])
        let added = try calendar(at: "09:50", ["location": "dentist"])
        #expect(try alerts(opps, fix("07:00", 50), added, "12:00 tick").brief == ["09:50 Go"])
    }

    @Test func eachEventHasItsOwnAndATextPicksAmongThem() throws {
        let second = try JSONObject([
            "title": "X-ray", "location": "dentist", "start": time("15:00"), "end": time("16:00"),
        ])
        let fired = try alerts(
            opps + "\nRay: time to leave for event \"x-ray\"", fix("07:00", 50),
            calendar(["location": "dentist"], second),
            "17:00 tick")
        #expect(fired.brief == ["09:39 Go", "14:39 Go", "14:39 Ray"])
    }

    @Test func aRouteTakesTheEstimatesPlace() throws {
        let goal = try Destination(position: Coordinate(lat: 50.0449, lon: 0), start: time("10:00"))
        let route = try Route(
            from: Coordinate(lat: 50, lon: 0), to: goal, duration: .minutes(40), askedAt: time("08:00"))
        let routing = Routing(mode: .car, routes: [route], credit: "OSRM").data.json
        let fired = try alerts(
            opps, fix("07:00", 50), calendar(["location": "dentist"]), "08:00 routing \(routing)", "12:00 tick")
        #expect(fired.brief == ["09:15 Go"])
        #expect(fired.first?.alert.body.contains("estimate") == false)
    }

    @Test func thePlanKeepsTheTripFree() throws {
        func slots(_ place: JSONObject) throws -> [Instant] {
            let file = opps + "\nRead: between 09:00 and 10:00; takes 45min; by 2027-03-01"
            var engine = try Engine(settings: EngineSettings(zone: .utc), file: OppsFile(parsing: file, file: "test"))
            for line in try [fix("07:00", 50), calendar(place)] { try engine.feed(line) }
            return engine.slots.map(\.span.from)
        }
        #expect(try slots([:]).count == 1)
        #expect(try slots(["location": "dentist"]).isEmpty)
    }

    @Test(
        arguments: [
            ("Office", "office", nil), ("Lunch at the office", "office", "Lunch at the office"),
            ("Office room 4", "office", nil),
            ("Post Office", nil, "Post Office"), ("Zoom; 12 High Street, Leeds", nil, "12 High Street, Leeds"),
            ("Microsoft Teams Meeting", nil, nil), ("meet.example/abc-def", nil, nil), ("B-204", nil, nil),
            ("Building 4, Floor 2", nil, nil),
            ("Aquarium", nil, nil),
            ("12 Main St, Portland, ME 04101", nil, "12 Main St, Portland, ME 04101"),
            ("Telefonvägen 30, Hägersten", nil, "Telefonvägen 30, Hägersten"), ("Telefonmöte med Bo", nil, nil),
        ] as [(String, String?, String?)])
    func aLocationNamesAPlaceOrAnAddressOrNeither(text: String, place: String?, address: String?) throws {
        let places = try OppsFile(parsing: "place office = 50, 0", file: "test").places
        #expect(EventLocation(text).place(among: places)?.name == place)
        #expect(EventLocation(text).address == address)
    }
}
