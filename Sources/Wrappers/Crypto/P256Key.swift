internal import CCrypto

/// A private key on the curve P-256.
package final class P256Key {
    /// What comes before and after the 32 bytes in the DER of an ECPrivateKey (RFC 5915).
    private static let derStart: [UInt8] = [0x30, 0x31, 0x02, 0x01, 0x01, 0x04, 0x20]
    private static let derEnd: [UInt8] = [0xA0, 0x0A, 0x06, 0x08, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x03, 0x01, 0x07]

    private let key: OpaquePointer

    /// Any 32 bytes that nobody can guess will do.
    package init(secret: [UInt8] = Crypto.randomBytes(32)) {
        precondition(secret.count == 32, "a key on P-256 has 32 bytes")
        let key = (Self.derStart + secret + Self.derEnd).withUnsafeBufferPointer { der in
            var start = der.baseAddress
            return d2i_PrivateKey(EVP_PKEY_EC, nil, &start, der.count)
        }
        guard let key else { preconditionFailure("out of memory") }
        self.key = key
    }

    deinit { EVP_PKEY_free(key) }

    /// The uncompressed point, of 65 bytes.
    package var publicKey: [UInt8] {
        var point = [UInt8](repeating: 0, count: 65)
        EVP_PKEY_get_octet_string_param(key, "encoded-pub-key", &point, 65, nil)
        return point
    }

    /// ECDH. Nil unless `publicKey` is a point on the curve.
    package func secret(sharedWith publicKey: [UInt8]) -> [UInt8]? {
        let peer = EVP_PKEY_new()
        let context = EVP_PKEY_CTX_new(key, nil)
        defer {
            EVP_PKEY_CTX_free(context)
            EVP_PKEY_free(peer)
        }
        var secret = [UInt8](repeating: 0, count: 32)
        var length = secret.count
        guard EVP_PKEY_copy_parameters(peer, key) == 1,
            EVP_PKEY_set1_encoded_public_key(peer, publicKey, publicKey.count) == 1,
            EVP_PKEY_derive_init(context) == 1, EVP_PKEY_derive_set_peer(context, peer) == 1,
            EVP_PKEY_derive(context, &secret, &length) == 1
        else { return nil }
        return secret
    }

    /// ES256: the two numbers of an ECDSA signature with SHA-256, of 32 bytes each.
    package func signature(of bytes: [UInt8]) -> [UInt8] {
        let context = EVP_MD_CTX_new()
        defer { EVP_MD_CTX_free(context) }
        var der = [UInt8](repeating: 0, count: 80)
        var length = der.count
        let isSigned =
            EVP_DigestSignInit(context, nil, EVP_sha256(), nil, key) == 1
            && EVP_DigestSign(context, &der, &length, bytes, bytes.count) == 1
        precondition(isSigned, "out of memory")
        let numbers = der.withUnsafeBufferPointer { der in
            var start = der.baseAddress
            return d2i_ECDSA_SIG(nil, &start, length)
        }
        defer { ECDSA_SIG_free(numbers) }
        return [ECDSA_SIG_get0_r(numbers), ECDSA_SIG_get0_s(numbers)].flatMap { number in
            var half = [UInt8](repeating: 0, count: 32)
            BN_bn2binpad(number, &half, 32)
            return half
        }
    }
}
