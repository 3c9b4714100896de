import Bus

extension Zone {
    /// Reads a file of the system's tzdata (RFC 8536).
    package init(name: String, tzif bytes: [UInt8]) throws {
        var file = TZif(rest: bytes[...], name: name)
        let isVersionOne = bytes.count > 4 && bytes[4] == 0
        self = try file.readBlock(timeSize: 4)
        guard !isVersionOne else { return }
        self = try file.readBlock(timeSize: 8)
        let footer = file.rest.split(separator: UInt8(ascii: "\n")).first
        rule = footer.flatMap { PosixRule(String(decoding: $0, as: UTF8.self)) }
    }

    /// Reads rules in the form that `TZ` takes, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
    package init?(posix text: String) {
        guard let rule = PosixRule(text) else { return nil }
        self.init(name: text, firstOffset: 0, changes: [], rule: rule)
    }
}

private struct TZif {
    var rest: ArraySlice<UInt8>
    let name: String

    private var damaged: Fault { Fault("\(name) is not a time zone file") }

    mutating func readBlock(timeSize: Int) throws -> Zone {
        guard try take(20).starts(with: "TZif".utf8) else { throw damaged }
        let counts = try (0..<6).map { _ in try integer(size: 4) }
        guard counts.allSatisfy({ (0...bytesLeft).contains($0) }), counts[4] > 0 else { throw damaged }
        let times = try (0..<counts[3]).map { _ in try integer(size: timeSize) }
        let kinds = try take(counts[3])
        let offsets = try (0..<counts[4]).map { _ in
            let offset = try integer(size: 4)
            _ = try take(2)
            return offset
        }
        _ = try take(counts[5] + counts[2] * (timeSize + 4) + counts[1] + counts[0])
        guard kinds.allSatisfy({ Int($0) < offsets.count }) else { throw damaged }
        let changes = zip(times, kinds).map { Zone.Change(at: Instant(seconds: $0), offset: offsets[Int($1)]) }
        let zone = Zone(name: name, firstOffset: offsets[0], changes: changes, rule: nil)
        try zone.validate()
        return zone
    }

    private var bytesLeft: Int { rest.count }

    private mutating func take(_ count: Int) throws -> ArraySlice<UInt8> {
        guard count <= rest.count else { throw damaged }
        defer { rest = rest.dropFirst(count) }
        return rest.prefix(count)
    }

    /// Big-endian and signed.
    private mutating func integer(size: Int) throws -> Int {
        let bytes = try take(size)
        return bytes.reduce((bytes.first ?? 0) >= 0x80 ? -1 : 0) { $0 << 8 | Int($1) }
    }
}
