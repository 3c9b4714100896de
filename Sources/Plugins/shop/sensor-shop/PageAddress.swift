import Bus
import HTTP
import Text

/// The address of a product's page, against which the addresses in the page are held.
struct PageAddress {
    private let url: String
    /// The paths by which the page is known: the one that was asked for, and any that a redirect or the page itself gives.
    private let paths: Set<String>
    private let fields: [String: String]

    init(_ url: String, alsoKnownAs others: [String?]) {
        self.url = url
        paths = Set(([url] + others.compactMap { $0?.url(relativeTo: url) }).map(Self.path))
        fields = Self.fields(of: url)
    }

    /// Nil if a thing has no address of its own.
    func isPage(of thing: JSONObject) -> Bool? {
        let links = Self.links(of: thing).filter { !$0.hasPrefix("#") }.compactMap { $0.url(relativeTo: url) }
        return links.isEmpty ? nil : links.contains { paths.contains(Self.path(of: $0)) }
    }

    /// Whether an offer or a variant is the one that the address picks, as by `?variant=2`. Nil if the address does not say.
    func picks(_ thing: JSONObject) -> Bool? {
        let own = Self.links(of: thing).first.map(Self.fields) ?? [:]
        let shared = own.filter { fields[$0.key] != nil }
        if !shared.isEmpty { return shared.allSatisfy { fields[$0.key] == $0.value } }
        let sku = thing["sku"].map { (try? String(json: $0)) ?? $0.description }
        return fields.values.contains { $0 == sku } ? true : nil
    }

    private static func links(of thing: JSONObject) -> [String] {
        let links = ["url", "@id"].compactMap { try? thing.optional($0, as: String.self) }
        // An id need not be an address.
        return links.filter { thing["url"] == $0.json || $0.contains("/") }.map { $0.replacing("&amp;", with: "&") }
    }

    private static func path(of url: String) -> String {
        String(url.urlPath.prefix { !"?#".contains($0) }).percentDecoded.lowercased().split(separator: "/").joined(
            separator: "/")
    }

    /// The fields of the query, but for those that only count visitors.
    private static func fields(of url: String) -> [String: String] {
        let query = url.prefix { $0 != "#" }.drop { $0 != "?" }.dropFirst()
        return query.formFields.filter { !$0.key.hasPrefix("utm_") }
    }
}
