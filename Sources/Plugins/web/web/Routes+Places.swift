import Bus
import Client
import Geocoding
import Settings
import Text

extension Routes {
    func places() throws -> JSONObject {
        let engine = try session.engine()
        return try JSONObject([
            "places": engine.places.map { $0.data + JSONObject(["radius": engine.settings.units.length($0.radius)]) },
            "finds_addresses": session.config().given(Setting.geocoderURL) != nil,
            "tiles": MapTiles(session.config())?.template,
            "tile_host": (try? session.config().value(MapTiles.address))?.urlHost,
        ])
    }

    /// With no text, where the user is.
    func find(_ text: String?) throws -> JSONObject {
        guard let text else {
            guard let (fix, _) = try session.presentFix() else {
                throw Fault(
                    tr("Your location is not known. Allow the browser to give it, or find the place on the map."))
            }
            return JSONObject(["matches": [fix.position.data]])
        }
        switch try MapLink.Content(typed: text.trimmed) {
        case .point(let point): return JSONObject(["matches": [point.data]])
        case .search(let words):
            let matches = try findMatches(for: words)
            return JSONObject([
                "matches": matches.map { $0.position.data + JSONObject(["label": $0.label]) },
                "credit": matches.first?.credit,
            ])
        }
    }

    /// Under its first line, the geocoder's refusal has advice for a terminal.
    private func findMatches(for words: String) throws -> [Match] {
        do {
            return try Geocoder(session.config()).find(words)
        } catch  where "\(error)".lines.count > 1 {
            throw Fault(tr("\"\(words)\" was not found. Give only its town, and then move the pin on the map."))
        }
    }
}
