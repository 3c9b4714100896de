internal import CSimdjson

extension JSON {
    package static let maximumDepth = 64

    package init(parsing text: String) throws {
        try self.init(parsing: Array(text.utf8)[...])
    }

    /// Frees what the parser keeps between lines, for a process that is about to rest.
    package static func releaseBuffers() { opp_json_release() }

    package init(parsing bytes: ArraySlice<UInt8>) throws { self = try ParsedValue(parsing: bytes).json }
}

extension JSONObject {
    package init(parsing bytes: [UInt8]) throws { try self.init(json: JSON(parsing: bytes[...])) }
}
