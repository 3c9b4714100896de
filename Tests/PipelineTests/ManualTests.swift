import Bus
import Linux
import Opps
import Settings
import SharedChecks
import TestSupport
import Testing
import Text

/// One Markdown file of the manual.
struct ManualPage: CustomStringConvertible {
    let description: String
    let text: String

    static func all() throws -> [ManualPage] {
        let names = try Files.names(in: projectRoot + "/docs").filter { $0.hasSuffix(".md") }.map { "docs/" + $0 }
        let plugins = Plugins.inSource.map { "Sources/Plugins/\($0.name)/README.md" }
        return try (["README.md", "CONTRIBUTING.md"] + names + plugins).map(Self.init)
    }

    init(_ name: String) throws {
        (description, text) = try (name, Files.text(at: "\(projectRoot)/\(name)", limit: 1 << 20))
    }

    private var parts: [Substring] { text.split(separator: "```", omittingEmptySubsequences: false) }

    func blocks(_ kind: String) -> [String] {
        parts.enumerated().filter { $0 % 2 == 1 && $1.hasPrefix(kind + "\n") }.map {
            String($1.dropFirst(kind.count + 1))
        }
    }

    var prose: String { parts.enumerated().filter { $0.offset % 2 == 0 }.map(\.element).joined() }

    /// The code in the first cell of each row, in the tables whose first heading is this, with the row's other cells.
    func rows(under heading: String) -> [(names: [String], cells: [String])] {
        prose.split(separator: "\n\n").filter { $0.hasPrefix("| \(heading) |") }.flatMap {
            $0.split(separator: "\n").dropFirst(2)
        }.map {
            let cells = $0.split(separator: "|").map(\.trimmed)
            return (cells[0].codeSpans, Array(cells.dropFirst()))
        }
    }
}

