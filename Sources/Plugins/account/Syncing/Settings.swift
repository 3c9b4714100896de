import Notation
import Settings
import Sharing

extension Setting<String> {
    package static let accountServer = Self(declared: "account.server", read: Literal.secureURL)
    package static let accountToken = Self(declared: "account.token") { $0 }
    package static let accountFeed = Self(declared: "account.feed") { $0 }
}
