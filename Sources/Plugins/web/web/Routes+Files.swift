import Bus
import HTTPServer
import Linux
import Settings
import Text

/// The app's own pages, scripts and styles.
extension Routes {
    private static let leafletFolder = "/usr/share/javascript/leaflet"

    /// Only bundled plugins have screens, so that no other code runs in a page that can change the settings.
    var appPlugins: [Manifest] { Plugins.bundled.filter(\.isInstalled) }

    /// What a page needs before it can show anything.
    func app() throws -> JSONObject {
        let texts = (Catalogue.current?.texts ?? [:]).map { [$0, $1] }
        return JSONObject([
            "language": Catalogue.userLanguage.replacing("_", with: "-"), "texts": texts,
            "tabs": appPlugins.flatMap(\.tabs), "unused_tabs": unusedTabs,
            "settings_cards": appPlugins.flatMap(\.settingsCards), "is_paired": device != nil,
        ])
    }

    /// The tabs of the plugins that are not set up. They stay out of the menu.
    var unusedTabs: [String] {
        guard let config = try? session.config() else { return [] }
        return appPlugins.filter { $0.name != "web" && !config.isSetUp($0) }.flatMap(\.tabs)
    }

    func file(_ path: String) -> HTTPResponse? {
        if let name = Topic.name(in: path, after: "/leaflet/") {
            return HTTPResponse(file: "/" + name, in: Self.leafletFolder)
        }
        let path = path == "/" ? "/index.html" : path
        guard var page = appPlugins.lazy.compactMap({ HTTPResponse(file: path, in: $0.appFolder) }).first else {
            return nil
        }
        guard path.hasSuffix(".html") else { return page }
        page.body = Array(translated(template: String(decoding: page.body, as: UTF8.self)).utf8)
        page.allow(imagesFrom: (try? session.config()).flatMap(MapTiles.init)?.source)
        return page
    }

    /// In a template, `{{…}}` is a phrase to translate.
    private func translated(template: String) -> String {
        let pieces = template.split(separator: "{{", omittingEmptySubsequences: false)
        let rest = pieces.dropFirst().map { piece in
            let parts = piece.split(separator: "}}", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            let phrase = Catalogue.current?.texts[parts[0]] ?? parts[0]
            return phrase.escapedAsMarkup.replacing("\"", with: "&quot;") + parts.dropFirst().joined()
        }
        return pieces[0] + rest.joined()
    }
}

extension HTTPResponse {
    /// The app also has a manifest, and Leaflet blanks a tile with a picture in a `data:` address.
    fileprivate mutating func allow(imagesFrom source: String?) {
        let name = "Content-Security-Policy"
        let images = ["img-src", "data:", source].compactMap(\.self).joined(separator: " ")
        headers[name] = Self.safety[name].map { $0.replacing("img-src", with: images) + "; manifest-src 'self'" }
    }
}

extension Manifest {
    fileprivate var appFolder: String { folder + "/app" }

    /// Most plugins have no screens.
    var tabs: [String] { (try? Files.names(in: appFolder + "/tabs")) ?? [] }

    var settingsCards: [String] {
        ((try? Files.names(in: appFolder + "/settings")) ?? []).map { String($0.prefix { $0 != "." }) }
    }
}
