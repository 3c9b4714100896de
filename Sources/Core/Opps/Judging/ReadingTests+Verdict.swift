import Bus
import Notation

extension WeatherTest {
    func truth(in weather: Weather?) -> Truth {
        guard let weather else { return .unknown }
        func sky(_ wanted: Weather.Sky) -> Truth { Truth(weather.sky.map { $0 == wanted }) }
        func falling(_ wanted: Weather.Precipitation) -> Truth {
            Truth(weather.precipitation.map { $0 == wanted || ($0 == .sleet && wanted != .dry) })
        }
        return switch self {
        case .looks(.clear): sky(.clear)
        case .looks(.cloudy): sky(.cloudy)
        case .looks(.foggy): sky(.fog)
        case .looks(.sunny): min(sky(.clear), falling(.dry), Truth(weather.daylight != false))
        case .looks(.dry): falling(.dry)
        case .looks(.raining): falling(.rain)
        case .looks(.snowing): falling(.snow)
        case .temperature(let comparison, let limit):
            Truth(weather.celsius.map { comparison.holds($0, limit.standard) })
        case .wind(let comparison, let limit):
            Truth(weather.windMetresPerSecond.map { comparison.holds($0, limit.standard) })
        }
    }
}

extension FieldTest {
    /// `reading` is the one that is fresh at the present time, which `time` need not be.
    func verdict(at time: Instant, by reading: Reading?) -> Verdict {
        let data = reading?.line.data
        if case .free(let length) = expectation {
            return (try? data?.optional(field, as: Availability.self))?.verdict(freeFor: length, at: time)
                ?? Verdict(.unknown)
        }
        guard let offset else { return Verdict(truth(in: data)) }
        let start = (try? data?.optional(field, as: Instant.self)).map { $0 + offset }
        return Verdict(at: time, moments: start.map { [($0, $0.seconds)] } ?? [])
    }

    func truth(in data: JSONObject?) -> Truth {
        let holds: Bool? =
            switch (expectation, data?[field]) {
            case (.compares(let comparison, let limit), .number(let value)): comparison.holds(value, limit)
            case (.equals(.string(let wanted)), .string(let value)): value == wanted
            case (.equals(.bool(let wanted)), .bool(let value)): value == wanted
            case (.equals(.number(let wanted)), .number(let value)): value == wanted
            default: nil
            }
        return Truth(holds)
    }
}

extension Availability {
    fileprivate func verdict(freeFor length: Span, at now: Instant) -> Verdict {
        let reach = Span.seconds(max(0, length.seconds - 1))
        var verdict = Verdict(at: now, inside: busy.map { Interval(from: $0.from - reach, to: $0.to) }).negated
        let covered = Verdict(at: now, inside: [Interval(from: span.from, to: span.to - reach)])
        if verdict.truth == .yes, covered.truth == .no { verdict.truth = .unknown }
        verdict.mayChange(at: covered.until, after: now)
        return verdict
    }
}

extension PlaceTest {
    func verdict(at now: Instant, by fence: Fence) -> Verdict {
        func moment(_ crossing: Fence.Crossing?) -> Verdict {
            Verdict(at: now, moments: crossing.map { [($0.at, $0.serial)] } ?? [])
        }
        return switch self {
        case .near, .within: Verdict(Truth(fence.isInside))
        case .arriving: moment(fence.arrival)
        case .leaving: moment(fence.departure)
        }
    }
}
