internal import CCrypto

/// Hashes, signatures and random texts. Those that are text are safe in a URL.
package enum Crypto {
    /// 256 bits from the kernel.
    package static func randomText() -> String { randomBytes(32).base64URL }

    package static func randomBytes(_ count: Int) -> [UInt8] { (0..<count).map { _ in .random(in: 0...255) } }

    /// SHA-256.
    package static func hash(_ text: String) -> String { hash(Array(text.utf8)) }

    package static func hash(_ bytes: [UInt8]) -> String { digest(of: bytes).base64URL }

    package static func digest(of bytes: [UInt8]) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
        SHA256(bytes, bytes.count, &digest)
        return digest
    }

    /// HMAC-SHA-256.
    package static func signature(of text: String, key: String) -> String {
        hmac(of: Array(text.utf8), key: Array(key.utf8)).base64URL
    }

    /// HKDF with SHA-256, for at most 32 bytes.
    package static func derive(_ count: Int, from secret: [UInt8], salt: [UInt8], info: [UInt8]) -> [UInt8] {
        precondition(count <= SHA256_DIGEST_LENGTH, "one block is all that is made")
        return Array(hmac(of: info + [1], key: hmac(of: secret, key: salt)).prefix(count))
    }

    /// AES-128-GCM. The tag follows the ciphertext.
    package static func seal(_ bytes: [UInt8], key: [UInt8], nonce: [UInt8]) -> [UInt8] {
        precondition(key.count == 16 && nonce.count == 12, "these are the sizes of AES-128-GCM")
        let context = EVP_CIPHER_CTX_new()
        defer { EVP_CIPHER_CTX_free(context) }
        var sealed = [UInt8](repeating: 0, count: bytes.count)
        var tag = [UInt8](repeating: 0, count: 16)
        var length: Int32 = 0
        let isSealed =
            EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), nil, key, nonce) == 1
            && EVP_EncryptUpdate(context, &sealed, &length, bytes, Int32(bytes.count)) == 1
            && EVP_EncryptFinal_ex(context, &tag, &length) == 1
            && EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, &tag) == 1
        precondition(isSealed, "out of memory")
        return sealed + tag
    }

    private static func hmac(of bytes: [UInt8], key: [UInt8]) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
        HMAC(EVP_sha256(), key, Int32(key.count), bytes, bytes.count, &digest, nil)
        return digest
    }
}
