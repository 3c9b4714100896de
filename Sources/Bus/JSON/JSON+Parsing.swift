internal import CSimdjson

extension JSON {
    package static let maximumDepth = 64

    package init(parsing text: String) throws {
        try self.init(parsing: Array(text.utf8)[...])
    }

    /// Frees what the parser keeps between lines, for a process that is about to rest.
    package static func releaseBuffers() { opp_json_release() }

    package init(parsing bytes: ArraySlice<UInt8>) throws { self = try Tokens.read(bytes) { $0.takeValue() } }
}

extension JSONObject {
    package init(parsing bytes: [UInt8]) throws { try self.init(json: JSON(parsing: bytes[...])) }
}

/// A parsed document, to be walked once from its start.
private struct Tokens {
    private var cursor: UnsafePointer<opp_json_token>

    static func read<Value>(_ bytes: ArraySlice<UInt8>, _ walk: (inout Tokens) -> Value) throws -> Value {
        var first: UnsafePointer<opp_json_token>?
        let outcome = bytes.withUnsafeBufferPointer {
            $0.isEmpty ? .malformed : opp_json_parse($0.baseAddress, $0.count, JSON.maximumDepth, &first)
        }
        defer { opp_json_trim() }
        switch outcome {
        case .parsed:
            guard let first else { preconditionFailure("a parsed document has tokens") }
            var tokens = Tokens(cursor: first)
            return walk(&tokens)
        case .too_deep: throw Fault("nested more than \(JSON.maximumDepth) deep")
        case .not_utf8: throw Fault("not valid UTF-8")
        case .bad_number: throw Fault("not valid JSON: a number is malformed or too large")
        case .malformed: throw Fault("not valid JSON")
        }
    }

    mutating func takeValue() -> JSON {
        if let text = takeText() { return .string(text) }
        if let object = takeObject() { return .object(object) }
        let token = cursor.pointee
        cursor += 1
        switch token.kind {
        case .bool: return .bool(token.count != 0)
        case .number: return .number(token.number)
        case .array: return .array((0..<token.count).map { _ in takeValue() })
        case .null, .string, .object: return .null
        }
    }

    private mutating func takeObject() -> JSONObject? {
        guard cursor.pointee.kind == .object else { return nil }
        let count = Int(cursor.pointee.count)
        cursor += 1
        var members: [JSONObject.Member] = []
        members.reserveCapacity(count)
        for _ in 0..<count { members.append(JSONObject.Member(key: takeText() ?? "", value: takeValue())) }
        return JSONObject(members: members)
    }

    private mutating func takeText() -> String? {
        let token = cursor.pointee
        guard token.kind == .string else { return nil }
        cursor += 1
        return String(decoding: UnsafeBufferPointer(start: token.text, count: Int(token.count)), as: UTF8.self)
    }
}
