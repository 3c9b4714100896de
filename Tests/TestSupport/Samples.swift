import Bus

/// SplitMix64, so that a property test meets the same cases on every run.
package struct SeededRandom: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: Int) { state = UInt64(seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return mixed ^ mixed >> 31
    }

    package mutating func pick<Value>(_ values: Value...) -> Value { values[number(0...values.count - 1)] }
    package mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
}

package func instant(_ text: String) throws -> Instant { try Instant(json: .string(text)) }

/// An iCalendar file of events, each given as its lines.
package func ics(_ events: String..., head: String = "") -> String {
    let body = head + events.map { "BEGIN:VEVENT\n\($0)\nEND:VEVENT\n" }.joined()
    return "BEGIN:VCALENDAR\nVERSION:2.0\n\(body)END:VCALENDAR\n".replacing("\n", with: "\r\n")
}

/// Replies in the shape that the weather providers use.
package enum WeatherReplies {
    package static func openWeatherMap(id: Int = 800, temperature: Double = 14)
        -> @Sendable (WebServer.Request) -> WebServer.Reply
    {
        let step = """
            {"dt":1803888000,"weather":[{"id":\(id),"description":"as it is","icon":"01d"}],\
            "main":{"temp":\(temperature),"humidity":101},"wind":{"speed":3}}
            """
        return { WebServer.Reply($0.target.contains("/forecast") ? #"{"cod":"200","list":[\#(step)]}"# : step) }
    }

    package static let openMeteo = """
        {"utc_offset_seconds":0,"current_units":{"wind_speed_10m":"km/h"},\
        "current":{"time":1803888000,"temperature_2m":14.5,"relative_humidity_2m":null,"weather_code":1,"wind_speed_10m":18,"is_day":1},\
        "hourly":{"time":[1803888000,1803891600,1803895200,1803898800],"temperature_2m":[14,13,12,null],\
        "weather_code":[1,3,61,null],"precipitation":[0.5,0,1.2,null]}}
        """
}
