import Testing
import Text

struct DecodingTests {
    @Test func savedTextReadsAlikeHoweverItWasSaved() {
        #expect(String(savedAs: [0x93, 0xE5, 0x94, 13, 10, 0xC3, 0xA5, 13, 0x1A]) == "“å”\nå\n")
        #expect(String(savedAs: [0xFF, 0xFE, 0xE5, 0, 13, 0, 10, 0]) == "å\n")
        #expect(String(savedAs: [0, 0x61, 0, 0xE5]) == "aå")
        #expect(String(savedAs: [0x61, 0xE5]) == "aå")
    }

    @Test(
        arguments: [
            ("ISO-8859-2", [0xBF, 0xF3, 0xB3], "żół"), ("koi8-r", [0xCD, 0xC9, 0xD2], "мир"),
            ("Shift_JIS", [0x93, 0xFA, 0x96, 0x7B], "日本"), ("ISO-8859-1", [0x42, 0x6A, 0xF6, 0x80], "Bjö€"),
            ("no-such-charset", [0xC3, 0xA5], "å"), ("Shift_JIS", [0x61, 0x93], "a\u{FFFD}"),
        ] as [(String, [UInt8], String)])
    func aDeclaredCharsetIsObeyed(charset: String, bytes: [UInt8], text: String) {
        #expect(String(savedAs: bytes, declared: charset) == text)
    }

    @Test func aLongTextIsConvertedWhole() {
        #expect(
            String(savedAs: Array(repeating: 0xB3, count: 5000), declared: "latin2")
                == String(repeating: "ł", count: 5000))
    }
}
