import Bus
import FoundationEssentials

/// The engine's own state is `Codable`. These join it to the bus's JSON.
extension Encodable {
    /// Only for types that encode as an object, with finite numbers.
    package var encoded: JSONObject {
        do { return try JSONObject(json: JSON(parsing: encodedText)) } catch {
            preconditionFailure("\(Self.self) is not an object: \(error)")
        }
    }

    package var encodedText: String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        do { return try String(decoding: encoder.encode(self), as: UTF8.self) } catch {
            preconditionFailure("\(Self.self) cannot be encoded: \(error)")
        }
    }
}

extension Decodable {
    package init(decoding json: JSON) throws { try self.init(decodingText: json.description) }

    package init(decodingText text: String) throws {
        do {
            self = try JSONDecoder().decode(Self.self, from: Data(text.utf8))
        } catch DecodingError.keyNotFound(let key, _) {
            throw Fault("\"\(key.stringValue)\" is missing")
        } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context),
            DecodingError.dataCorrupted(let context)
        {
            throw Fault((context.codingPath.map(\.stringValue) + [context.debugDescription]).joined(separator: ": "))
        }
    }
}
