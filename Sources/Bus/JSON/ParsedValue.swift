internal import CSimdjson

/// A value in a parsed document. The document stays the flat list that the parser gave, and only the values that are
/// asked for are made, so reading a line costs little more than parsing it.
struct ParsedValue: Sendable {
    private let tokens: [opp_json_token]
    private let position: Int32

    /// It stands where there is no document. An optional would cost each lookup a copy.
    static var unused: ParsedValue { ParsedValue(tokens: [], position: 0) }

    /// The whole of a document.
    init(parsing bytes: ArraySlice<UInt8>) throws {
        var first: UnsafePointer<opp_json_token>?
        let outcome = bytes.withUnsafeBufferPointer {
            $0.isEmpty ? .malformed : opp_json_parse($0.baseAddress, $0.count, JSON.maximumDepth, &first)
        }
        defer { opp_json_trim() }
        switch outcome {
        case .parsed:
            guard let first else { preconditionFailure("a parsed document has tokens") }
            self.init(tokens: Array(UnsafeBufferPointer(start: first, count: Int(first.pointee.size))), position: 0)
        case .too_deep: throw Fault("nested more than \(JSON.maximumDepth) deep")
        case .not_utf8: throw Fault("not valid UTF-8")
        case .bad_number: throw Fault("not valid JSON: a number is malformed or too large")
        case .malformed: throw Fault("not valid JSON")
        }
    }

    private init(tokens: [opp_json_token], position: Int) {
        self.tokens = tokens
        self.position = Int32(position)
    }

    var json: JSON { json(at: Int(position)) }

    /// The members of an object.
    var members: [JSONObject.Member] {
        var next = Int(position) + 1
        return (0..<tokens[Int(position)].count).map { _ in
            let key = next
            let value = end(of: key)
            next = end(of: value)
            return JSONObject.Member(key: text(at: key), value: json(at: value))
        }
    }

    /// The last member of an object that has this key.
    func member(_ key: String) -> JSON? { position(of: key).map(json(at:)) }

    /// The same, if it is a time. Times are the commonest texts in a log, and too long for a string without its own memory.
    func time(_ key: String) -> Timestamp? {
        guard let found = position(of: key), tokens[found].kind == .string else { return nil }
        return withText(at: found, Timestamp.init(utf8:))
    }

    private func position(of key: String) -> Int? {
        // Readers ask for many fields that are absent, and most of those are ruled out by their length.
        guard tokens[Int(position)].key_lengths >> (key.utf8.count % 32) & 1 != 0 else { return nil }
        var key = key
        let found = key.withUTF8 { opp_json_find(tokens, Int(position), $0.baseAddress, $0.count) }
        return found == 0 ? nil : found
    }

    private func json(at position: Int) -> JSON {
        let token = tokens[position]
        switch token.kind {
        case .null: return .null
        case .bool: return .bool(token.count != 0)
        case .number: return .number(token.number)
        case .string: return .string(text(at: position))
        case .array: return .array(elements(at: position))
        case .object: return .object(JSONObject(ParsedValue(tokens: tokens, position: position)))
        }
    }

    private func elements(at position: Int) -> [JSON] {
        var next = position + 1
        return (0..<tokens[position].count).map { _ in
            defer { next = end(of: next) }
            return json(at: next)
        }
    }

    private func end(of position: Int) -> Int { position + Int(tokens[position].size) }

    private func text(at position: Int) -> String { withText(at: position) { String(decoding: $0, as: UTF8.self) } }

    private func withText<Result>(at position: Int, _ read: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        tokens.withUnsafeBufferPointer { all in
            let bytes = UnsafeRawBufferPointer(
                start: all.baseAddress?.advanced(by: position + 1), count: Int(all[position].count))
            return bytes.withMemoryRebound(to: UInt8.self, read)
        }
    }
}
