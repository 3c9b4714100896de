import Bus
import Opps

/// Random WHENs and logs that fit each other, for property tests.
extension SeededRandom {
    package static let places = """
        place home = 48.4284, -123.3656
        place shop = 48.45, -123.36 radius 300m hours "Mo-Fr 09:00-18:00; Sa 10:00-14:00"
        place park = 48.41, -123.36 hours "sunrise-sunset"

        """

    package mutating func when(depth: Int = 3) -> String {
        switch depth == 0 ? 9 : number(0...9) {
        case 0, 1, 2: return "\(when(depth: depth - 1)) and \(when(depth: depth - 1))"
        case 3: return "(\(when(depth: depth - 1)) or \(when(depth: depth - 1)))"
        case 4: return "not \(when(depth: depth - 1))"
        case 5: return "(\(when(depth: depth - 1))) for the last \(duration())"
        case 6: return "(\(when(depth: depth - 1))) \(pick("for", "within")) the next \(duration())"
        default: return condition()
        }
    }

    package mutating func duration() -> String { pick("90s", "10min", "45 minutes", "1h30min", "3h", "1d") }

    private mutating func clock() -> String {
        pick("\(number(0...23)):\(pick("00", "15", "30"))", "\(number(1...12))pm", "sunset", "dawn + 20min", "noon")
    }

    /// A single condition of any kind, from the samples that each kind gives of itself.
    package mutating func condition() -> String {
        let guides = Guide.all
        let samples = guides[number(0...guides.count - 1)].samples
        return samples[number(0...samples.count - 1)]
            .replacing("{time}", with: clock())
            .replacing("{duration}", with: duration())
            .replacing("{place}", with: pick("home", "shop", "48.44,-123.37"))
    }

    package mutating func opps(_ count: Int, when: (inout Self) -> String = { $0.when() }) -> String {
        Self.places
            + (0..<count).map {
                "O\($0): \(when(&self))"
                    + pick(
                        "", "", "", "; once", "; urgent", "; at most every 10min", "; repeat every 3h",
                        "; until accepted") + "\n"
            }.joined()
    }

    package mutating func weather() -> JSONObject {
        JSONObject([
            "temperature_c": number(0...15), "wind_mps": number(0...8), "sky": pick("clear", "cloudy"),
            "precipitation": pick("none", "none", "rain"), "feels_like_c": number(0...15), "gust_mps": number(2...14),
            "humidity_pct": number(40...100), "uv_index": number(0...9), "precipitation_chance_pct": pick(0, 40, 90),
            "precipitation_mm": pick(0, 0, 3),
        ])
    }

    /// An hour a period.
    package mutating func forecast(from start: Instant, hours: Int) -> [JSONObject] {
        var sky = weather()
        return (0..<hours).map {
            if number(0...2) == 0 { sky = weather() }
            return Interval(from: start + .hours($0), to: start + .hours($0 + 1)).data + sky
        }
    }

    package mutating func agenda(from start: Instant, days: Int = 3) -> JSONObject {
        let events = (0..<days * 3).map { _ in
            let from = start + .minutes(15 * number(0...96 * days))
            var event = Agenda.Event(
                id: nil, title: pick("Gym", "Call"), start: from, end: from + .minutes(15 * number(1...8)),
                isAllDay: false,
                isBusy: pick(true, true, false))
            event.location = pick(nil, "Park", "https://meet.example/1")
            event.position = pick(nil, nil, try? Coordinate(lat: 48.55, lon: -123.4))
            return event
        }
        return Agenda(span: Interval(from: start, to: start + .days(days)), events: events).data
    }

    private mutating func friend(at now: Instant) -> JSONObject {
        let start = now + .minutes(number(0...120))
        let calendar =
            Interval(from: now, to: now + .days(2)).data
            + JSONObject(["busy": [Interval(from: start, to: start + .hours(1)).data]])
        return JSONObject(["lat": pick(48.4284, 48.44, 48.6), "lon": -123.3656, "calendar": calendar])
    }

