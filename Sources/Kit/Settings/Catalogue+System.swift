import Bus
import Linux
import Synchronization
import Text

extension Catalogue {
    private static let loaded = Mutex<[String: Catalogue]>([:])

    /// The user's own come before those that are installed beside the programs.
    private static var folders: [String] { [Paths().configFolder + "/locale", Programs.resources + "/locale"] }

    package static var languages: [String] {
        let names = folders.flatMap { (try? Files.names(in: $0)) ?? [] }.filter { $0.hasSuffix(".po") }
        return Set(["en"] + names.map { String($0.dropLast(3)) }).sorted()
    }

    /// Nil for English, and for a language that has no catalogue.
    package static func named(_ language: String) -> Catalogue? {
        guard language.allSatisfy({ $0.isLetter || $0 == "_" }) else { return nil }
        return loaded.withLock { loaded in
            if let known = loaded[language] { return known }
            func catalogue(in folder: String) -> Catalogue? {
                (try? Files.text(at: "\(folder)/\(language).po", limit: 4 << 20)).map(Catalogue.init(po:))
            }
            guard let core = folders.lazy.compactMap(catalogue).first else { return nil }
            let plugins = Plugins.folders(for: Paths()).compactMap { catalogue(in: $0 + "/locale") }
            let whole = Catalogue(merging: plugins + [core])
            loaded[language] = whole
            return whole
        }
    }

    /// The language for a locale's name such as `sv_SE.UTF-8`, if there is one.
    static func language(for locale: some StringProtocol) -> String? {
        let name = String(locale.prefix { !".@".contains($0) }).replacing("-", with: "_").folded
        return [name, String(name.prefix { $0 != "_" })].lazy.compactMap { wanted in
            languages.first { $0.folded == wanted }
        }.first
    }

    /// The language that the locale asks for, in gettext's order.
    package static var systemLanguage: String {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].lazy.compactMap(Environment.value).first
        guard locale != "C", locale != "POSIX" else { return "en" }
        let wishes = (Environment.value("LANGUAGE") ?? "").split(separator: ":") + [(locale ?? "")[...]]
        return wishes.lazy.compactMap(language).first ?? "en"
    }

    /// The language of the user's settings, or of the locale if those cannot be read.
    package static var userLanguage: String { (try? Config(Paths()).value(.language)) ?? systemLanguage }
}

/// For a process that runs in English, and now and then says something to the user.
package func inUserLanguage<Value>(_ body: () throws -> Value) rethrows -> Value {
    try Catalogue.$current.withValue(.named(Catalogue.userLanguage), operation: body)
}
