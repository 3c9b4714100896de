import Bus
import HTTP
import Settings
import Text

package struct Match: Equatable {
    package let label: String
    package let position: Coordinate
    package let credit: String
    /// Whether it is only the middle of a town.
    package var isTown = false
}

/// A service that finds a position for a name.
protocol Gazetteer {
    func request(for words: String, timeout: Span) -> Request
    func matches(in reply: JSON, for words: String) throws -> [Match]
}

/// Finds towns through the weather provider, and street addresses through the user's own choice of server.
package struct Geocoder {
    private static let advice = tr(
        """
        Street addresses need a Nominatim-compatible server: "opp config set geocoder.url URL". None is chosen for you.
        Before you choose OpenStreetMap's public one, read its usage policy:
        https://operations.osmfoundation.org/policies/nominatim/
        Or give a town, coordinates, a map link, or --here.
        """)

    private let towns: (any Gazetteer)?
    private let streets: (any Gazetteer)?
    private let timeout: Span

    package init(_ config: Config) throws {
        let base = try config.optional(.townsURL) ?? config.optional(.weatherURL)
        towns =
            switch try config.value(.weatherProvider) {
            case .openMeteo: OpenMeteoTowns(url: base ?? "https://geocoding-api.open-meteo.com")
            case .openWeatherMap:
                try OpenWeatherMapTowns(
                    url: base ?? "https://api.openweathermap.org", key: config.optional(.weatherKey) ?? "")
            // MET Norway finds no towns, and Open-Meteo is not asked by one who has chosen against it.
            case .metNorway: try config.optional(.townsURL).map(OpenMeteoTowns.init)
            case .off: nil
            }
        streets = try config.optional(.geocoderURL).map(Nominatim.init)
        timeout = try config.value(.httpTimeout)
    }

    /// At least one, best first.
    package func find(_ words: String) throws -> [Match] {
        // A short plus code says where in a town, and is followed by the town's name.
        if let (code, town) = PlusCode.short(in: words) {
            guard !town.isEmpty else {
                throw Fault(tr("a short plus code needs its town after it, as in \"P54P+8Q Lund\""))
            }
            return try find(town).map { match in
                try Match(
                    label: "\(code.text), \(match.label)", position: code.position(near: match.position),
                    credit: match.credit)
            }
        }
        // A house number beside a word. Such a text is not sent to a service that cannot find it anyway.
        let parts = words.split { $0.isWhitespace || $0 == "," }
        let isStreet =
            parts.contains { $0.first?.isNumber == true } && parts.contains { $0.filter(\.isLetter).count > 2 }
        var failure: (any Error)?
        for gazetteer in [isStreet ? nil : towns, streets].compactMap({ $0 }) {
            do {
                let matches = try ask(gazetteer, for: words)
                if !matches.isEmpty { return matches }
            } catch {
                failure = error
            }
        }
        if let failure { throw failure }
        guard streets == nil else { throw Fault(tr("nothing was found for \"\(words)\"")) }
        if isStreet { throw Fault(tr("\"\(words)\" looks like a street address") + ".\n" + Self.advice) }
        let lead =
            towns == nil
            ? tr("the weather provider is off, or is one that finds no towns") : tr("no town is called \"\(words)\"")
        throw Fault(lead + ".\n" + tr("Give a town nearby, LAT,LON or the link of a web map."))
    }

    private func ask(_ gazetteer: any Gazetteer, for words: String) throws -> [Match] {
        let request = gazetteer.request(for: words, timeout: timeout)
        return try gazetteer.matches(in: HTTPClient.fetch(request), to: request, for: words)
    }
}

/// The user's own server for street addresses, for a program that must not wait for its answer.
package struct AddressServer: Equatable {
    private let url: String
    private let timeout: Span

    /// Nil if the user has none.
    package init?(_ config: Config) throws {
        guard let url = try config.optional(.geocoderURL) else { return nil }
        self.url = url
        timeout = try config.value(.httpTimeout)
    }

    package func request(for words: String) -> Request { Nominatim(url: url).request(for: words, timeout: timeout) }

    /// Best first.
    package func matches(in response: Response, for words: String) throws -> [Match] {
        try Nominatim(url: url).matches(in: response, to: request(for: words), for: words)
    }
}

extension Gazetteer {
    fileprivate func matches(in response: Response, to request: Request, for words: String) throws -> [Match] {
        if response.status == 404, self is OpenMeteoTowns {
            throw Fault(
                tr(
                    "\(request.host) finds no towns (HTTP 404); name a server that does in the setting weather.towns-url"
                ))
        }
        if response.status == 401 { throw Fault(tr("\(request.host) answered HTTP 401; check the key")) }
        guard response.isSuccess else { throw Fault(tr("\(request.host) answered HTTP \(response.status)")) }
        do {
            var labels: Set<String> = []
            return try matches(in: JSON(parsing: response.body[...]), for: words).prefix(10).filter {
                labels.insert("\($0.label) \($0.position.coarse)").inserted
            }
        } catch {
            throw Fault(tr("\(request.host) sent a garbled reply: \(error)"))
        }
    }
}

extension JSONObject {
    /// The values of these fields, without the ones that are missing or are not texts.
    func texts(_ keys: String...) -> [String] { keys.compactMap { try? optional($0, as: String.self) } }
}
