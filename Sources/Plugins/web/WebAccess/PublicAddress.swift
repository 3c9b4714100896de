import Bus
import Settings
import Text

/// The address at which the user's own proxy serves the app.
package struct PublicAddress: Sendable, Equatable {
    package static let setting = Setting<PublicAddress>(declared: "web.url", read: PublicAddress.init)

    /// As a browser writes it in the Host header.
    package let host: String

    package init(_ text: String) throws {
        let typed = text.urlHost.lowercased()
        let isPlain = typed.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || ".-:[]".contains($0)) }
        guard text.urlScheme == "https", text.urlCredentials == nil, !typed.isEmpty, isPlain else {
            throw text.json.isNot(tr("an address such as https://opp.example.org; a phone needs https"))
        }
        guard text.urlPath.isEmpty || text.urlPath == "/" else {
            throw Fault(tr("the app needs a name of its own, so leave out \"\(text.urlPath)\""))
        }
        host = typed.hasSuffix(":443") ? String(typed.dropLast(4)) : typed
    }

    package static func required(in config: Config) throws -> PublicAddress {
        guard let address = try config.optional(setting) else {
            throw Fault(
                tr(
                    "the app has no address that a phone can reach; name your proxy's with \"opp config set web.url https://NAME\". Without a proxy, \"opp phone\" sends the alerts alone"
                ))
        }
        return address
    }

    package var origin: String { "https://" + host }
}
