import Bus
import Linux
import Settings
import TestSupport
import Testing
import Text

/// Finds the literals that are given to `tr`, as the keys that they have in a catalogue.
private struct Phrases {
    private var rest: Substring
    private(set) var keys: [String] = []

    init(in source: String) {
        rest = source[...]
        skipCode(isNested: false)
    }

    private mutating func skipCode(isNested: Bool) {
        var depth = 0
        var before = ""
        var context: String?
        while let next = rest.first {
            if rest.hasPrefix("//") {
                rest = rest.drop { $0 != "\n" }
            } else if rest.drop(while: { $0 == "#" }).first == "\"" {
                let key = takeLiteral()
                if let context = exchange(&context, with: nil) {
                    keys.append(Catalogue.key(key, in: context))
                } else if before.hasSuffix("tr(about:") {
                    context = key
                } else if before.hasSuffix("tr(one:")
                    || (before.hasSuffix("tr(") && before.dropLast(3).last?.isLetter != true)
                {
                    keys.append(key)
                }
                before = ""
            } else {
                rest.removeFirst()
                depth += next == "(" ? 1 : next == ")" ? -1 : 0
                if isNested, depth < 0 { return }
                if !next.isWhitespace || !"(:".contains(before.last ?? " ") { before = before.suffix(9) + String(next) }
            }
        }
    }

    private mutating func takeLiteral() -> String {
        let hashes = String(rest.prefix { $0 == "#" })
        let quote = rest.hasPrefix(hashes + "\"\"\"") ? "\"\"\"" : "\""
        rest.removeFirst(hashes.count + quote.count)
        var (key, values) = ("", 0)
        while !rest.hasPrefix(quote + hashes) {
            let isEscape = rest.hasPrefix("\\" + hashes)
            if isEscape { rest.removeFirst(1 + hashes.count) }
            let next = rest.removeFirst()
            if isEscape, next == "(" {
                skipCode(isNested: true)
                key += "{\(values)}"
                values += 1
            } else {
                key.append(isEscape && next == "n" ? "\n" : next)
            }
        }
        rest.removeFirst(quote.count + hashes.count)
        guard quote.count == 3, let indent = key.lines.last?.count else { return key }
        return key.lines.dropFirst().dropLast().map { $0.dropFirst(indent) }.joined(separator: "\n")
    }
}

struct TranslationTests {
    private static let folder = projectRoot + "/Sources/Kit/Resources/locale"

    private func phrases(in path: String) throws -> [String] {
        var text: String { get throws { try Files.text(at: path, limit: 1 << 20) } }
        return switch path.split(separator: ".").last {
        case "swift": try Phrases(in: text).keys
        case "html": try text.matches(of: #/\{\{(.*?)\}\}/#).map { String($0.1) }
        case "js":
            try text.matches(of: #/[^A-Za-z]tr\(("(?:[^"\\]|\\.)*")/#).map {
                try String(json: JSON(parsing: String($0.1)))
            }
        case "json" where path.hasSuffix("/plugin.json"): try phrases(inManifest: JSON(parsing: text))
        default: []
        }
    }

    private func phrases(inManifest value: JSON, isShown: Bool = false) -> [String] {
        switch value {
        case .string(let text): isShown ? [text] : []
        case .array(let elements): elements.flatMap { phrases(inManifest: $0) }
        case .object(let object):
            object.members.flatMap { member in
                let shown = ["about", "title", "label", "name_label", "labels"]
                return phrases(inManifest: member.value, isShown: isShown || shown.contains(member.key))
            }
        case .null, .bool, .number: []
        }
    }

    private func expectCatalogue(at path: String, toHave used: Set<String>) throws {
        let texts = try Catalogue(po: Files.text(at: path, limit: 1 << 20)).texts
        #expect(used.subtracting(texts.keys).sorted() == [], "missing in \(path)")
        #expect(Set(texts.keys).subtracting(used).sorted() == [], "unused in \(path)")
        func values(_ text: String) -> [Int] { (0..<20).filter { text.contains("{\($0)}") } }
        #expect(texts.filter { values($0.key) != values($0.value) } == [:])
    }

    /// A plugin's catalogue has those of its phrases that the core's lacks.
    @Test(arguments: try Files.names(in: folder))
    func aCatalogueHasEveryPhraseAndNoOther(name: String) throws {
        let sources = try files(in: projectRoot + "/Sources").filter { !$0.contains("/Tests/") }
        let core = try Set(sources.filter { !$0.contains("/Sources/Plugins/") }.flatMap(phrases(in:)))
        #expect(core.count > 500)
        try expectCatalogue(at: "\(Self.folder)/\(name)", toHave: core)
        for plugin in Plugins.inSource {
            let own = try Set(sources.filter { $0.hasPrefix(plugin.folder + "/") }.flatMap(phrases(in:)))
            try expectCatalogue(at: "\(plugin.folder)/locale/\(name)", toHave: own.subtracting(core))
        }
    }

    @Test func theLocaleOrTheSettingChoosesAndJSONStaysEnglish() throws {
        let box = try Sandbox()
        box.environment["LANG"] = "sv_SE.UTF-8"
        let notifier = try box.startCore().notifier
        #expect(try box.opp("add", "Regn", "raining").contains("det är regn"))
        #expect(try box.opp("show", "Regn", "--json").contains("it is raining"))
        #expect(try box.run("opp", "pomodoro", "abort").errors == "opp: ingen pomodoro eller paus pågår\n")
        try box.publish("weather", ["precipitation": "rain"])
        let alert = try eventually("the alert") { notifier.alerts.first }
        #expect(alert.body == "raining" && alert.wording.body == "regn")
        try box.opp("config", "set", "language", "en")
        #expect(try box.opp("plan").contains("To Do is empty"))
    }

    @Test func aThirdLanguageIsOneFile() throws {
        let box = try Sandbox()
        #expect(try box.run("opp", "config", "set", "language", "de").errors.contains("is not auto, en or sv"))
        try box.write("locale/de.po", "msgid \"Added \\\"{0}\\\" to {1}.\"\r\nmsgstr \"In {1}: \"\r\n\"{0}\"\r\n")
        try box.opp("config", "set", "language", "de")
        #expect(try box.opp("activity", "add", "{1}") == "In To Do: {1}\n")
    }
}