    /// A plugin's reading, which mostly also foresees the next hours.
    private mutating func foreseeing(from now: Instant, _ fields: (inout Self) -> JSONObject) -> JSONObject {
        let present = fields(&self)
        let hours = (0..<12).map { hour in
            Interval(from: now + .hours(hour), to: now + .hours(hour + 1)).data + (hour == 0 ? present : fields(&self))
        }
        return present + JSONObject(["foreseen": pick(hours, hours, nil)])
    }

    private mutating func air() -> JSONObject {
        JSONObject(["aqi": number(20...80), "pollen": number(0...90), "birch_pollen": pick(nil, 5, 40)])
    }

    private mutating func tide() -> JSONObject { JSONObject(["height_m": number(0...4), "limit": number(10...30)]) }

    private mutating func pharmacies() -> JSONObject {
        let spot = JSONObject([
            "name": "Corner", "lat": pick(48.4284, 48.431), "lon": -123.3656, "hours": pick("24/7", "08:00-20:00"),
        ])
        return JSONObject(["lat": 48.44, "lon": -123.3656, "radius_m": 5000, "places": [spot]])
    }

    package mutating func log(_ count: Int, opps: Int, from start: Instant) -> [Line] {
        var now = start
        return (0..<count).map { _ in
            let before = now
            now = now + .seconds(pick(0, 20, 300, 900, 900, 3600))
            let (topic, data): (String, JSONObject?) =
                switch number(0...23) {
                case 23: ("tide", foreseeing(from: now) { $0.tide() })
                case 22: ("air-quality", foreseeing(from: now) { $0.air() })
                case 21: ("forecast-at/park", JSONObject(["periods": forecast(from: now - .hours(12), hours: 36)]))
                case 20: ("weather-at/park", weather())
                case 19: ("show", JSONObject(["start": now + .minutes(number(0...300))]))
                case 18: ("friend/sam", friend(at: now))
                case 17: ("nearby/pharmacy", pharmacies())
                case 16: ("forecast", JSONObject(["periods": forecast(from: now - .hours(12), hours: 36)]))
                case 0...2: ("weather", weather())
                case 3...6:
                    (
                        "location",
                        JSONObject([
                            "lat": pick(48.4284, 48.429, 48.44, 48.45, 48.6), "lon": -123.3656,
                            "accuracy_m": pick(5, 400),
                        ])
                    )
                case 7: ("calendar/a", agenda(from: now))
                case 8: ("door", JSONObject(["open": pick(true, false), "lock": pick("on", "off")]))
                case 9: ("air/out", JSONObject(["pm": number(10...30)]))
                case 10...12:
                    (
                        "do/answer",
                        JSONObject(["opp": "O\(number(0...opps - 1))", "action": pick("accept", "snooze", "dismiss")])
                    )
                case 13: (pick("do/pomodoro/start", "do/pomodoro/start", "do/pomodoro/abort"), [:])
                case 14: ("bus/gap", Gap(from: before, to: now).data)
                default: (pick("weather", "location", "door"), nil)
                }
            return Line(at: Timestamp(now), topic: topic, data: data)
        }
    }

    /// The bytes with a few of them changed, dropped, doubled or cut off.
    package mutating func damaged(_ text: String) -> [UInt8] {
        var bytes = Array(text.utf8)
        for _ in 0..<number(1...4) where !bytes.isEmpty {
            let at = number(0...bytes.count - 1)
            let range = at..<min(bytes.count, at + number(1...12))
            switch number(0...6) {
            case 0: bytes[at] = UInt8(number(0...255))
            case 1: bytes.removeSubrange(range)
            case 2: bytes.insert(contentsOf: bytes[range], at: number(0...bytes.count))
            case 3: bytes.removeLast(bytes.count - at)
            case 4: bytes[at] = UInt8(number(48...57))
            default:
                let extra = pick(
                    "99999999999999999999", "9223372036854775807", "-", "1e999", "0", "\"", "(", ",", "\u{0}", "\n",
                    "%", "..", "٣", "e\u{301}")
                bytes.insert(contentsOf: extra.utf8, at: at)
            }
        }
        return bytes
    }
}
