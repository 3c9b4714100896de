import Bus
import Crypto
import Text

/// Where a browser takes pushes, and the keys that they are encrypted for. Its data is that of the browser's own.
package struct PushSubscription: Sendable, Equatable, Payload {
    /// What fits in the 4,096 bytes that every push service takes.
    package static let mostBytes = 3993

    package let endpoint: String
    private let publicKey: [UInt8]
    private let authSecret: [UInt8]

    package init(data: JSONObject) throws {
        endpoint = try data.required("endpoint")
        let isSafe = endpoint.urlScheme == "https" || (endpoint.urlScheme == "http" && endpoint.isLoopbackURL)
        guard isSafe, endpoint.utf8.count <= 4096 else { throw Fault("the endpoint must be an https address") }
        let keys: JSONObject = try data.required("keys")
        publicKey = try [UInt8](base64: keys.required("p256dh")) ?? []
        authSecret = try [UInt8](base64: keys.required("auth")) ?? []
        guard publicKey.count == 65, authSecret.count == 16 else {
            throw Fault("p256dh must have 65 bytes, and auth 16")
        }
    }

    package var data: JSONObject {
        JSONObject([
            "endpoint": endpoint, "keys": JSONObject(["p256dh": publicKey.base64URL, "auth": authSecret.base64URL]),
        ])
    }

    /// The body of a push, as one `aes128gcm` record (RFC 8291). Each push needs a sender and a salt of its own.
    package func encrypt(_ text: String, from sender: P256Key = P256Key(), salt: [UInt8] = Crypto.randomBytes(16))
        throws -> [UInt8]
    {
        guard let shared = sender.secret(sharedWith: publicKey) else { throw Fault("p256dh is not a key on P-256") }
        let secret = Crypto.derive(
            32, from: shared, salt: authSecret, info: Array("WebPush: info\0".utf8) + publicKey + sender.publicKey)
        let key = Crypto.derive(16, from: secret, salt: salt, info: Array("Content-Encoding: aes128gcm\0".utf8))
        let nonce = Crypto.derive(12, from: secret, salt: salt, info: Array("Content-Encoding: nonce\0".utf8))
        let recordSize: [UInt8] = [0, 0, 0x10, 0]
        let lastRecordMark: [UInt8] = [2]
        let header = salt + recordSize + [UInt8(sender.publicKey.count)] + sender.publicKey
        return header + Crypto.seal(Array(text.utf8) + lastRecordMark, key: key, nonce: nonce)
    }
}
