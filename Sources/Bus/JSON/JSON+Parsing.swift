internal import CSimdjson

extension JSON {
    package static let maximumDepth = 64

    package init(parsing text: String) throws {
        try self.init(parsing: Array(text.utf8)[...])
    }

    package init(parsing bytes: ArraySlice<UInt8>) throws {
        defer { opp_json_trim() }
        var tokens: UnsafePointer<opp_json_token>?
        let outcome = bytes.withUnsafeBufferPointer {
            $0.isEmpty ? .malformed : opp_json_parse($0.baseAddress, $0.count, Self.maximumDepth, &tokens)
        }
        switch outcome {
        case .parsed:
            guard var cursor = tokens else { preconditionFailure("a parsed document has tokens") }
            self.init(taking: &cursor)
        case .too_deep: throw Fault("nested more than \(Self.maximumDepth) deep")
        case .not_utf8: throw Fault("not valid UTF-8")
        case .bad_number: throw Fault("not valid JSON: a number is malformed or too large")
        case .malformed: throw Fault("not valid JSON")
        }
    }

    private init(taking cursor: inout UnsafePointer<opp_json_token>) {
        let token = cursor.pointee
        let count = Int(token.count)
        switch token.kind {
        case .string:
            self = .string(Self.string(taking: &cursor))
            return
        case .null: self = .null
        case .bool: self = .bool(count != 0)
        case .number: self = .number(token.number)
        case .array:
            cursor += 1
            self = .array((0..<count).map { _ in JSON(taking: &cursor) })
            return
        case .object:
            cursor += 1
            let members = (0..<count).map { _ in
                JSONObject.Member(key: Self.string(taking: &cursor), value: JSON(taking: &cursor))
            }
            self = .object(JSONObject(members: members))
            return
        }
        cursor += 1
    }

    private static func string(taking cursor: inout UnsafePointer<opp_json_token>) -> String {
        defer { cursor += 1 }
        let bytes = UnsafeBufferPointer(start: cursor.pointee.text, count: Int(cursor.pointee.count))
        return String(decoding: bytes, as: UTF8.self)
    }
}
