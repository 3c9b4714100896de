import Bus
import Crypto
import Linux
import Settings
import Text

/// The key by which push services know this machine (RFC 8292). Every subscription is bound to it.
package struct PushIdentity {
    private static let tokenLife = Span.hours(12)

    private let key: P256Key

    package init(_ paths: Paths) throws {
        let secret = try Files.secret(at: paths.folder(of: "web") + "/push.key")
        key = P256Key(secret: Crypto.digest(of: Array(secret.utf8)))
    }

    package var publicKey: String { key.publicKey.base64URL }

    /// The Authorization header of a push. Apple refuses a made-up contact, so the app's own address is given.
    package func authorization(for endpoint: String, from address: PublicAddress, at now: Instant) -> String {
        let header = JSONObject(["typ": "JWT", "alg": "ES256"])
        let claims = JSONObject([
            "aud": String(endpoint.dropLast(endpoint.urlPath.count)), "exp": (now + Self.tokenLife).seconds,
            "sub": address.origin,
        ])
        let signed = [header, claims].map { Array($0.json.description.utf8).base64URL }.joined(separator: ".")
        return "vapid t=\(signed).\(key.signature(of: Array(signed.utf8)).base64URL), k=\(publicKey)"
    }
}
