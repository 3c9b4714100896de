import Bus
import Notation
import Settings
import Text

/// Where the map's pictures come from, once the user has agreed to fetch them.
struct MapTiles {
    static let address = Setting<String>(declared: "web.tiles") { $0 }
    static let isAgreed = Setting<Bool>(declared: "web.map", read: Literal.flag)

    let template: String

    init?(_ config: Config) {
        guard (try? config.value(Self.isAgreed)) == true, let template = try? config.value(Self.address) else {
            return nil
        }
        self.template = template
    }

    /// The server as a page's security policy names it. Leaflet puts a letter in the place of `{s}`.
    var source: String? {
        let host = template.urlHost.replacing("{s}", with: "*")
        guard host.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "*.-:".contains($0)) }) else { return nil }
        return template.urlScheme.map { "\($0)://\(host)" }
    }
}
