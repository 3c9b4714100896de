internal import CCrypto

extension [UInt8] {
    /// Takes both alphabets, with or without the padding.
    package init?(base64 text: String) {
        let digits = text.filter { $0 != "=" }.replacing("-", with: "+").replacing("_", with: "/")
        let padded = digits + String(repeating: "=", count: (4 - digits.utf8.count % 4) % 4)
        var bytes = [UInt8](repeating: 0, count: padded.utf8.count)
        guard EVP_DecodeBlock(&bytes, padded, Int32(padded.utf8.count)) >= 0 else { return nil }
        self = Array(bytes.prefix(digits.utf8.count * 3 / 4))
    }

    package var base64: String {
        String(unsafeUninitializedCapacity: count / 3 * 4 + 5) {
            Int(EVP_EncodeBlock($0.baseAddress, self, Int32(count)))
        }
    }

    package var base64URL: String { base64.filter { $0 != "=" }.replacing("+", with: "-").replacing("/", with: "_") }
}
