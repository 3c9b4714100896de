/// Short cuts for the commonest lines, which need no tree of JSON built for them. Whatever is unusual about a line,
/// or wrong with it, leaves it to `Line(json:)`.
extension LineFramer.Frame {
    package enum Parsed {
        case fix(Reading)
        case line(Line)
    }

    package func line() throws -> Line {
        if let bytes, let line = try? Tokens.read(bytes, { $0.takePlainLine() }) { return line }
        return try Line(json: json())
    }

    /// For a log, most of whose lines are fixes.
    package func parsed() throws -> Parsed {
        func walk(_ tokens: inout Tokens) -> Parsed? {
            var copy = tokens
            if let reading = copy.takePlainFix() { return .fix(reading) }
            return tokens.takePlainLine().map(Parsed.line)
        }
        if let bytes, let parsed = try? Tokens.read(bytes, walk) { return parsed }
        return try .line(Line(json: json()))
    }
}

extension Tokens {
    fileprivate mutating func takePlainLine() -> Line? {
        guard let count = takeObjectStart() else { return nil }
        var line = Line(topic: "", data: nil)
        for _ in 0..<count {
            if take("at") {
                guard let time = takeBytes().flatMap(Timestamp.init(utf8:)) else { return nil }
                line.at = time
            } else if take("topic") {
                guard let topic = takeText() else { return nil }
                line.topic = topic
            } else if take("data") {
                guard let data = takeObject() else { return nil }
                line.data = data
            } else {
                guard take("source"), let source = takeText() else { return nil }
                line.source = source
            }
        }
        return line.data != nil && (1...Topic.maximumBytes).contains(line.topic.utf8.count) ? line : nil
    }

    fileprivate mutating func takePlainFix() -> Reading? {
        guard let count = takeObjectStart(), count == 3 || count == 4, take("at"), let bytes = takeBytes(),
            take("topic"), take("location"), take("data"), var left = takeObjectStart()
        else { return nil }
        func number(_ key: StaticString) -> Double? {
            guard left > 0, let value = takeNumber(after: key) else { return nil }
            left -= 1
            return value
        }
        guard let lat = number("lat"), let lon = number("lon"), let position = try? Coordinate(lat: lat, lon: lon)
        else { return nil }
        let accuracy = number("accuracy_m")
        let speed = number("speed_mps")
        guard left == 0, Fix.accuracies.contains(accuracy ?? 0), Fix.speeds.contains(speed ?? 0),
            let time = Timestamp(utf8: bytes)
        else { return nil }
        let source = count == 4 && take("source") ? takeText() : nil
        guard count == 3 || source != nil else { return nil }
        return Reading(
            Fix(position: position, accuracy: accuracy.map(Distance.metres), metresPerSecond: speed), at: time,
            source: source)
    }
}
