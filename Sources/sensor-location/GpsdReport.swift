import Bus

/// The messages of gpsd that matter here. Protocol numbers are not checked, since releases have reused and reset them.
enum GpsdReport: Equatable {
    case greeting
    case noReceiver
    case noFix
    case fix(Fix)

    init?(_ message: JSONObject) {
        func number(_ key: String) -> Double? { try? message.optional(key, in: 0...1e5) }
        switch message["class"] {
        case "VERSION":
            self = .greeting
        case "DEVICES" where message["devices"] == [], "DEVICE" where message["activated"] == 0:
            self = .noReceiver
        case "TPV":
            guard (number("mode") ?? 0) >= 2, let position = try? Coordinate(data: message) else {
                self = .noFix
                return
            }
            // `eph` allows for the satellites' geometry; older daemons give only the error along each axis.
            let error =
                (try? message.optional("eph", in: 0...1e9)) ?? [number("epx"), number("epy")].compactMap { $0 }.max()
            self = .fix(Fix(position: position, accuracy: error.map(Distance.metres), metresPerSecond: number("speed")))
        default:
            return nil
        }
    }
}