extension String {
    fileprivate var codeSpans: [String] { matches(of: #/`([^`]+)`/#).map { String($0.1.replacing("\n", with: " ")) } }
}

/// Runs the manual's examples, and holds what it says against the code.
struct ManualTests {
    private let box: Sandbox

    init() throws {
        box = try Sandbox()
        try box.shell("ln -s '\(projectRoot)/examples' .")
    }

    private func installExample(for page: ManualPage) throws {
        if page.description == "docs/writing-plugins.md" {
            try box.shell("mkdir plugins; cp -r examples/plugins/* plugins")
        }
    }

    private func source() throws -> String {
        try box.shell("find '\(projectRoot)/Sources' -name '*.swift' -exec cat {} +").output
    }

    /// A plugin can be deleted without a change to the pages that point to it. Only one that was released is excused, so
    /// that a misspelt folder still fails.
    private func leadsToDeletedPlugin(_ path: String) throws -> Bool {
        var parts: [Substring] = []
        for part in path.split(separator: "/") where part != "." {
            if part == ".." { parts = parts.dropLast() } else { parts.append(part) }
        }
        guard parts.count > 2, parts[1] == "Plugins", !Plugins.inSource.contains(where: { $0.name == parts[2] }) else {
            return false
        }
        return try Released.all(of: "core").contains {
            try $0.lines("plugin-units.txt").contains("opportunity-\(parts[2]).service")
        }
    }

    @Test(arguments: try ManualPage.all())
    func eachLinkLeadsSomewhere(page: ManualPage) throws {
        for link in page.prose.matches(of: #/(?:\]\(|src=")([^)":]+)[)"]/#).map(\.1) {
            let parts = link.split(separator: "#", omittingEmptySubsequences: false)
            let target = parts[0].isEmpty ? page.description : "\(page.description.parentPath)/\(parts[0])"
            guard try !leadsToDeletedPlugin(target) else { continue }
            #expect(Files.exists("\(projectRoot)/\(target)"), "\(link)")
            guard parts.count == 2 else { continue }
            let anchors = try ManualPage(target).prose.lines.filter { $0.hasPrefix("#") }.map {
                $0.lowercased().filter { $0.isNameCharacter || $0 == " " }.trimmed.replacing(" ", with: "-")
            }
            #expect(anchors.contains(String(parts[1])), "\(link)")
        }
    }

    @Test(arguments: try ManualPage.all()) func eachCommandAndFlagExists(page: ManualPage) throws {
        let lines =
            page.prose.codeSpans + (page.blocks("sh") + page.blocks("console")).flatMap(\.lines).map(String.init)
        let commands = lines.flatMap {
            $0.prefix { $0 != "#" }.replacing(#/"[^"]*"|'[^']*'/#, with: "TEXT").split(separator: " | ")
        }
        let programs = try programNames()
        try installExample(for: page)
        for command in Set(commands.map { $0.trimmingPrefix("$ ").trimmed }) {
            let words = command.split { " []".contains($0) }.map(String.init)
            guard let program = words.first, programs.contains(program),
                words.count > 1,
                !["NAME", "--complete"].contains(words[1]), !words.contains("--web")
            else { continue }
            guard try program != "opp" || !leadsToDeletedPlugin("Sources/Plugins/" + words[1]) else { continue }
            let path = program == "opp" ? words.dropFirst().prefix(2).prefix { $0.first?.isLowercase == true } : []
            let help = try box.start([program] + path + ["--help"]).finish()
            #expect(help.status == 0, "\(command): \(help.errors)")
            if help.output.hasPrefix("Commands:") {
                #expect(help.output.contains(path.joined(separator: " ")), "\(command)")
            }
            for flag in words where flag.hasPrefix("--") && flag != "--help" {
                #expect(help.output.contains("  " + flag), "\(command)")
            }
        }
        let known = try source()
        for flag in page.prose.codeSpans.filter({ $0.hasPrefix("--") }).flatMap({ $0.matches(of: #/--[a-z-]+/#) }) {
            #expect(known.contains("\"\(flag.0)"), "\(flag.0)")
        }
    }

    /// Those that take a person, a server or systemd are run in Tests/Real, and `make` in test_fresh.
    @Test(arguments: try ManualPage.all()) func theExamplesRun(page: ManualPage) throws {
        try box.write("todo.txt", "Call the plumber\n")
        try box.write("work.ics", "BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        let addresses = Plugins.inSource.flatMap(\.settings).filter { $0.type == .url && !$0.isNamed && !$0.activates }
        try box.write("config", addresses.map { "\($0.key) = http://127.0.0.1:9\n" }.joined())
        try box.startCore()
        try box.opp("place", "add", "home", "48.4284,-123.3656")
        try box.publish("location", ["lat": 48.4284, "lon": -123.3656])
        let commands =
            Plugins.inSource.flatMap(\.commands).map(\.name) + ["phone", "doctor", "pomodoro watch", "place add town"]
        let elsewhere = try Regex("^opp (\(commands.joined(separator: "|")))")
        try installExample(for: page)
        for line in page.blocks("sh").flatMap(\.lines)
        where line.contains(#/^(opp|evaluator) /#) && !line.contains(elsewhere) {
            let command = line.split(separator: "  #")[0] + (line.hasPrefix("opp mock") ? " --for 1s" : "")
            let typed = ["opp config set": "http://127.0.0.1:9", "opp setup": "\n"].first { line.hasPrefix($0.key) }
            let child = try box.run("bash", "-c", String(command), input: typed?.value ?? "y")
            #expect(child.status == 0, "\(line): \(child.errors)")
        }
        for text in page.blocks("opps") { #expect(try OppsFile(parsing: text, file: page.description).opps.count > 0) }
        for text in page.blocks("json") where !text.hasPrefix("{\n") {
            #expect(try Reading(Line(parsing: text)).line.data != nil)
        }
        for example in page.blocks("console").flatMap({ ("\n" + $0).split(separator: "\n$ ") }) {
            let flags = " --opps examples/sample.opps --log examples/sample-day.jsonl --tz UTC"
            let output = try box.shell(example.prefix { $0 != "\n" } + flags).output
            #expect(output.trimmed.lines.map(\.trimmed) == example.drop { $0 != "\n" }.trimmed.lines.map(\.trimmed))
        }
    }

    @Test func eachConditionAndOptionIsUnderstood() throws {
        let page = try ManualPage("docs/language.md")
        let places = try ["home", "library", "cabin", "lake"].map {
            try Place(name: $0, centre: Coordinate(lat: 1, lon: 2))
        }
        let rules =
            ["condition", "moment"].flatMap(page.rows).flatMap(\.names)
            + page.rows(under: "option").flatMap(\.names).map { "dry; " + $0 }
        #expect(rules.count > 50)
        for rule in rules {
            var times = ["07:00", "sunset"].makeIterator()
            let words = rule.split(separator: " ").map {
                $0 == "T" ? times.next() ?? "" : ["D": "2h", "P": "home", "X": "dry"][$0] ?? String($0)
            }
            #expect(throws: Never.self, "\(rule)") {
                try Opp(name: "A", rule: words.joined(separator: " "), places: Places(places))
            }
        }
    }

    @Test func theSettingsAreThoseOfTheCode() throws {
        // The server's settings are in a file of its own.
        let pages = try ManualPage.all().filter { !$0.description.contains("/server/") }
        let mentioned = Set(pages.flatMap(\.prose.codeSpans))
        let all: [any AnySetting] = coreSettings + Plugins.inSource.flatMap(\.settings)
        #expect(all.map(\.key).filter { !mentioned.contains($0) } == [])
        for (keys, cells) in pages.flatMap({ $0.rows(under: "key") }) {
            let settings = try keys.map { key in try #require(all.first { $0.key == key }, "\(key)") }
            #expect(settings.compactMap(\.fallback) == cells[0].codeSpans || settings[0].fallback == nil, "\(keys)")
        }
    }

    @Test func theTopicsAreThoseOfTheCode() throws {
        let pages = try ManualPage.all()
        let code = try source()
        let mentioned = Set(pages.flatMap(\.prose.codeSpans))
        let documented = pages.flatMap { $0.rows(under: "topic") }.flatMap(\.names)
        for topic in documented.map({ $0.replacing(#/[A-Z].*/#, with: "") }) {
            #expect(code.contains("\"\(topic)\""), "\(topic)")
        }
        // The bridges' own are on the broker, and never on the bus.
        let used = Set(code.matches(of: #/"((?:do|bus)/[a-z/-]*[a-z])"/#).map { String($0.1) }).subtracting([
            "bus/ask", "bus/told",
        ])
        #expect(used.filter { !$0.hasPrefix("bus/ha/") && !mentioned.contains($0) } == [])
    }

    /// The hosts that the code in a folder calls unless it is told of others.
    private func hosts(in folder: String) throws -> Set<String> {
        let sources = try files(in: folder).filter { $0.hasSuffix(".swift") && !$0.contains("/Tests/") }
        let lines = try sources.flatMap { try Files.text(at: $0, limit: 1 << 20).lines }
        let code = lines.filter { $0.contains("?? \"https://") || $0.contains("usualURL = ") }.joined()
        return Set(code.matches(of: #/"https://([a-z0-9.-]+)/#).map { String($0.1) })
    }

    @Test func eachHostIsInItsManifestAndOnThePageOfPrivacy() throws {
        let page = try ManualPage("docs/privacy.md")
        let all = try hosts(in: projectRoot + "/Sources").union(Plugins.inSource.flatMap(\.hosts))
        #expect(all.contains("api.openweathermap.org"))
        for plugin in Plugins.inSource {
            #expect(try hosts(in: plugin.folder).subtracting(plugin.hosts) == [], "\(plugin.name)")
        }
        #expect(all.filter { !page.text.contains($0) } == [])
    }
}
