import Bus
import Linux
import Opps
import Settings
import TestSupport
import Testing
import Text

/// One Markdown file of the manual.
struct ManualPage: CustomStringConvertible {
    let description: String
    let text: String

    static func all() throws -> [ManualPage] {
        let names = try Files.names(in: projectRoot + "/docs").filter { $0.hasSuffix(".md") }.map { "docs/" + $0 }
        return try (["README.md", "CONTRIBUTING.md"] + names).map(Self.init)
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

    private func source() throws -> String {
        try box.shell("find '\(projectRoot)/Sources' -name '*.swift' -exec cat {} +").output
    }

    @Test(arguments: try ManualPage.all()) func eachLinkLeadsSomewhere(page: ManualPage) throws {
        for link in page.prose.matches(of: #/(?:\]\(|src=")([^)":]+)[)"]/#).map(\.1) {
            let parts = link.split(separator: "#", omittingEmptySubsequences: false)
            let target = parts[0].isEmpty ? page.description : "\(page.description.parentPath)/\(parts[0])"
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
        for command in Set(commands.map { $0.trimmingPrefix("$ ").trimmed }) {
            let words = command.split { " []".contains($0) }.map(String.init)
            guard let program = words.first, programs.contains(program),
                words.count > 1,
                !["NAME", "--complete"].contains(words[1]), !words.contains("--web")
            else { continue }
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
        try box.write("work.ics", "BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        try box.write("config", ["events", "snow"].map { "\($0).url = http://127.0.0.1:9\n" }.joined())
        try box.startCore()
        try box.opp("place", "add", "home", "48.4284,-123.3656")
        try box.publish("location", ["lat": 48.4284, "lon": -123.3656])
        let elsewhere = #/^opp (account|friend|sync|mail|sms|events|phone|web|doctor|pomodoro watch|place add town)/#
        for line in page.blocks("sh").flatMap(\.lines)
        where line.contains(#/^(opp|evaluator) /#) && !line.contains(elsewhere) {
            let command = line.split(separator: "  #")[0] + (line.hasPrefix("opp mock") ? " --for 1s" : "")
            let typed = ["opp config set": "http://127.0.0.1:9", "opp setup": "\n"].first { line.hasPrefix($0.key) }
            let child = try box.run("bash", "-c", String(command), input: typed?.value ?? "y")
            #expect(child.status == 0, "\(line): \(child.errors)")
        }
        for text in page.blocks("opps") { #expect(try OppsFile(parsing: text, file: page.description).opps.count > 0) }
        for text in page.blocks("json") { #expect(try Reading(Line(parsing: text)).line.data != nil) }
        for example in page.blocks("console").flatMap({ ("\n" + $0).split(separator: "\n$ ") }) {
            let flags = " --opps examples/sample.opps --log examples/sample-day.jsonl --tz UTC"
            let output = try box.shell(example.prefix { $0 != "\n" } + flags).output
            #expect(output.trimmed.lines.map(\.trimmed) == example.drop { $0 != "\n" }.trimmed.lines.map(\.trimmed))
        }
    }

    @Test func eachConditionAndOptionIsUnderstood() throws {
        let page = try ManualPage("docs/language.md")
        let places = try ["home", "library"].map { try Place(name: $0, centre: Coordinate(lat: 1, lon: 2)) }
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
                try Opp(name: "A", rule: words.joined(separator: " "), places: places)
            }
        }
    }

    @Test func theSettingsAreThoseOfTheCode() throws {
        let pages = try ManualPage.all().filter { $0.description != "docs/server.md" }
        let mentioned = Set(pages.flatMap(\.prose.codeSpans))
        #expect(allSettings.map(\.key).filter { !mentioned.contains($0) } == [])
        for (keys, cells) in pages.flatMap({ $0.rows(under: "key") }) {
            let settings = try keys.map { try #require(setting(withKey: $0), "\($0)") }
            #expect(settings.compactMap(\.fallback) == cells[0].codeSpans || settings[0].fallback == nil, "\(keys)")
        }
        let policy = try Files.text(at: projectRoot + "/Sources/Plugins/server/server/Policy.swift", limit: 1 << 20)
        let keys = try #require(policy.firstMatch(of: #/keys = \[([^\]]*)/#)).1.matches(of: #/"(.*?)"/#).map {
            String($0.1)
        }
        #expect(
            try ManualPage("docs/server.md").rows(under: "key").flatMap(\.names).filter { !$0.contains("/") }.sorted()
                == keys.sorted())
    }

    @Test func theTopicsAreThoseOfTheCode() throws {
        let (page, code) = try (ManualPage("docs/bus.md"), source())
        let documented = page.rows(under: "topic").flatMap(\.names)
        for topic in documented.map({ $0.replacing(#/[A-Z].*/#, with: "") }) {
            #expect(code.contains("\"\(topic)\""), "\(topic)")
        }
        // The bridges' own are on the broker, and never on the bus.
        let used = Set(code.matches(of: #/"((?:do|bus)/[a-z/-]*[a-z])"/#).map { String($0.1) }).subtracting([
            "bus/ask", "bus/told",
        ])
        #expect(used.filter { !$0.hasPrefix("bus/ha/") && !page.prose.codeSpans.contains($0) } == [])
    }

    @Test func eachHostIsOnThePageOfPrivacy() throws {
        let page = try ManualPage("docs/privacy.md")
        let code = try source().lines.filter { $0.contains("?? \"https://") || $0.contains("usualURL = ") }.joined()
        let hosts = Set(code.matches(of: #/"https://([a-z0-9.-]+)/#).map(\.1))
        #expect(hosts.count > 8 && hosts.filter { !page.text.contains($0) } == [])
    }
}
