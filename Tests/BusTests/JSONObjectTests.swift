import Bus
import Testing

struct JSONObjectTests {
    private func parsed(_ text: String) throws -> JSONObject { try JSONObject(json: JSON(parsing: text)) }

    @Test(arguments: [0, 1, 15, 16, 17, 32, 33, 64, 1000]) func aKeyOfAnyLengthIsFoundAfterNestedValues(length: Int)
        throws
    {
        let key = String(repeating: "k", count: length)
        let object = try parsed(#"{"list":[{"\#(key)":1},[],"å"],"inner":{"\#(key)":2},"\#(key)":"\#(key)é"}"#)
        #expect(object[key] == .string(key + "é"))
        #expect(object[key + String(repeating: "k", count: 32)] == nil)
        #expect(object["list"] == [.object([key: 1]), [], "å"])
        #expect(object.keys == ["list", "inner", key])
    }

    @Test func theLastOfARepeatedKeyCounts() throws {
        let object = try parsed(#"{"a":1,"b":{},"a":2}"#)
        #expect(object["a"] == 2)
        #expect(object.setting("a", to: 3) == ["a": 3, "b": [:]])
        #expect(object["a"] == 2)
    }

    @Test func aParsedObjectOutlivesTheNextParsing() throws {
        let first = try parsed(#"{"text":"the first of two documents"}"#)
        _ = try parsed(#"{"text":"another, which reuses the parser"}"#)
        #expect(first == ["text": "the first of two documents"])
    }
}
