import Bus

/// What Open-Meteo expects to fall in each quarter of the coming hours.
struct QuarterHours {
    /// They reach from the start of this hour to at least six hours ahead.
    static let query = [
        ("minutely_15", "precipitation,snowfall"), ("past_minutely_15", "4"), ("forecast_minutely_15", "29"),
    ]

    private static let step = Span.minutes(15)
    /// The areas of its models that go by quarters: North America's, the German one and the French one.
    private static let areas: [(lat: ClosedRange<Double>, lon: ClosedRange<Double>)] = [
        (24...50, (-125)...(-66)), (43.2...58, (-3.9)...20.3), (41...52, (-6)...10),
    ]

    /// Elsewhere the service only spreads out its hours, which would look exact and not be.
    static func areReal(at position: Coordinate) -> Bool {
        areas.contains { $0.lat.contains(position.lat) && $0.lon.contains(position.lon) }
    }

    /// By the start of each quarter.
    private var falls: [Instant: (millimetres: Double, isSnow: Bool)] = [:]

    init(in reply: JSONObject) throws {
        let block: JSONObject = try reply.required("minutely_15")
        let snow: [JSON] = try block.optional("snowfall") ?? []
        let amounts = try zip(block.required("time", as: [Int].self), block.required("precipitation", as: [JSON].self))
        for case (let index, (let end, .number(let amount))) in amounts.enumerated() where amount >= 0 {
            let isSnow = if index < snow.count, case .number(let depth) = snow[index] { depth > 0 } else { false }
            // An amount is for the quarter before its time.
            falls[Instant(seconds: end) - Self.step] = (amount, isSnow)
        }
    }

    /// The hour as four periods. It stays whole if a quarter is missing, or all of it is dry.
    func dividing(_ hour: Forecast.Period) -> [Forecast.Period] {
        let starts = (0..<4).map { hour.span.from + .minutes(15 * $0) }
        let quarters = starts.compactMap { falls[$0] }
        let isDry = hour.weather.precipitation == .dry && quarters.allSatisfy { $0.millimetres == 0 }
        guard quarters.count == starts.count, !isDry else { return [hour] }
        return zip(starts, quarters).map { start, fall in
            var weather = hour.weather
            weather.precipitationMillimetres = fall.millimetres
            weather.precipitation = fall.isSnow ? .snow : .rain
            if fall.millimetres == 0 { weather.precipitation = .dry } else { weather.sky = .cloudy }
            if weather.precipitation != hour.weather.precipitation { weather.description = nil }
            return Forecast.Period(span: Interval(from: start, to: start + Self.step), weather: weather)
        }
    }
}
