import Bus
import CCrypt
import Glibc
import Text

/// bcrypt. Each hash takes a good part of a second, so it belongs on a worker.
enum Password {
    private static let cost: UInt = 12

    static func checked(_ password: String) throws -> String {
        guard password.unicodeScalars.count >= 8 else { throw Fault("a password needs at least 8 characters") }
        // bcrypt would ignore the rest.
        guard password.utf8.count <= 72, !password.utf8.contains(0) else {
            throw Fault("a password may have at most 72 bytes, and no NUL")
        }
        return password
    }

    static func hash(_ password: String) -> String {
        guard let salt = crypt_gensalt_ra("$2b$", cost, nil, 0) else { preconditionFailure("libcrypt has bcrypt") }
        defer { free(salt) }
        guard let hash = hash(password, like: String(cString: salt)) else { preconditionFailure("the salt is sound") }
        return hash
    }

    /// It takes as long where there is no hash, so that the time does not tell who has an account.
    static func matches(_ password: String, _ stored: String?) -> Bool {
        guard let stored, (try? checked(password)) != nil else { return hash("none").isEmpty }
        return hash(password, like: stored)?.isSecretlyEqual(to: stored) == true
    }

    private static func hash(_ password: String, like setting: String) -> String? {
        var scratch: UnsafeMutableRawPointer? = nil
        var size: Int32 = 0
        defer { free(scratch) }
        return crypt_ra(password, setting, &scratch, &size).map { String(cString: $0) }
    }
}
