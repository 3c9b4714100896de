internal import CCrypto

/// Hashes, signatures and random texts, all of which are safe in a URL.
package enum Crypto {
    /// 256 bits from the kernel.
    package static func randomText() -> String { base64URL((0..<32).map { _ in .random(in: 0...255) }) }

    /// SHA-256.
    package static func hash(_ text: String) -> String { hash(Array(text.utf8)) }

    package static func hash(_ bytes: [UInt8]) -> String {
        var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
        SHA256(bytes, bytes.count, &digest)
        return base64URL(digest)
    }

    /// HMAC-SHA-256.
    package static func signature(of text: String, key: String) -> String {
        var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
        HMAC(EVP_sha256(), key, Int32(key.utf8.count), text, text.utf8.count, &digest, nil)
        return base64URL(digest)
    }

    private static func base64(_ bytes: [UInt8]) -> String {
        String(unsafeUninitializedCapacity: bytes.count / 3 * 4 + 5) {
            Int(EVP_EncodeBlock($0.baseAddress, bytes, Int32(bytes.count)))
        }
    }

    private static func base64URL(_ bytes: [UInt8]) -> String {
        base64(bytes).filter { $0 != "=" }.replacing("+", with: "-").replacing("/", with: "_")
    }
}
